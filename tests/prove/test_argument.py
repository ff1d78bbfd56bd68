"""Each printed step is true in the case that it names: read back as a claim, it has no counterexample."""

import re

import pytest

from pybridge.engines.proof import Failure
from pybridge.language.analysis import conclusion, premises
from pybridge.language.printing import to_text
from pybridge.models.reading import read_claim
from pybridge.prove import prove
from pybridge.search import search
from tests.prove.batch import outcome

_STEPS = {
    r"Wherever (.*), also (.*)": "({0}) -> ({1})",
    r"In every world where (.*), also (.*)": "({0}) -> ({1})",
    r"In no world (.*)": "not ({0})",
    r"In every world (.*)": "{0}",
    r"(.*), as the same holds in every world": "{0}",
    r"(?:By [^,]*|In this model|Term by term), (.*)": "{0}",
}


def assertions(argument, claim):
    """Each formula that the argument asserts, with the cases under which it does."""
    supposed, goal = [], to_text(conclusion(claim.formula))
    for line in argument:
        line = line.removesuffix(" Take a union bound.").removesuffix(".")
        if line == "Suppose that the claim fails":
            supposed.append(f"not ({goal})")
        elif opened := re.fullmatch(r"(?:Suppose that|Take first the case where) ([^;]*).*", line):
            supposed.append(opened[1])
        elif not re.search(r"\b[xyzv]'*\*(?![\w(|])|this is a contradiction", line):
            case, step, grounds = re.fullmatch(r"(?:Case (.*?): )?(.*?)(?:, since (.*))?", line).groups()
            cases = [*supposed, *filter(None, [case])]
            said = [shape.format(*m.groups()) for x, shape in _STEPS.items() if (m := re.fullmatch(x, step))]
            yield from ((cases, each) for each in said[:1])
            for ground in (
                re.split("; (?:and )?| and ", grounds) if step.startswith("The claim") and grounds else ()
            ):
                ground, *conditions = re.sub(r" \(the lemma \S+\)", "", ground).split(" (if ")
                conditions = [x[:-1].replace("the conclusion fails", f"not ({goal})") for x in conditions]
                # That a divisor is not 0 is a proviso of the claim.
                if not ground.endswith(("whole numbers", "!= 0")):
                    yield [*cases, *conditions], ground


def false_steps(argument, claim):
    found = []
    for cases, step in assertions(argument, claim):
        text = " -> ".join(f"({x})" for x in [*map(to_text, premises(claim.formula)), *cases, step])
        formula = claim.model.vocabulary.read(text)
        result = search(claim.with_formula(formula), omega="2..4", timeout=2, certify=False)
        found += [text] * (result.verdict == "refuted")
    return found


@pytest.mark.parametrize(
    ("text", "assume", "given"),
    [
        ("Pr[g(H) >= g(U)/2] >= 1 - 2*K/|U|", "sparse,symmetric", []),
        ("Pr[g(H) > 0] >= g(U)*(1 - K/|U|)", None, []),
        ("g(U) = 0 or Pr[g(H) = 0] <= K/|U|", None, []),
        ("Pr[g(H) > 0 | p(U) = 0] = 1 or g(U) = 0", "none", []),
        ("Pr[g(H) >= g(U)*(1 - K/(delta*|U|))] >= 1 - delta or delta <= 0", None, []),
        ("max(y in U, g(y)) <= t or g(O) <= eps", "none", ["max(y in U, g(y)) > t -> g(U) >= 1 - eps"]),
    ],
)
def test_no_printed_step_has_a_counterexample(text, assume, given):
    claim = read_claim(text, assume=assume, given=given)
    argument = outcome(claim).argument
    assert list(assertions(argument, claim)) and not false_steps(argument, claim)


def test_a_step_without_its_case_is_caught():
    claim = read_claim("Pr[g(H) > 0] >= g(U)*(1 - K/|U|)")
    (step,) = (line for line in outcome(claim).argument if "Wherever" in line)
    assert step.startswith("Case g(U) > 0: ")
    assert false_steps([step.removeprefix("Case g(U) > 0: ")], claim)


def test_no_hypothesis_is_printed_as_a_fact_of_the_model():
    argument = outcome(read_claim("E[1/(eps^2 + 1 + g(H))] <= 1", assume="none")).argument
    assert {x for x in argument if "In this model" in x} == {"In this model, forall y in O: y in F."}


def test_a_failure_speaks_only_of_the_claim_and_gives_no_values():
    failure = outcome(read_claim("E[g(H)^5] >= E[g(H)]^5"), seconds=20)
    assert isinstance(failure, Failure)
    assert failure.missing == "what the library knows of E[g(H)^5], E[g(H)] was not enough"
    assert not re.search(r"Mis|p\(U\)|g\(U\)", " ".join(failure.established))


@pytest.mark.parametrize("text", ["E[g(H)^5] >= E[g(H)]^5", "E_X[sr^5] >= E_X[sr]^5"])
def test_an_unknown_takes_a_few_lines(text):
    result = prove(text, timeout=3)
    assert result.verdict == "unknown"
    assert len(result.to_text().splitlines()) <= 14 and "none" not in result.to_text().partition("\n\n")[2]
