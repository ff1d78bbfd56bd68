"""The prompted model's names. The prompt takes the place of the world, and responses that of statements."""

from pybridge.language.signature import Definition, Signature
from pybridge.language.syntax import Function, Level, Scalar, SetName, Spelling
from pybridge.models.model import ARCHIMEDEAN, DEFINED, LOGARITHMS, Assumption, Checker, LeanSetting, Proving
from pybridge.models.prose import Prose

_ACCEPTED = "{y in Omega : phat(y) > 1/minE}"
_MISCLASSIFIED = "{y in Omega : not (phat(y) > 1/minE <-> y in V_c)}"
_PER_PROMPT = r"\s*_\s*(\{\s*c\s*\}|c\b)"


def _extreme(word: str, letter: str) -> str:
    """`max_c |V_c|`, or `|V|` with or without the word."""
    bar = r"\s*[|⦉⦊]\s*"
    whole = rf"(\b{word}({_PER_PROMPT})?)?{bar}{letter}{bar}"
    # In `max_c |V_c|/|E_c|` the maximum may well be that of the quotient.
    alone = rf"(?!\s*[*/]?\s*(?:{bar}[VE]{_PER_PROMPT}|p(?:hat)?\s*\())"
    return rf"{whole}|\b{word}({_PER_PROMPT})?{bar}{letter}{_PER_PROMPT}\s*[|⦉⦊]{alone}"


SIGNATURE = Signature(
    primitives=(
        Scalar("maxV", spelling=Spelling("the most valid responses of a prompt", r"\max|V|", "(S.maxV : R)")),
        Scalar("minE", spelling=Spelling("the fewest errors of a prompt", r"\min|E|", "(S.minE : R)")),
        SetName("V_c", Level.WORLD, spelling=Spelling("the valid responses to the prompt", lean="S.V c")),
        SetName("E_c", Level.WORLD, spelling=Spelling("the erroneous responses to the prompt", lean="S.E c")),
        Function("p", Level.WORLD, distribution=True, spelling=Spelling("the training data", lean="S.p c")),
        Function("phat", Level.WORLD, distribution=True, spelling=Spelling("the model", r"\hat{p}", "q c")),
    ),
    definitions=(
        Definition("err", "E[phat(E_c)]", Spelling("the rate of generated errors", lean="S.err q")),
        Definition(
            "err_iiv",
            f"E[sum(y in {_MISCLASSIFIED}, (p(y) + indicator(y in E_c)/|E_c|)/2)]",
            Spelling("the error of the Is-It-Valid classifier", r"\mathrm{err}_{\mathrm{iiv}}", "S.errIIV q"),
            total=True,
        ),
        Definition(
            "gap",
            f"abs(E[phat({_ACCEPTED})] - E[p({_ACCEPTED})])",
            Spelling("the miscalibration that the paper calls δ", lean="S.gap q"),
            total=True,
        ),
    ),
    respellings={
        _extreme("max", "V"): " maxV ",
        _extreme("min", "E"): " minE ",
        r"(\bp(?:hat)?\s*\((?:[^()]|\([^()]*\))*?)\|\s*c\s*(?=\))": r"\1",
        r"(?i)\berriiv\b": "err_iiv",
    },
    averaged_over=r"c|mu|c~mu",
    refused={
        "delta": "the paper's δ is written gap",
        "c": "the only extremes over the prompts are maxV and minE",
        "V": "the valid responses are V_c, and their largest number is maxV",
        "E": "the errors are E_c, their least number is minE, and an expectation is E[...]",
    },
)

ASSUMPTIONS = (
    Assumption(
        "valid-data",
        "forall y in Omega: 0 < p(y) -> y in V_c",
        Spelling("training data with valid responses only", lean="S.ValidData"),
    ),
    Assumption(
        "plausible",
        "forall y in Omega: 0 < phat(y) -> y in V_c or y in E_c",
        Spelling("a model whose every response is valid or an error", lean="S.Plausible q"),
    ),
    Assumption("one-prompt", None, Spelling("a single prompt", lean="size Prompt = 1")),
    ARCHIMEDEAN,
    LOGARITHMS,
    DEFINED,
)

STANDING = (Assumption("hasErrors", "1 <= minE", Spelling(lean="S.HasErrors")),)
FACTS = ("forall y in V_c: y not in E_c", "|V_c| <= maxV", "minE <= |E_c|")

PROSE = Prose(
    title="the prompted model",
    size_rule="A size needs minE >= 1, and under valid-data maxV >= 1.",
    conditioned_on="",
    paper="kalaiEtAl",
    setting=r"Let each prompt $c$ have valid responses $V_c$ and a disjoint, nonempty set of errors $E_c$. "
    r"Let $p$ be the training data and $\hat{p}$ any model. Probabilities are over the prompt.",
    items="responses",
    surely="for every prompt of positive probability",
    random=", depending in any way on the prompt",
    notes={
        "minE": r"The fewest errors that a prompt has is $\min|E|$.",
        "maxV": r"The most valid responses that a prompt has is $\max|V|$.",
        "err_iiv": r"The classifier accepts a response to which the model gives more than $1/\min|E|$.",
        "gap": r"Write $\mathrm{gap}$ for the miscalibration that the paper calls $\delta$.",
    },
)

LEAN = LeanSetting(
    types=("Prompt", "Response"),
    variables=(
        ("S", "Prompted.Setting R Prompt Response", ""),
        ("q", "Prompted.Model R Prompt Response", ""),
    ),
    world="c",
    means={"Pr": "(S.μ.mass fun {world} => {body})", "E": "(S.μ.expect fun {world} => {body})"},
    surely="(∀ c, 0 < S.μ c → ({body}))",
    prover=Proving(
        worlds="Prompt",
        chance="Prompts.chance S",
        lemmas={
            "hasErrors": "one_le_natCast {0}.minE_pos",
            "valid-data": "fun c _ => {0} c",
            "plausible": "fun c _ => {0} c",
            FACTS[0]: "fun c _ => S.disjoint c",
            FACTS[1]: "fun c _ => Prompts.valid_le S c",
            FACTS[2]: "fun c _ => Prompts.le_errors S c",
        },
    ),
    checker=Checker(
        "Prompted",
        "Prompt _ Response _ S q _",
        {
            "S.HasErrors": "hasErrors",
            "S.ValidData": "validData",
            "S.Plausible q": "plausible",
            "size Prompt = 1": "onePrompt",
        },
    ),
)
