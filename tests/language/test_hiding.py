"""A user's name hides one that is built in later, and none that is reserved."""

from dataclasses import replace

import pytest

from pybridge.errors import BadInput
from pybridge.language.signature import KEYWORDS, Definition, Names
from pybridge.models import CORPUS, MODELS
from pybridge.models.model import Assumption
from pybridge.models.reading import read_claim
from pybridge.models.reserved import RESERVED_ASSUMPTIONS, RESERVED_NAMES

ADDED = (Definition("recall", "g(F & U)"), Definition("clip", "min(a, b)", parameters=("a", "b")))


@pytest.fixture
def later(monkeypatch):
    """Reads as a release would that adds a shorthand, a form, a keyword, a refused name and an assumption."""
    signature = replace(
        CORPUS.signature, definitions=(*CORPUS.signature.definitions, *ADDED), refused={"risk": "no"}
    )
    assumptions = (Assumption("tame", "g(U) <= 1/2"), *CORPUS.assumptions)

    def read(text, **options):
        with monkeypatch.context() as patch:
            patch.setitem(KEYWORDS, "root", "ELEMENTARY")
            model = replace(CORPUS, signature=signature, assumptions=assumptions)
            return read_claim(text, models=[model], **options)

    return read


def uses_of(word):
    return [
        (f"{word}*2 >= {word}(K + 1)", {"names": Names(params=(word,))}),
        (f"g({word} & U) >= |{word}|", {"names": Names(sets=(word,))}),
        (f"forall y in U: {word}(y) <= {word}(U)", {"names": Names(functions=(word,))}),
        (f"{word} >= 0", {"names": Names(lets={word: "p(U)"})}),
        ("g(H) > 0", {"names": Names(lets={word: "p(U) > 0"}), "given": word}),
        ("g(H) > 0", {"names": Names(assumptions={word: "p(U) > 0"}), "assume": f"{word},sparse"}),
        ("g(H) > 0", {"names": Names(assumptions={word: "p(U) > 0"}), "given": word}),
    ]


@pytest.mark.parametrize("word", ["recall", "clip", "root", "risk", "tame", "defined", "coarsen", "random"])
def test_a_claim_reads_as_it_did_before_the_word_was_built_in(later, word):
    for (text, options), (plain, same) in zip(uses_of(word), uses_of("mine"), strict=True):
        expected = repr(read_claim(plain, **same).to_json()).replace("mine", word)
        assert repr(later(text, **options).to_json()) == expected


@pytest.mark.parametrize("text", ["Recall > 0", "clip(K, n) > 0", "CLIP(K, n) > 0"])
def test_a_hidden_name_is_out_of_reach_in_every_spelling(later, text):
    assert later(text).formula.left.name in ("recall", "clip")
    with pytest.raises(BadInput):
        later(text, names=Names(params=("recall", "clip")))


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
def test_a_reserved_name_cannot_be_declared(model):
    for name in (*RESERVED_NAMES[model.name], "E", "X", "forall", "Sum", "ln", "abs", "KL", "entropy", "Pr"):
        with pytest.raises(BadInput, match="choose another name"):
            model.vocabulary.with_names(Names(lets={name: "1"}))
    for name in (*RESERVED_ASSUMPTIONS[model.name], "none"):
        with pytest.raises(BadInput, match="it is taken"):
            read_claim("1 > 0", names=Names(assumptions={name: "1 > 0"}), models=[model])
