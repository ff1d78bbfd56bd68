"""The translation of a formula about numbers alone, with no structure."""

from collections.abc import Iterable, Mapping

from pybridge.engines.refute.amounts import Amount
from pybridge.engines.refute.translation import Translation
from pybridge.language import syntax as s
from pybridge.language.placement import NOTHING, Bound, Placement
from pybridge.language.structure import Structure
from pybridge.models.sizes import MAX_SIZE
from pybridge.solver.terms import Script, Value, compare


class Numbers(Translation):
    """`known` has a value for each quantity."""

    def __init__(self, script: Script, known: Mapping[s.Quantity, Value]) -> None:
        Placement.__init__(self, Structure({}, (), ()))
        self._script, self.known = script, known

    def amount(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Amount:
        return self.known[term] if term in self.known else super().amount(term, world, bound)  # type: ignore[index]


def unknown_sizes(
    axes: Iterable[s.Quantity], parameters: Iterable[s.Quantity], conditions: Iterable[s.Formula]
) -> tuple[Script, Numbers]:
    """A script whose solutions are the sizes, and the values of the parameters, that meet the conditions."""
    script = Script()
    whole = {x: script.integer() for x in axes}
    numbers = Numbers(script, whole | {x: script.real() for x in parameters})
    script.require(*(compare(x, *end) for x in whole.values() for end in ((">=", 0), ("<=", MAX_SIZE))))
    script.require(*map(numbers.truth, conditions))
    return script, numbers
