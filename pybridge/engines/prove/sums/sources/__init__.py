"""What is true of the language's own forms, in any model. A new source is a file, and a line here."""

from collections.abc import Callable, Iterable, Sequence

from pybridge.engines.prove.sums.sources import (
    coarsening,
    diagonal,
    distributions,
    extremes,
    inverses,
    quantifiers,
    squares,
)
from pybridge.engines.prove.sums.sources.offer import Kind, Offer
from pybridge.language import syntax as s

__all__ = ["ABOUT_ATOMS", "ABOUT_CLAIMS", "Kind", "Offer"]

#: Each is shown every lowered term that arithmetic cannot take apart, and every test that cuts the statements
#: or the worlds. That includes those of the lemmas, so a source must not go on making new ones.
ABOUT_ATOMS: Sequence[Callable[[s.Term | s.Formula], Iterable[Offer]]] = (
    distributions.about_atom,
    extremes.about_atom,
    inverses.about_atom,
    quantifiers.about_atom,
    coarsening.about_atom,
    squares.about_atom,
)
#: Each is shown the lowered claim, followed by the user's own assumptions.
ABOUT_CLAIMS: Sequence[Callable[[Sequence[s.Formula]], Iterable[Offer]]] = (
    distributions.about_claim,
    extremes.about_claim,
    quantifiers.about_claim,
    coarsening.about_claim,
    diagonal.about_claim,
    squares.about_claim,
)
