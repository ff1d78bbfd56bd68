import json
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from pybridge.catalogue import find, load
from pybridge.cite import check_paper, cite
from pybridge.cite.latex import escape
from pybridge.models.reading import read_claim
from pybridge.origin import Origin, origin_of, web_address
from pybridge.typeset.wording import setting
from tests.cite.latex import compile_paper

#: Certificates as release 0.1.0 wrote them. Every later release must still cite them.
SAMPLES = Path(__file__).parent / "certificates"
AWKWARD = "100% $x_1 & {\\input{y}} #~^ @misc{z, `é` 漢 <b>|"


def statuses(folder, text, name="paper.tex", **options):
    (folder / name).write_text(text, "utf-8")
    return [(finding.id, finding.status) for finding in check_paper(folder / name, **options)]


def test_every_result_compiles_and_checks(tmp_path):
    ids = [result.id for result in load().results]
    cited = cite(ids, repository="https://example.org/a_b/c%20d~e.git")
    compile_paper(tmp_path, cited.document)
    assert statuses(tmp_path, cited.document) == [(id, "ok") for id in ids]
    assert statuses(tmp_path, cited.markdown, "paper.md") == [(id, "ok") for id in ids]


def test_the_default_output_is_both_latex_and_bibtex(tmp_path, innovation):
    output = innovation("cite", "Theorem", "4.2", "3.2").stdout
    for name in ("cited.tex", "cited.bib"):
        (tmp_path / name).write_text(output, "utf-8")
    compile_paper(
        tmp_path,
        r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm,url}\newtheorem{theorem}{Satz}"
        r"\begin{document}\input{cited}\bibliographystyle{alpha}\bibliography{cited}\end{document}",
    )
    assert [finding.id for finding in check_paper(tmp_path / "paper.tex")] == ["4.2", "3.2"]


def test_credit_follows_the_standing():
    assert r"Due to Das and Srivastava~\cite[Theorem 4.2]{das2026innovation}." in cite("4.2").latex
    assert "sharper form" in cite("4.2-sharp").latex
    assert "Due to" not in cite("4.2-sharp,chain").latex
    assert "own result" in cite("feedback").markdown
    assert cite(["4.2", "4.1", "4.2"]).bibtex.count("@") == 2


def test_any_text_stays_text(tmp_path):
    everything = "".join(map(chr, [*range(0x500), *range(0x2000, 0x2300)]))
    lines = "\n\n".join(escape(everything[i : i + 8]) for i in range(0, len(everything), 8))
    paper = cite("4.2").document.replace(r"\begin{document}", rf"\begin{{document}}{lines}")
    compile_paper(
        tmp_path, paper.replace(r"\begin{document}", rf"\begin{{document}}\texttt{{{escape(AWKWARD)}}}")
    )
    assert escape(r"\input{x}%") == r"\textbackslash{}input\{x\}\%"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda text: text.replace("\n", "\r\n"), ("4.2", "ok")),
        (
            lambda text: "\n".join(
                textwrap.fill(line, 30, break_long_words=False, break_on_hyphens=False)
                for line in text.splitlines()[1:]
            ),
            ("4.2", "ok"),
        ),
        (
            lambda text: text.replace("innovation:4.2", "thm:mine").replace("{theorem}", "{thm}"),
            ("4.2", "ok"),
        ),
        (lambda text: text.replace(f"[{{{find('4.2').title}}}]", "[Mine] % a remark\n"), ("4.2", "ok")),
        (lambda text: text.replace("K+1", "2"), ("4.2", "edited")),
        (lambda text: text.replace(r"}]\label", r"} ] It is false that [{}]\label"), ("4.2", "edited")),
        (lambda text: text.replace(find("4.2").fingerprint, "0" * 12), ("4.2", "changed")),
        (lambda text: text.replace("4.2", "9.9"), ("9.9", "missing")),
        (lambda text: text[: text.index(r"{\footnotesize")], ("4.2", "no-key")),
    ],
)
def test_check_tells_layout_from_substance(tmp_path, change, expected):
    assert statuses(tmp_path, change(cite("4.2").latex)) == [expected]


def test_a_line_that_continues_a_quotation_is_part_of_the_theorem(tmp_path):
    (paper := tmp_path / "paper.md").write_text(cite("4.2").markdown.replace("\n\n", "\nAlso K = 1.\n\n", 1))
    assert [each.status for each in check_paper(paper)] == ["edited"]


def test_check_exits_by_its_findings(tmp_path, innovation):
    paper = tmp_path / "paper.tex"
    paper.write_text(cite("4.2").latex.replace("K+1", "k+1") + r"\input{paper}\input{absent}")
    assert innovation("cite", "--check", paper).exit_code == 1
    assert innovation("cite", "--check", paper, "--allow-edits").exit_code == 1
    run = innovation("cite", "--check", paper, "--allow-edits", "--allow-unread", "--json")
    assert run.exit_code == 0
    assert [finding["status"] for finding in json.loads(run.stdout)["citations"]] == ["edited", "unread"]
    paper.write_text(textwrap.indent(cite("4.2").latex, "% "))
    assert "found no citation" in innovation("cite", "--check", paper).stderr
    assert innovation("cite", "--check", tmp_path / "absent.tex").exit_code == 2
    assert innovation("cite").exit_code == 2


def test_the_wording_says_what_an_empty_maximum_is():
    assert "empty set is $0$" in setting([read_claim("g(H) >= min(y in H, g(y))")])
    assert "empty set" not in setting([read_claim("g(H) <= max(y in Omega, g(y))")])


def test_stored_certificates_compile_and_check(tmp_path):
    samples = sorted(SAMPLES.glob("*.lean"))
    files = [shutil.copy(sample, tmp_path / f"{AWKWARD}{sample.name}") for sample in samples]
    cited = cite(files)
    assert cited.latex.count(r"\begin{example}") == sum("refuted" in sample.name for sample in samples) > 0
    assert r"\begin{tabular}" in cited.latex
    assert "|---|" in cited.markdown
    compile_paper(tmp_path, cited.document)
    for file in files[1:]:
        file.write_text(file.read_text("utf-8") + "-- edited", "utf-8")
    assert [status for _, status in statuses(tmp_path, cited.document)] == [
        "ok",
        *["missing"] * len(files[1:]),
    ]


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@example.org:a/b.git", "https://example.org/a/b"),
        ("ssh://git@example.org:2222/a/b.git", "https://example.org/a/b"),
        ("https://user:s3cr@t@example.org:8443/a/b/", "https://example.org:8443/a/b"),
        ("/home/someone/b", None),
        ("file:///home/someone/b", None),
        ("javascript:alert(1)", None),
        ("https://example.org/a}\\input{b", None),
    ],
)
def test_only_a_web_address_is_linked_and_never_its_credentials(remote, address):
    assert web_address(remote) == address


def test_an_enclosing_repository_is_not_taken_for_the_library(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    subprocess.run(["git", "-C", tmp_path, "remote", "add", "origin", "https://example.org/a/b"], check=True)
    (tmp_path / "inside").mkdir()
    assert origin_of(tmp_path).repository == "https://example.org/a/b"
    assert origin_of(tmp_path / "inside") == Origin()


def test_an_old_citation_of_a_renamed_entry_gives_the_id_to_cite():
    (finding,) = check_paper(Path(__file__).parent / "format-1/renamed.tex")
    assert (finding.status, finding.ok) == ("missing", False)
    assert "Cite random-models instead" in finding.detail
    assert finding.id in (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")
