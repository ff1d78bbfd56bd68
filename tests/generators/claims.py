"""Seeded random claims over the whole claim language, for comparing two searches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from pybridge.claims.evaluate import objection
from pybridge.claims.parser import parse
from pybridge.engines.fast.restriction import least_irregularity
from pybridge.engines.problem import Verdict
from pybridge.engines.summaries import DEFAULT_ASSUMPTIONS, Assumed, Summary, claim_of
from pybridge.engines.summary_problem import Problem
from pybridge.language.analysis import conjunction
from pybridge.language.evaluation import Valuation
from pybridge.language.printing import to_text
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
from pybridge.models.corpus.witness import Witness
from tests.generators.witnesses import ASSUMPTIONS, random_witness, valuation
from tests.tabulated import NAMED

#: Sizes of Ω and O, and K.
Sizes = tuple[int, int, int]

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
#: Each is monotone in the constant {c}. {a} is a number between 0 and 1, {q} is k/u, and {D} is Mis or TV.
_FAMILIES = [
    "Pr[g(H) {lt} {a}*g(U)] {lt} {c}",
    "g(U) > 0 -> Pr[g(H) {lt} {c}*g(U)] {lt} {a}",
    "Pr[g(H)/g(U) {lt} {c}] {lt} {a}",
    "Pr[g(H) {lt} {a}*g(U)] + Pr[g(H) {lt} g(U)/3] {lt} 2*{c}",
    "g(U) > 0 -> Pr[g(H) = 0] {lt} Pr[g(H) > {a}*g(U)] + {c}",
    "Pr[g(H) {lt} {a}*min(g(U), 1/2)] {lt} {c}",
    "g(U) > 0 -> Pr[g(H) {lt} {a}*g(U)] {lt} 4*{c}*{q}",
    "g(U) > 0 -> Pr[g(H) {lt} {c}*g(U)] {lt} (1 + {a})*{q}",
    "Pr[g(H) {lt} {c}*(p(U) - {D})] {lt} {q}",
    "Pr[g(H) {lt} {a}*p(U) - {D}] {lt} 4*{c}*{q}",
    "E[max(0, p(U) - {D} - g(H))] {lt} 4*{c}*{q}",
    "0 < delta < 1 -> Pr[g(H) {lt} p(U) - {D} - 4*{c}*{q}/delta] {lt} delta",
    "{c}*g(U) {lt} E[g(H)]",
    "E[max(0, {a}*g(U) - g(H))] {lt} {c}",
    "{c}*p(U) {lt} pPi(U)",
    "p(U) {lt} {a} -> pPi(U) {lt} {c}",
    "{c}*p(U) {lt} g(U) + {a}*{D}",
    "{a}*p(U) {lt} g(U) + {c}*{D}",
    "{D} {lt} {a}/2 -> g(H) {lt} {c}",
    "{D} = 0 -> g(H) {lt} {a}*p(U) + {c}",
    "Pr[g(H) {lt} {c}*(p(U) - {D})] {lt} {a}",
    "Pr[g(H) {lt} {a}*p(U) - {D}] {lt} {c}",
    "Pr[g(H) {lt} p(U) - {D} - {c}] {lt} {a}",
    "0 < delta < 1 -> Pr[g(H) {lt} g(U)*(1 - {c}/delta)] {lt} delta",
    "g(U) > 0 -> Pr[g(H) {lt} {a}*g(U)] {lt} r*{c}",
]
#: Denominators with a case that may be 0. {w} varies with the world and {s} does not; {w0} and {s0} are
#: those, less their values in one world.
_VANISHING = [
    *("{w0} + max({s}, 0)", "{w0} + min({s}, 0)", "{w0} + max({s0}, 1/10)", "max(1/10, {s0}, {w0})"),
    *("max({s0}, {w})", "min({s0}, -{w})", "max({s0}, {w0} + 1)", "max({w0}, {s})", "max({s0}, {w0}) + {w}"),
]
_HARD_WORDS = ("Mis", "TV", "pPi", "E[", "delta")
_GRID = sorted({Fraction(top, bottom) for bottom in range(1, 25) for top in range(bottom + 1)})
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


def random_assumptions(random: Random) -> frozenset[Assumed]:
    if random.random() < 0.6:
        return DEFAULT_ASSUMPTIONS
    chances = dict(zip(list(Assumed)[:4], (0.75, 0.3, 0.4, 0.25), strict=True))
    return frozenset(assumption for assumption, chance in chances.items() if random.random() < chance)


def small_sizes(random: Random, claim: str, assumptions: frozenset[Assumed]) -> Sizes:
    """Sizes at which the direct encoding usually answers within a second."""
    sparse = Assumed.SPARSE in assumptions
    hard = any(word in claim for word in _HARD_WORDS)
    omega = random.randint(2, 4) if hard else random.randint(2, 7 if sparse else 5)
    sparsity = random.randint(1, min(omega - 1, 4))
    return omega, random.choice([0, 1, 1, random.randint(0, sparsity if sparse else omega)]), sparsity


def middle_sizes(random: Random, claim: str, assumptions: frozenset[Assumed]) -> Sizes:
    """Sizes at which the direct encoding usually takes seconds."""
    omega = random.randint(5, 8) if any(word in claim for word in _HARD_WORDS) else random.randint(8, 16)
    sparsity = random.randint(2, min(omega - 1, 5))
    return omega, random.choice([0, 1, 1, 1, 2]), sparsity


def large_sizes(random: Random, claim: str, assumptions: frozenset[Assumed]) -> Sizes:
    sparsity = random.choice([1, 2, 3, 3, 4, 4, 5, 20])
    return (
        random.choice([sparsity + 8, 1000, 10**6]),
        random.choice([0, 1, 1, random.randint(0, sparsity)]),
        sparsity,
    )


def random_problem(random: Random, sizes: Callable[..., Sizes] = small_sizes) -> Problem:
    claim, assumptions = _Writer(random).claim(), random_assumptions(random)
    return Problem(parse(claim), assumptions, *sizes(random, claim, assumptions))


def _planted_witness(random: Random) -> Witness:
    witness = random_witness(random, largest=random.choice([1, 2, 4, 1000]))
    facts = max(sum(part.count for part in c.parts if part.p) for c in witness.classes)
    return replace(
        witness,
        sparsity=min(facts, witness.omega - 1),
        params={**witness.params, "r": least_irregularity(witness)},
    )


def _denial(random: Random, witness: Witness, terms: list[Term], *pins: Formula) -> Problem:
    """A claim that the witness only just refutes, under every assumption that it meets."""
    claim = Not(conjunction([*(_reached(random, valuation(witness), term) for term in terms), *pins]))
    assumptions = frozenset(each for each in ASSUMPTIONS if not objection(witness, "1 < 0", [each]))
    assert Problem(claim, assumptions, 2, 0, 1).objection(witness) is None
    return Problem(claim, assumptions, witness.omega, witness.seen, witness.sparsity)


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
        if isinstance(mean, Comparison) and not claim_of(mean, ()).unmet(values):
            tie = Probability(Comparison("=", varying, at[varying]))
            # An equation would be substituted, and the cases that it rules out would then be gone.
            pins = [Comparison(relation, fixed, at[fixed]) for relation in ("<=", ">=")]
            pins.append(Comparison("=", tie, Number(values.value(tie))))
            return _denial(random, witness, [mean.left], *pins)


def tight_problems(
    random: Random, verdict: Callable[[Problem], Verdict], sizes: Callable[..., Sizes] = small_sizes
) -> Iterator[Problem]:
    """One claim at the two simple constants between which `verdict` changes, and just past each."""
    family = random.choice(_FAMILIES).replace("{a}", f"({random.choice(_GRID[1:]).limit_denominator(6)})")
    family = family.replace("{D}", random.choice(["Mis", "TV"])).replace("{q}", "(K-|O|)/|U|")
    while "{lt}" in family:
        family = family.replace("{lt}", random.choice(["<", "<="]), 1)
    assumptions = random_assumptions(random)
    chosen = sizes(random, family, assumptions)

    def at(constant: Fraction) -> Problem:
        return Problem(parse(family.replace("{c}", f"({constant})")), assumptions, *chosen)

    low, high = 0, len(_GRID) - 1
    first = verdict(at(_GRID[low]))
    if first == verdict(at(_GRID[high])):
        yield from (at(_GRID[low]), at(_GRID[high]))
        return
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if verdict(at(_GRID[middle])) == first else (low, middle)
    yield from map(at, (_GRID[low], _GRID[low] + _JUST, _GRID[high] - _JUST, _GRID[high]))
