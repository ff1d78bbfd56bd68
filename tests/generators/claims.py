"""Seeded random claims over the whole claim language."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from pybridge.claims.assumptions import DEFAULT_ASSUMPTIONS
from pybridge.claims.evaluate import objection
from pybridge.claims.parser import parse
from pybridge.engines.summaries import Summary
from pybridge.language.analysis import conjunction
from pybridge.language.evaluation import Valuation
from pybridge.language.printing import to_text
from pybridge.language.structure import Structure
from pybridge.language.syntax import (
    Binary,
    Comparison,
    Expectation,
    Formula,
    Not,
    Number,
    Power,
    Probability,
    Term,
)
from pybridge.models.corpus import CORPUS
from pybridge.models.corpus.prior import count_seen
from pybridge.models.reading import read_claim
from tests.generators.structures import having
from tests.generators.witnesses import ASSUMPTIONS, random_witness, valuation
from tests.tabulated import NAMED

#: Sizes of Ω and O, and K.
Sizes = tuple[int, int, int]


class Problem(NamedTuple):
    claim: Formula
    assumptions: frozenset[str]
    omega: int
    seen: int
    sparsity: int


_CONSTANTS = [
    *("0", "1", "2", "1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5", "1/K", "1/(K+1)", "1/(|O|+1)", "1/|U|"),
    *(
        "K/|U|",
        "(K-|O|)/|U|",
        "1 - (K-|O|)/|U|",
        "1/(K-|O|+1)",
        "1/|Omega|",
        "1 - 1/|Omega|",
        "2/|U|",
        "3/|U|",
    ),
]
_VOCABULARIES = [
    *[["g(H)", "g(H)", "g(U)"]] * 4,
    ["g(H)", "g(U)", "p(U)"],
    ["g(H)", "g(U)", "p(U)", "Mis"],
    ["g(H)", "g(U)", "p(U)", "Mis"],
    ["g(H)", "g(U)", "p(U)", "TV"],
    ["p(U)", "pPi(U)"],
    ["g(H)", "g(U)", "p(U)", "pPi(U)", "TV", "Mis"],
]
#: Denominators with a case that may be 0. {w} varies with the world and {s} does not; {w0} and {s0} are
#: those, less their values in one world.
_VANISHING = [
    *("{w0} + max({s}, 0)", "{w0} + min({s}, 0)", "{w0} + max({s0}, 1/10)", "max(1/10, {s0}, {w0})"),
    *("max({s0}, {w})", "min({s0}, -{w})", "max({s0}, {w0} + 1)", "max({w0}, {s})", "max({s0}, {w0}) + {w}"),
]
_HARD_WORDS = ("Mis", "TV", "pPi", "E[", "delta")
_JUST = Fraction(1, 10**6)


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.quantities = random.choice(_VOCABULARIES)
        self.parameter = random.choice([None] * 9 + ["delta", "r", "n"])

    def constant(self) -> str:
        if self.parameter and self.random.random() < 0.4:
            return self.parameter if self.parameter == "delta" else f"(1/({self.parameter}+1))"
        return f"({self.random.choice(_CONSTANTS)})"

    def term(self, depth: int = 2) -> str:
        kind, quantity = self.random.random(), self.random.choice(self.quantities)
        if not depth or kind < 0.35:
            return quantity
        if kind < 0.6:
            return f"{self.constant()}*{quantity}"
        left, right = self.term(depth - 1), self.random.choice([self.constant(), self.term(depth - 1)])
        if kind < 0.85:
            return f"({left} {self.random.choice('+-')} {right})"
        if kind < 0.95:
            return f"{self.random.choice(['min', 'max'])}({left}, {right})"
        # A denominator with cases can vanish in a case that has probability 0.
        factor = self.random.choice([quantity, f"{self.random.choice(['min', 'max'])}({quantity}, {right})"])
        return f"({left} {self.random.choice('*/')} {factor})"

    def relation(self) -> str:
        return self.random.choice(["<", "<=", ">", ">="] * 3 + ["=", "!="])

    def event(self, depth: int = 1) -> str:
        if depth and self.random.random() < 0.25:
            return f"({self.event(0)} {self.random.choice(['and', 'or', '->', 'and not'])} {self.event(0)})"
        other = self.constant() if self.random.random() < 0.3 else self.term()
        return f"{self.term()} {self.relation()} {other}"

    def average(self) -> str:
        return f"Pr[{self.event()}]" if self.random.random() < 0.8 else f"E[{self.term()}]"

    def conclusion(self) -> str:
        kind = self.random.random()
        if kind < 0.3:
            return self.event()
        if kind < 0.8:
            return f"{self.average()} {self.relation()} {self.constant()}"
        if kind < 0.95:
            sign = self.random.choice("+-")
            return f"{self.average()} {sign} {self.average()} {self.relation()} {self.constant()}"
        return f"Pr[{self.term()} {self.relation()} {self.average()}] {self.relation()} {self.constant()}"

    def claim(self) -> str:
        premises = self.random.choices(
            ["", "g(U) > 0 -> ", f"{self.event(0)} -> ", f"{self.conclusion()} -> "], [5, 2, 2, 1]
        )
        return premises[0] + self.conclusion()


def random_assumptions(random: Random) -> frozenset[str]:
    if random.random() < 0.6:
        return DEFAULT_ASSUMPTIONS
    chances = {"sparse": 0.75, "regular-facts": 0.3, "r-regular-facts": 0.4, "regular-probabilities": 0.25}
    return frozenset(assumption for assumption, chance in chances.items() if random.random() < chance)


def small_sizes(random: Random, claim: str, assumptions: frozenset[str]) -> Sizes:
    """Sizes at which the direct encoding usually answers within a second."""
    sparse = "sparse" in assumptions
    hard = any(word in claim for word in _HARD_WORDS)
    omega = random.randint(2, 4) if hard else random.randint(2, 7 if sparse else 5)
    sparsity = random.randint(1, min(omega - 1, 4))
    return omega, random.choice([0, 1, 1, random.randint(0, sparsity if sparse else omega)]), sparsity


def random_problem(random: Random, sizes: Callable[..., Sizes] = small_sizes) -> Problem:
    claim, assumptions = _Writer(random).claim(), random_assumptions(random)
    return Problem(parse(claim), assumptions, *sizes(random, claim, assumptions))


def _least_irregularity(witness: Structure) -> Fraction:
    """The least r for which r-Regular Facts holds."""
    texts = "max(y in U, Pr[y in F])*|U|", "E[|F & U|]"
    most, mean = (valuation(witness).value(CORPUS.term(text)) for text in texts)
    return most / mean if mean else Fraction(1)


def _planted_witness(random: Random) -> Structure:
    witness = random_witness(random, largest=random.choice([1, 2, 4, 1000]))
    facts = max(sum(part.count for part in c.parts if part.values["p"]) for c in witness.classes)
    return having(witness, K=min(facts, witness.omega - 1), r=_least_irregularity(witness))


def _denial(random: Random, witness: Structure, terms: list[Term], *pins: Formula) -> Problem:
    """A claim that the witness only just refutes, under every assumption that it meets."""
    claim = Not(conjunction([*(_reached(random, valuation(witness), term) for term in terms), *pins]))
    assumptions = frozenset(each for each in ASSUMPTIONS if not objection(witness, "1 < 0", [each]))
    assert objection(witness, claim, assumptions or "none") is None
    return Problem(claim, assumptions, witness.omega, count_seen(witness), int(witness.numbers["K"]))


def _reached(random: Random, values: Valuation, term: Term, world: int = 0) -> Formula:
    """A comparison that is true with no room to spare, or almost none."""
    relation = random.choice(["=", "=", "<=", ">=", "<", ">"])
    return Comparison(
        relation, term, Number(values.value(term, world) + {"<": _JUST, ">": -_JUST}.get(relation, 0))
    )


def planted_problem(random: Random) -> Problem:
    """It pins the chance of one world's values, and a few averages."""
    witness = _planted_witness(random)
    values, world = valuation(witness), random.randrange(len(witness.classes))
    quantities = [NAMED[name] for name in dict.fromkeys(random.choice(_VOCABULARIES))]
    event = conjunction([_reached(random, values, quantity, world) for quantity in quantities])
    one, other = random.choices(quantities, k=2)
    terms: list[Term] = [Probability(event), Summary.R, Summary.INNOVATION]
    extras: list[Term] = [Probability(_reached(random, values, one, world)), Expectation(one)]
    extras += [Expectation(Binary("max", one, other)), Expectation(Power(one, 2))]
    return _denial(random, witness, terms + random.sample(extras, random.randint(0, 2)))


def boundary_problem(random: Random) -> Problem:
    """It pins the mean of a quotient whose cases tie, or divide by zero where they do not occur."""
    while True:
        witness = _planted_witness(random)
        values, world = valuation(witness), random.randrange(len(witness.classes))
        varying = NAMED[random.choice(["g(H)", "p(U)", "p(U)", "Mis", "TV"])]
        fixed = random.choice([Summary.INNOVATION, Summary.INNOVATION, Summary.DELTA])
        at = {x: Number(values.value(x, world)) for x in (varying, fixed)}
        bottom = random.choice(_VANISHING).format(
            w=to_text(varying),
            s=to_text(fixed),
            w0=f"({to_text(varying)} - {at[varying].value})",
            s0=f"({to_text(fixed)} - {at[fixed].value})",
        )
        top = random.choice(["1", "1", to_text(fixed), to_text(varying)])
        mean = parse(f"E[{top}/({bottom})] = 0")
        if isinstance(mean, Comparison) and not read_claim(mean, assume="none").unmet(values):
            tie = Probability(Comparison("=", varying, at[varying]))
            # An equation would be substituted, and the cases that it rules out would then be gone.
            pins = [Comparison(relation, fixed, at[fixed]) for relation in ("<=", ">=")]
            pins.append(Comparison("=", tie, Number(values.value(tie))))
            return _denial(random, witness, [mean.left], *pins)
