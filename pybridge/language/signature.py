"""What a model, and a user, add to the language: names and their definitions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pybridge.errors import BadInput
from pybridge.language.enclosure import FUNCTIONS
from pybridge.language.syntax import Name, Scalar, Spelling


@dataclass(frozen=True)
class Definition:
    """`name(parameters)` stands for `body`, which is in the language: a number, a set or a formula."""

    name: str
    body: str
    spelling: Spelling = field(default_factory=Spelling)
    parameters: tuple[str, ...] = ()
    total: bool = False
    """See `Defined.total`."""
    is_function: bool = False
    """Then the body is the function's sum over Ω."""


@dataclass(frozen=True)
class Signature:
    """A model's part of the language."""

    primitives: tuple[Name, ...]
    definitions: tuple[Definition, ...]
    respellings: Mapping[str, str]
    """The paper's other ways to write a name: a regular expression, and what it is read as."""
    averaged_over: str
    """A regular expression for the subscripts of `Pr` and `E` that say only what is meant anyway."""
    refused: Mapping[str, str]
    """Names that a user might try and may not declare, each with the reason."""
    corpus_averages: bool = False


#: The lists of `Names`, which a file of claims and a certificate's header have under the same keys.
DECLARED = ("params", "sets", "functions", "distributions", "random")


@dataclass(frozen=True)
class Names:
    """The user's own names, as typed. Each is universally quantified, unless it is an abbreviation."""

    params: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    functions: tuple[str, ...] = ()
    lets: Mapping[str, str] = field(default_factory=dict)
    """By their heads, such as `S` or `h(y)`."""
    assumptions: Mapping[str, str] = field(default_factory=dict)
    """Formulas that `--assume` may name."""
    distributions: tuple[str, ...] = ()
    random: tuple[str, ...] = ()
    """Those of the declared names that vary with the world."""

    @staticmethod
    def from_json(data: Mapping[str, Any]) -> "Names":
        lists = {key: tuple(data.get(key, ())) for key in DECLARED}
        return Names(lets=data.get("let", {}), assumptions=data.get("assumptions", {}), **lists)

    def __or__(self, other: "Names") -> "Names":
        for mine, theirs in ((self.lets, other.lets), (self.assumptions, other.assumptions)):
            if twice := [
                name
                for name in mine
                if "".join(theirs.get(name, mine[name]).split()) != "".join(mine[name].split())
            ]:
                raise BadInput(f"{twice[0]} is defined twice")
        return Names(
            lets={**self.lets, **other.lets},
            assumptions={**self.assumptions, **other.assumptions},
            **{key: getattr(self, key) + getattr(other, key) for key in DECLARED},
        )


def parameter(name: str) -> Scalar:
    return Scalar(name, own=True)


#: The words of the grammar, each with its terminal.
KEYWORDS = {
    "iff": "_IFF",
    "implies": "_IMPLIES",
    "or": "_OR",
    "and": "_AND",
    "not": "_NOT",
    "in": "IN",
    "forall": "QUANTIFIER",
    "exists": "QUANTIFIER",
    **dict.fromkeys(("log", *FUNCTIONS), "ELEMENTARY"),
    **dict.fromkeys(("min", "max", "sum", "union", "indicator"), "CALL"),
}
#: These need no declaration.
PARAMETERS = tuple(map(parameter, "eps alpha beta gamma eta theta lambda rho tau q s t".split()))  # noqa: SIM905
#: The unknown of `sharpen`.
UNKNOWN = parameter("c")


def _form(name: str, parameters: str, body: str, words: str, **spelling: str) -> Definition:
    return Definition(name, body, Spelling(words, **spelling), tuple(parameters.split()))


#: What every model has. A name with a bracket is one that the grammar gives a shape of its own.
FORMS = (
    _form("abs", "x", "max(x, -x)", "the absolute value", latex=r"\left|{0}\right|", lean="absOf {0}"),
    _form("supp", "f", "{y in Omega : f(y) != 0}", "the support", latex=r"\operatorname{{supp}}({0})"),
    _form(
        "TV",
        "a b",
        "sum(y in Omega, abs(a(y) - b(y)))/2",
        "the total variation distance",
        latex=r"\|{0}-{1}\|_{{\mathrm{{TV}}}}",
        lean="TV {0} {1}",
    ),
    _form(
        "KL",
        "a b",
        "sum(y in supp(a), a(y)*ln(a(y)/b(y)))",
        "the Kullback-Leibler divergence",
        latex=r"\mathrm{{KL}}({0} \,\|\, {1})",
    ),
    _form("entropy", "a", "-sum(y in supp(a), a(y)*ln(a(y)))", "the entropy, in nats"),
    Definition(
        "coarsen",
        "sum(y in Omega, f({z in Omega : w(z) = w(y)})/|{z in Omega : w(z) = w(y)}|)",
        Spelling("the function f, averaged over each set on which the function w is constant"),
        ("f", "w"),
        is_function=True,
    ),
    _form("Var[]", "x", "E[(x - E[x])^2]", "the variance"),
    _form("Pr[|]", "a b", "Pr[b and a]/Pr[b]", "a conditional probability"),
    _form("E[|]", "x b", "E[indicator(b)*x]/Pr[b]", "a conditional expectation"),
    _form("Var[|]", "x b", "E[(x - E[x | b])^2 | b]", "a conditional variance"),
    _form("Pr_X[|]", "a b", "Pr_X[b and a]/Pr_X[b]", "a conditional probability"),
    _form("E_X[|]", "x b", "E_X[indicator(b)*x]/Pr_X[b]", "a conditional expectation"),
)
