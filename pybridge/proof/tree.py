"""The proof tree: formulas of the claim language, each with the reason why it holds.

This is natural deduction. A strategy builds a tree and writes no text: `script.py` turns the tree into Lean,
and `prose.py` into the steps that a paper would print. A fact points at what it rests on, so a proof mentions
only what it uses. Nothing here is trusted.

>>> from pybridge.claims.parser import parse
>>> both = suppose(parse("0 < delta and delta < 1"))
>>> first = by_logic(parse("0 < delta"), both)
>>> both in first.context, both in generalised(first, both).context
(True, False)
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

from pybridge.language import syntax as s
from pybridge.proof.outline import Hint

WORLD, CORPUS = s.Level.WORLD, s.Level.CORPUS


class Absurd(s.Comparison):
    """The formula that is never true."""


class IsBounded(s.Surely):
    """One number bounds the left side of the comparison in every world, even one of probability 0."""


class AtEveryCorpus(s.Surely):
    """Of a random corpus: the formula holds at each possible one."""

    level = s.Level.FIXED


FALSE = Absurd("<", s.ZERO, s.ZERO)


@dataclass(eq=False)
class Fact:
    """A formula about the world is about the one at hand, unless it is under `Surely`."""

    formula: s.Formula
    reason: Reason
    is_step: bool = False
    """A reader would want to be told of it."""

    @cached_property
    def context(self) -> frozenset[Binder]:
        """All that must have been supposed or fixed before it can be stated."""
        own = [self] if isinstance(self.reason, Supposed) else []
        return context_of(self.formula).union(self.reason.context, own)

    @cached_property
    def is_local(self) -> bool:
        """Whether it rests on something that is supposed of the world at hand alone."""
        supposed = (x.formula for x in self.context if isinstance(x, Fact))
        return any(x.level is WORLD for x in supposed)


#: What a part of a proof may suppose or fix: a formula, a statement, the world or the corpus.
Binder = Fact | s.Variable | s.Level


@dataclass(eq=False)
class Reason:
    @property
    def parts(self) -> list[Part]:
        """What it is made of, in order."""
        return list(_flat(getattr(self, each.name) for each in fields(self)))

    @cached_property
    def context(self) -> frozenset[Binder]:
        return frozenset().union(*map(context_of, self.parts))


Part = Fact | Reason | s.Node | s.Level


def _flat(values: Iterable[object]) -> Iterator[Part]:
    for value in values:
        if isinstance(value, Part):
            yield value
        elif isinstance(value, tuple | list | dict):
            yield from _flat(value.values() if isinstance(value, dict) else value)


def context_of(part: Part) -> frozenset[Binder]:
    if isinstance(part, Fact | Reason):
        return part.context
    level, free = (part, frozenset[Binder]()) if isinstance(part, s.Level) else (part.level, part.free)
    return frozenset([*free, *(each for each in (CORPUS, WORLD) if each <= level)])


@dataclass(eq=False)
class Supposed(Reason):
    """A premise or a case; or, if it `is_denial`, the opposite of what is to be shown."""

    is_denial: bool


@dataclass(eq=False)
class Given(Reason):
    """A hypothesis of the theorem, by its label there. `assumed` is how the claim lists it, if it does."""

    label: str
    assumed: str = ""
    level: s.Level = s.Level.FIXED


@dataclass(eq=False)
class InWorld(Reason):
    """What is sure holds in the world at hand."""

    sure: Fact
    level: s.Level = WORLD


@dataclass(frozen=True)
class Reference:
    """The lemma that a rule cites. `title` follows "by" in a printed proof, and is empty for a trifle."""

    title: str = ""
    hint: Hint | None = None
    """How a user would cite it."""
    module: str = ""
    conditions: tuple[str, ...] = ()
    """The assumptions about the numbers that it needs, such as `archimedean`."""


@dataclass(eq=False)
class Rule(Reason):
    """A theorem of the library at these arguments, of which a text or a number is Lean's own data."""

    name: str
    arguments: Sequence[Part | str | int] = ()
    named: dict[str, Part] = field(default_factory=dict)
    source: Reference | None = None


@dataclass(eq=False)
class Automatic(Reason):
    """A side condition that one of Lean's tactics settles, with these facts at hand."""

    tactic: str
    using: Sequence[Part] = ()


@dataclass(eq=False)
class Under(Reason):
    """A proof or a term, for anything that the binders may be.

    As the reason of a fact, the world is a typical one: whatever is sure holds there.
    """

    binders: Sequence[Binder]
    body: Fact | Reason | s.Node

    @cached_property
    def context(self) -> frozenset[Binder]:
        return context_of(self.body).difference(self.binders)


@dataclass(eq=False)
class Logic(Reason):
    """It follows from these facts by their connectives, and their quantifiers `at` these statements."""

    facts: Sequence[Fact]
    at: Sequence[s.Variable] = ()


@dataclass(eq=False)
class Open(Reason):
    """It is not proved. A proof might depend on all that is `within`."""

    within: Sequence[Binder]


@dataclass(eq=False)
class Deferred(Open):
    """It is expected to be true, and is proved only if the proof turns out to need it."""

    find: Callable[[], Fact | None]
    found: Fact | None = None


@dataclass(eq=False)
class Slack(Reason):
    """The larger side of a comparison less the smaller, `at` these statements, and 0 where a guard fails."""

    fact: Fact
    at: Sequence[s.Variable] = ()
    guards: Sequence[s.Formula] = ()

    @cached_property
    def context(self) -> frozenset[Binder]:
        return super().context | {WORLD} if isinstance(self.fact.formula, s.Surely) else super().context


@dataclass(eq=False)
class Signed(Reason):
    """A square, an indicator or a positive whole number, which is never negative; or any other number."""

    term: s.Term


@dataclass(eq=False)
class Combination(Reason):
    """A sum, a product, or the opposite of one operand."""

    operator: str
    operands: Sequence[Reason]


@dataclass(eq=False)
class Summed(Under):
    """The sum over one statement, perhaps without the term at `but`; or the mean over the world."""

    but: s.Variable | None = None

    @cached_property
    def context(self) -> frozenset[Binder]:
        return super().context.union([self.but] if self.but else [])


@dataclass(eq=False)
class Vanishing(Reason):
    """A Positivstellensatz certificate: this is positive by the rule of signs, and identically zero.

    `settled` has the signs of its denominators, the values of some tests, and bounds on what it averages.
    Unless it `opens` them, each sum and mean is an unknown.
    """

    total: Reason
    settled: Sequence[Fact] = ()
    opens: bool = True
    combined: Callable[[], Iterable[tuple[Fact, Fact]]] = list
    """For a reader: the inequalities that it adds up, simplified, each with the fact that it is made from."""


def facts_in(*roots: Part, but: Iterable[Fact] = ()) -> list[Fact]:
    """Each after those that it rests on. Those in `but` are left out, with what only they rest on."""
    seen: set[Fact | Reason] = set(but)
    found = []

    def visit(part: Part) -> None:
        if isinstance(part, Fact | Reason) and part not in seen:
            seen.add(part)
            for each in [part.reason] if isinstance(part, Fact) else part.parts:
                visit(each)
            found.extend([part] if isinstance(part, Fact) else [])

    for root in roots:
        visit(root)
    return found


def reasons_in(reason: Reason) -> Iterator[Reason]:
    """Itself and those inside it, as far as the next facts."""
    yield reason
    yield from (x for part in reason.parts if isinstance(part, Reason) for x in reasons_in(part))


def assumptions_of(*facts: Fact) -> list[str]:
    """Those of the claim's that their own reasons name."""
    return [
        x.assumed for each in facts for x in reasons_in(each.reason) if isinstance(x, Given) and x.assumed
    ]


def suppose(formula: s.Formula, is_denial: bool = False) -> Fact:
    return Fact(formula, Supposed(is_denial))


def by_logic(formula: s.Formula, *facts: Fact, at: Sequence[s.Variable] = ()) -> Fact:
    return Fact(formula, Logic(facts, at))


def restated(fact: Fact, formula: s.Formula) -> Fact:
    """In words that Lean unfolds to the same."""
    if formula == fact.formula:
        return fact
    return Fact(formula, fact.reason if isinstance(fact.reason, Given) else Rule("id", [fact]))


def in_world(fact: Fact) -> Fact:
    """What the fact says of the world at hand."""
    return Fact(fact.formula.event, InWorld(fact)) if type(fact.formula) is s.Surely else fact


def in_every_world(fact: Fact, is_other_world: bool = False) -> Fact:
    """The inverse of `in_world`. A formula that is free of the world stays as it is.

    So does a local fact, unless it was shown in a world of its own, where only numbers were carried over.
    """
    if fact.is_local and not is_other_world:
        return fact
    if isinstance(fact.reason, InWorld):
        return fact.reason.sure
    if fact.formula.level is WORLD:
        return Fact(s.Surely(fact.formula), Under([WORLD], fact))
    return Fact(fact.formula, Under([WORLD], fact)) if WORLD in fact.context else fact


def generalised(fact: Fact, *binders: Fact | s.Variable) -> Fact:
    """With each statement under `forall` and each supposition before an arrow, inside any `Surely`."""
    is_sure = type(fact.formula) is s.Surely
    formula = in_world(fact).formula
    for each in reversed(binders):
        if isinstance(each, Fact):
            formula, rule = s.Connective("->", each.formula, formula), "Chance.provided"
        else:
            formula, rule = s.Quantified("forall", each, s.OMEGA, formula), "Chance.all"
        fact = Fact(s.Surely(formula), Rule(rule, [CHANCE, Under([each], fact)])) if is_sure else fact
    return Fact(formula, Under(binders, fact)) if binders and not is_sure else fact


def by_contradiction(formula: s.Formula, denial: Fact, absurd: Fact) -> Fact:
    return Fact(formula, Rule("Classical.byContradiction", [Under([denial], absurd)]))


def by_cases(holds: Fact, first: Fact, fails: Fact, second: Fact) -> Fact:
    """One formula, where a test is supposed to hold and where it is supposed to fail."""
    cases = [Under([holds], first), Under([fails], second)]
    return Fact(first.formula, Rule("Classical.byCases", cases, {"p": holds.formula}))


def add_up(operands: Iterable[Reason]) -> Reason:
    return Combination("+", list(operands))


def multiply_out(operands: Iterable[Reason]) -> Reason:
    return Combination("*", list(operands) or [Signed(s.ONE)])


def is_whole(term: s.Term) -> Rule | None:
    """The reason why it is an integer, if its form shows that."""
    match term:
        case s.Size() | s.Scalar(own=False):
            return Rule("Whole.cast", ["_"])
        case s.Number(value) if value.denominator == 1:
            numeral = Rule("Whole.numeral", ["_"])
            return numeral if value >= 0 else Rule("Whole.neg", [numeral])
        case s.Power(operand) | s.Negative(operand) if whole := is_whole(operand):
            return (
                Rule("Whole.pow", ["_", whole]) if isinstance(term, s.Power) else Rule("Whole.neg", [whole])
            )
        case s.Binary("+" | "-" | "*" as sign, left, right) if (a := is_whole(left)) and (
            b := is_whole(right)
        ):
            return Rule({"+": "Whole.add", "-": "Whole.sub", "*": "Whole.mul"}[sign], [a, b])
    return None


#: The model's probability, as an argument of a rule.
CHANCE = Given("chance₀", level=CORPUS)
