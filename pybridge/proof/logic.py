"""Steps of pure logic: how a formula comes apart, and a Lean term for what follows from that.

This is a semantic tableau that never branches blindly. It takes every conjunction apart, and then looks for
one formula that the others make false. So it finds modus ponens and instances, and no argument by cases.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, implication, premises
from pybridge.proof.lowering import equal, implies, less, lowered, renamed
from pybridge.proof.tree import FALSE, Fact, by_logic

#: A formula, and whether it holds.
Polarised = tuple[s.Formula, bool]


class Split(NamedTuple):
    """A signed formula says that all of its `parts` are so, or one of them. Lean's `rule` shows that."""

    rule: str
    is_all: bool
    parts: Sequence[Polarised]


def split(formula: s.Formula, holds: bool) -> Split | None:
    """Of a lowered formula; `None` for a test or a quantifier."""
    denied = "" if holds else "not_"
    match formula, holds:
        case s.Not(inner), _:
            return Split("" if holds else "Facts.not_not", True, [(inner, not holds)])
        case s.Comparison("<=", small, large), _:
            return Split(f"Facts.{denied}le", True, [(less(large, small), not holds)])
        case s.Comparison("=", s.Binary("*" | "/" as operator, a, b), s.ZERO), False:
            rule = "ne_zero_of_mul" if operator == "*" else "ne_zero_of_div"
            return Split(rule, True, [(equal(a, s.ZERO), False), (equal(b, s.ZERO), False)])
        case s.Comparison("=", s.Negative(a), s.ZERO), False:
            return Split("ne_zero_of_neg", True, [(equal(a, s.ZERO), False)])
        case s.Comparison("=", s.Power(a, exponent), s.ZERO), False if exponent:
            return Split(f"ne_zero_of_pow (n := {exponent - 1})", True, [(equal(a, s.ZERO), False)])
        case s.Connective("<->", a, b), _:
            return Split(
                f"Facts.{denied}iff", True, [(s.Connective("and", implies(a, b), implies(b, a)), holds)]
            )
        case s.Connective(operator, a, b), _:
            name = "implies" if operator == "->" else operator
            rule = "" if holds and operator != "->" else f"Facts.{denied}{name}"
            return Split(rule, holds == (operator == "and"), [(a, holds != (operator == "->")), (b, holds)])
    return None


def follows(goal: s.Formula, facts: Iterable[tuple[s.Formula, str]], at: Sequence[s.Variable]) -> str | None:
    """A proof of the goal, given one of each fact."""
    known: dict[Polarised, str] = {(s.Member(y, s.OMEGA), True): "trivial" for y in at}
    known |= {(s.Same(y, y), True): "rfl" for y in at}
    for formula, proof in facts:
        _learn((lowered(formula), True), proof, known)
    if direct := known.get((goal := lowered(goal), True)):
        return direct
    if goal != FALSE:
        _learn((goal, False), "otherwise₀", known)
    absurd = next(filter(None, (_refuted(*each, known, at, 0) for each in known.items())), None)
    return absurd and (absurd if goal == FALSE else f"(Classical.byContradiction fun otherwise₀ => {absurd})")


def without_premises(fact: Fact, known: Sequence[Fact]) -> Fact:
    """By modus ponens. If none of its premises is `known`, it is the same fact."""
    shown, needs = {lowered(x.formula): x for x in known}, premises(fact.formula)
    met = [shown[x] for x in map(lowered, needs) if x in shown]
    rest = implication([x for x in needs if lowered(x) not in shown], conclusion(fact.formula))
    return by_logic(rest, fact, *met) if met else fact


def _proofs(found: Split, proof: str) -> list[str]:
    """Of each part of a conjunction; of a disjunction, as a whole."""
    proof = f"({found.rule} {proof})" if found.rule else proof
    return [f"{proof}.1", f"{proof}.2"] if found.is_all and len(found.parts) > 1 else [proof]


def _learn(said: Polarised, proof: str, known: dict[Polarised, str]) -> None:
    known.setdefault(said, proof)
    if (found := split(*said)) and found.is_all:
        for part, each in zip(found.parts, _proofs(found, proof), strict=True):
            _learn(part, each, known)


def _refuted(
    said: Polarised, h: str, known: dict[Polarised, str], at: Sequence[s.Variable], depth: int
) -> str | None:
    formula, holds = said
    if said == (FALSE, True):
        return h
    if other := known.get((formula, not holds)):
        return f"({other} {h})" if holds else f"({h} {other})"
    if isinstance(formula, s.Member) and formula.members == s.OMEGA and not holds:
        return f"({h} trivial)"
    if isinstance(formula, s.Quantified) and holds == (formula.quantifier == "forall"):
        general = h if holds else f"Facts.not_exists {h}"
        ways = [((renamed(formula.body, {formula.variable: y}), holds), f"({general} {y.name})") for y in at]
    elif not (found := split(*said)):
        return None
    elif found.is_all:
        ways = list(zip(found.parts, _proofs(found, h), strict=True))
    else:
        case = f"case₀{depth}"
        first = _refuted(found.parts[0], case, known, at, depth + 1)
        second = first and _refuted(found.parts[1], case, known, at, depth + 1)
        return second and f"(Or.elim {_proofs(found, h)[0]} (fun {case} => {first}) fun {case} => {second})"
    return next(filter(None, (_refuted(*way, known, at, depth) for way in ways)), None)
