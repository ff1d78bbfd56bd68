"""Terms that the provers must not look into, as unknowns whose Lean text is the term's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import cast

from pybridge.language import syntax as s
from pybridge.language.analysis import N, depends_on_world, map_children, walk, walk_unfolded
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer

#: The forms that have laws of their own, and their definitions in `Prover/Logs/Entropy.lean`.
_WHOLE = {"KL": "Logs.divergence", "entropy": "Logs.entropy"}


@dataclass(frozen=True)
class Hidden(s.Scalar):
    """It stands for `term`, whose own parts are hidden in turn."""

    term: s.Term = field(default=s.ZERO, compare=False, repr=False)
    is_raised: bool = False
    """Then it is `a^b`, and `term` is what that equals where `a` is positive."""

    @property
    def level(self) -> s.Level:
        return self.term.level


@dataclass(frozen=True)
class Hiding:
    """A term with a bound statement stays as it is. If `opened`, `KL` and `entropy` are plain sums."""

    printer: Printer
    opened: bool

    def __call__(self, node: N) -> N:
        return cast(N, self._hide(node)) if has_logarithms(node) else node

    def is_whole(self, node: s.Node) -> bool:
        return not self.opened and isinstance(node, s.DefinedTerm) and not node.own and node.name in _WHOLE

    def _hide(self, node: s.Node) -> s.Node:
        if isinstance(node, s.DefinedTerm) and self.is_whole(node):
            lean = " ".join([_WHOLE[node.name], *map(self.printer.argument, node.arguments)])
            return Hidden(to_text(node), True, s.Spelling(lean=lean), node)
        if isinstance(node, s.Defined):
            return self(cast(s.Node, node.body))
        term = map_children(node, self)
        if term.free or not isinstance(term, s.Elementary | s.Expectation):
            return term
        if isinstance(term, s.Expectation) and self._is_bounded(term.term):
            return term
        spelling = s.Spelling(lean=f"({self.printer.text(term)} : R)")
        if isinstance(term, s.Raised):
            exponent = s.Binary("*", term.exponent, self(s.Elementary("ln", term.operand)))
            return Hidden(to_text(term), True, spelling, s.Elementary("exp", exponent), is_raised=True)
        return Hidden(_name(term), True, spelling, term)

    def _is_bounded(self, term: s.Term) -> bool:
        """Whether Lean's `bounded` will see that each hidden part is. Else the mean obeys no law."""
        lean = self.printer.lean
        hidden = (x for x in walk(term) if isinstance(x, Hidden) and depends_on_world(x))
        return lean.prover.worlds in lean.types or all(
            not x.is_raised and self._has_bound(x.term) for x in hidden
        )

    def _has_bound(self, term: s.Term) -> bool:
        match term:
            case s.Elementary("exp", operand):
                return self._is_bounded(operand) and not _divides_by_world(operand)
            case s.Elementary("sqrt", operand) | s.Elementary(
                "ln", s.Binary("+", s.ONE, operand) | s.Binary("+", operand, s.ONE)
            ):
                return is_nonnegative(operand) and self._has_bound(s.Elementary("exp", operand))
            case s.DefinedTerm():
                return not any(map(depends_on_world, term.arguments[1:]))
        return False


def _divides_by_world(term: s.Term) -> bool:
    return any(
        isinstance(x, s.Binary) and x.operator == "/" and depends_on_world(x.right) for x in walk(term)
    )


def is_nonnegative(term: s.Term) -> bool:
    """By its shape, in every world."""
    match term:
        case s.Number(value):
            return value >= 0
        case s.Mass(f) | s.Value(f):
            return f.distribution
        case s.Size() | s.Scalar(own=False) | s.Indicator() | s.Power(_, 2):
            return True
        case s.Aggregate("sum", _, _, body):
            return is_nonnegative(body)
        case s.Binary("+" | "*" | "/", left, right):
            return is_nonnegative(left) and is_nonnegative(right)
    return False


def _name(term: s.Term) -> str:
    if power := as_power(term):
        return to_text(s.DefinedTerm("^", term, power))
    return to_text(term)


def has_logarithms(node: s.Node) -> bool:
    return any(isinstance(part, s.Elementary) for part in walk_unfolded(node))


def shown(node: s.Node) -> s.Node:
    if isinstance(node, s.Raised):
        return s.Elementary("exp", s.Binary("*", node.exponent, s.Elementary("ln", node.operand)))
    return node.term if isinstance(node, Hidden) else node


def is_raised(node: s.Node) -> bool:
    return isinstance(node, s.Raised) or (isinstance(node, Hidden) and node.is_raised)


def as_power(term: s.Node) -> tuple[s.Term, s.Term] | None:
    """The base and the exponent."""
    match shown(term):
        case s.Elementary("exp", s.Binary("*", exponent, logarithm)):
            if isinstance(inner := shown(logarithm), s.Elementary) and inner.function == "ln":
                return inner.operand, exponent
    return None


def parts(nodes: Iterable[s.Node]) -> Iterator[s.Node]:
    """Also those in a definition's body, and in the operand of a hidden function."""
    for part in (x for node in nodes for x in walk_unfolded(node)):
        yield part
        if (inner := shown(part)) is not part and isinstance(inner, s.Elementary):
            yield from parts([inner.operand])
