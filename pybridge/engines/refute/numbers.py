"""The translation of a formula about numbers alone, with no structure."""

from collections.abc import Mapping

from pybridge.engines.refute.amounts import Amount
from pybridge.engines.refute.translation import Translation
from pybridge.language import syntax as s
from pybridge.language.placement import NOTHING, Bound, Placement
from pybridge.language.structure import Structure
from pybridge.solver.terms import Script, Value


class Numbers(Translation):
    """`known` has a value for each quantity."""

    def __init__(self, script: Script, known: Mapping[s.Quantity, Value]) -> None:
        Placement.__init__(self, Structure({}, (), ()))
        self._script, self.known = script, known

    def amount(self, term: s.Term, world: int = 0, bound: Bound = NOTHING) -> Amount:
        return self.known[term] if term in self.known else super().amount(term, world, bound)  # type: ignore[index]
