"""Entropy and cross-entropy that are typed out as sums, in terms of `entropy` and `KL`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pybridge.engines.elementary.curve import plus
from pybridge.engines.elementary.hiding import Hiding
from pybridge.engines.elementary.law import Law, Step, Y, by
from pybridge.engines.sums.trees import equal, less, lowered
from pybridge.language import syntax as s

_REASON = "the definitions of entropy and divergence"


@dataclass(frozen=True)
class Spelled:
    total: s.Aggregate
    law: Law
    defined: dict[s.Term, Step] = field(default_factory=dict)
    """The divergence that it brings in, with a proof that its logarithms are defined."""


def spelled_out(parts: Iterable[s.Node], hide: Hiding) -> Iterator[Spelled]:
    for part in () if hide.opened else parts:
        match part:
            case s.Aggregate("sum", y, members, s.Binary("*", s.Value(a, z), s.Elementary("ln", operand))):
                if y == z and not part.free and a.distribution and (wide := _holds_support(a, members)):
                    yield from _of_sum(part, a, operand, wide, hide)


def _holds_support(a: s.Function, members: s.Set) -> Step | None:
    value = s.Value(a, Y)
    if lowered(members) == lowered(s.Filter(Y, s.OMEGA, less(s.ZERO, value))):
        return Step("(fun y => (Logs.pos_iff {} y).2)", (a,))
    if lowered(members) == lowered(s.Filter(Y, s.OMEGA, s.Comparison("!=", value, s.ZERO))):
        return Step("(fun _ h => h)")
    return None


def _of_sum(
    total: s.Aggregate, a: s.Function, operand: s.Term, wide: Step, hide: Hiding
) -> Iterator[Spelled]:
    model, wide = hide.printer.model, Step("(A := {}) {}", (total.domain, wide))
    entropy = hide(model.term(f"entropy({a.name})"))
    positive = s.Quantified("forall", total.variable, total.domain, s.Comparison(">", operand, s.ZERO))
    match operand:
        case s.Value(b, _) if b == a:
            yield Spelled(
                total, Law(_REASON, equal(total, s.Negative(entropy)), by("spelled_entropy", a, wide))
            )
        case s.Value(b, _) | s.Binary("/", s.ONE, s.Value(b, _)) if b.distribution:
            divergence, is_plain = hide(model.term(f"KL({a.name}, {b.name})")), isinstance(operand, s.Value)
            cross, kind = plus(entropy, divergence), "log" if is_plain else "inverse"
            same = equal(total, s.Negative(cross) if is_plain else cross)
            law = Law(_REASON, same, by(f"cross_{kind}", a, b, wide, positive))
            yield Spelled(total, law, {divergence: by(f"defined_of_{kind}", a, b, wide, positive)})
