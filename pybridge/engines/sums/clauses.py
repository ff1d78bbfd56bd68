"""A hypothesis as clauses: tests that cannot have these values together, each with its proof in Lean."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import islice

from pybridge.engines.sums import trees
from pybridge.engines.sums.atoms import Atoms, Literal
from pybridge.language import syntax as s

_MOST_CLAUSES = 64


class Role(IntEnum):
    """What a strict fact is to the search, which starts from the later ones sooner."""

    OTHER = 0
    MULTIPLIER = 1
    PREMISE = 2
    GOAL = 3


@dataclass(frozen=True)
class Origin:
    """Where a clause comes from. `reason` follows "by"; it is empty for what goes without saying."""

    reason: str = ""
    formula: s.Formula | None = None
    cost: int = 0
    """How much less readily than others it is used."""
    is_lemma: bool = False
    """It follows from the rest."""
    background: bool = False
    """It is true whatever the claim, so it is seldom worth using where it does not fit at once."""
    role: Role = Role.OTHER
    by_denial: bool = field(default=False, compare=False)
    """A premise of it is known only because the goal is denied."""

    @property
    def needs_goal(self) -> bool:
        return self.by_denial or self.role is Role.GOAL

    @property
    def is_assumed(self) -> bool:
        return bool(self.reason and self.formula) and not self.is_lemma


@dataclass(frozen=True)
class Clause:
    """`proof` proves `False` from the `variables`, and each literal under the name `hypothesis(literal)`.

    If the clause is `sure`, the proof is about a typical world.
    """

    variables: tuple[s.Variable, ...]
    literals: tuple[Literal, ...]
    proof: str
    origin: Origin = Origin()
    sure: bool = False


def hypothesis(literal: Literal) -> str:
    return trees.indexed("is" if literal[1] else "isnt", literal[0])


def clauses_of(formula: s.Formula, proof: str, atoms: Atoms) -> list[Clause]:
    found = islice(_clauses(formula, True, proof, atoms, 0, 0), _MOST_CLAUSES)
    return [x for x in found if len({test for test, _ in x.literals}) == len(x.literals)]


def _clauses(node: s.Formula, holds: bool, h: str, atoms: Atoms, bound: int, depth: int) -> Iterator[Clause]:
    """`h` proves the node, or its negation. `bound` statements are in use already."""

    def part(inner: s.Formula, value: bool, proof: str, more: int = 0) -> Iterator[Clause]:
        return _clauses(inner, value, proof, atoms, bound + more, depth + 1)

    match node, holds:
        case s.Not(inner), _:
            yield from part(inner, not holds, h if holds else f"(Facts.not_not {h})")
        case s.Member(_, s.Everything()), _:
            yield from [] if holds else [Clause((), (), f"({h} trivial)")]
        case s.Comparison("<=", small, large), _:
            yield from part(trees.less(large, small), not holds, f"(Facts.{'le' if holds else 'not_le'} {h})")
        case s.Comparison("=", s.Binary("*" | "/" as operator, a, b), s.ZERO), False:
            split = f"(ne_zero_of_{'mul' if operator == '*' else 'div'} {h})"
            yield from part(
                trees.both(s.Not(trees.equal(a, s.ZERO)), s.Not(trees.equal(b, s.ZERO))), True, split
            )
        case s.Comparison("=", s.Negative(a) | s.Power(a, 1 | 2 | 3 | 4) as outer, s.ZERO), False:
            rule = "neg" if isinstance(outer, s.Negative) else f"pow (n := {outer.exponent - 1})"
            yield from part(trees.equal(a, s.ZERO), False, f"(ne_zero_of_{rule} {h})")
        case s.Connective("<->", a, b), _:
            split = f"(Facts.{'iff' if holds else 'not_iff'} {h})"
            yield from part(trees.both(trees.implies(a, b), trees.implies(b, a)), holds, split)
        case s.Connective(operator, a, b), _:
            name = {"and": "and", "or": "or", "->": "implies"}[operator]
            h = h if holds and operator != "->" else f"(Facts.{'' if holds else 'not_'}{name} {h})"
            first = holds != (operator == "->")
            if holds == (operator == "and"):
                yield from part(a, first, f"{h}.1")
                yield from part(b, holds, f"{h}.2")
                return
            case = trees.indexed("case", depth)
            for x in part(a, first, case):
                for y in part(b, holds, case, len(x.variables)):
                    proof = f"(Or.elim {h} (fun {case} => {x.proof}) fun {case} => {y.proof})"
                    yield Clause(
                        x.variables + y.variables, tuple(dict.fromkeys(x.literals + y.literals)), proof
                    )
        case s.Quantified(quantifier, y, _, body), _ if holds == (quantifier == "forall"):
            z = trees.variable("z", bound + 1)
            instance = f"({h} {z.name})" if holds else f"(Facts.not_exists {h} {z.name})"
            for clause in part(trees.renamed(body, {y: z}), holds, instance, 1):
                yield replace(clause, variables=(z, *clause.variables))
        case _:
            literal = atoms.test(node), not holds
            yield Clause(
                (), (literal,), f"({hypothesis(literal)} {h})" if holds else f"({h} {hypothesis(literal)})"
            )
