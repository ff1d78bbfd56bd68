"""A bad file is refused before any work, with the name of what is wrong."""

import json

import pytest

from pybridge.check import check, driver
from pybridge.claims_file import read_claims_file
from pybridge.errors import BadInput
from pybridge.models import MODELS

ONE = '[[claims]]\nname = "one"\nclaim = "g(H) >= 0"\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ONE + '[[claims]]\nname = "two"\nclaim = "g(T) > 0"', "claim two: "),
        (ONE + 'assume = ["sprase"]', "claim one: 'sprase' is not one of"),
        (ONE + 'asume = ["sparse"]', "claim one: it has the key 'asume'.*Did you mean assume"),
        (ONE + 'expect = "true"', "claim one: expect is 'true'"),
        (ONE + "expect = true", "claim one: expect must be text"),
        (ONE + 'omega = "many"', "claim one: .*many"),
        (ONE + "timeout = 0", "claim one: .*timeout"),
        (ONE + 'sets = ["T"]', "must stand above every"),
        (ONE + ONE, "2 claims are named one"),
        ('[[claims]]\nclaim = "g(H) >= 0"', "claim number 1: it has no name"),
        (ONE.replace("[[claims]]", "[claims]"), "double brackets"),
        (ONE.replace("g(H)", r"\nu"), r"line 3: TOML does not keep \\nu"),
        (ONE.replace("g(H)", r"g(U \ O)"), "line 3: .*single quotes"),
        ('[let]\nS = "F &"\n' + ONE, "let S: "),
        ('[let]\nsets = ["T"]\n' + ONE, "above every"),
        ('[assumptions]\nunused = "g(T) = 0"\n' + ONE, "assumption unused: "),
        ('sets = ["O"]\n' + ONE, "O already has a meaning"),
        (ONE + "name =", "not valid TOML.*line 4|not valid TOML.*end"),
        ("", "has no claim"),
    ],
)
def test_a_fault_is_named(tmp_path, monkeypatch, text, said):
    monkeypatch.setattr(driver, "_settle_all", lambda *_: pytest.fail("work was started"))
    (tmp_path / "claims.toml").write_text(text)
    with pytest.raises(BadInput, match=said):
        check(tmp_path / "claims.toml")


def test_all_bad_entries_are_named_at_once(tmp_path, innovation):
    (tmp_path / "claims.toml").write_text((ONE + ONE.replace("one", "two")).replace(">= 0", ">="))
    run = innovation("check", tmp_path / "claims.toml", "--json")
    assert run.exit_code == 2
    assert all(f"claim {name}:" in json.loads(run.stdout)["error"] for name in ("one", "two"))


def test_a_file_as_people_save_it(tmp_path):
    text = 'sets = "T" # "\\tau"\n[let]\nx = 0.1\n'
    text += '[[claims]]\nname = 4.20\nclaim = """g(H)\n >= 0"""\nomega = [4, 6]'
    (tmp_path / "claims.toml").write_text(text, "utf-8-sig", newline="\r\n")
    file = read_claims_file(str(tmp_path / "claims.toml"))
    assert (file.names.sets, file.names.lets) == (("T",), {"x": "0.1"})
    assert [(entry.name, entry.options) for entry in file.entries] == [("4.20", {"omega": "4,6"})]


def test_define_gives_another_command_the_names(tmp_path, innovation):
    (tmp_path / "names.toml").write_text('[let]\nshare = "g(U)/2"')
    (tmp_path / "more.toml").write_text('[assumptions]\nsmall = "K <= 2"')
    files = ["--define", tmp_path / "names.toml", "--define", tmp_path / "more.toml"]
    flags = [*files, "--assume", "sparse,small", "--no-certify", "--json"]
    report = json.loads(innovation("search", "g(H) >= share", *flags).stdout)
    assert (report["verdict"], report["let"]) == ("refuted", {"share": "g(U)/2"})


@pytest.mark.parametrize("flag", sorted({axis.flag for model in MODELS for axis in model.axes}))
def test_a_claim_may_give_any_size(tmp_path, flag):
    (tmp_path / "sizes.toml").write_text(f'[[claims]]\nname = "a"\nclaim = "K > 0"\n{flag} = 3')
    assert read_claims_file(tmp_path / "sizes.toml").entries[0].options == {flag: "3"}
