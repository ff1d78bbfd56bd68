"""Which laws to offer for a claim. A prover is quickest with few, so they come in rounds."""

from collections.abc import Iterator, Sequence

from pybridge.engines.elementary import curve, numerals, roots
from pybridge.engines.elementary.estimates import Landmarks
from pybridge.engines.elementary.hiding import Hiding, parts, shown
from pybridge.engines.elementary.information import Information
from pybridge.engines.elementary.law import Law, Y
from pybridge.engines.elementary.spelled import spelled_out
from pybridge.engines.sums.trees import renamed
from pybridge.language import syntax as s
from pybridge.language.signs import Signs

#: The laws grow as the square of their number. Further terms are unknowns of which nothing is known.
MOST_TERMS = 8


def rounds(
    hide: Hiding, said: Sequence[s.Formula], known: Sequence[s.Formula], signs: Signs
) -> Iterator[list[Law]]:
    """Each adds to the last. `said` is what the user typed, and `known` the other hypotheses."""
    found = list(dict.fromkeys(parts(said)))
    spelled = list(spelled_out(found, hide))
    found = list(dict.fromkeys([*found, *parts(x.law.conclusion for x in spelled)]))
    settled = {x.total.body.children[1] for x in spelled}
    terms = (
        x for x in found if x not in settled and isinstance(x, s.Term) and isinstance(shown(x), s.Elementary)
    )
    atoms = list(dict.fromkeys(renamed(x, dict.fromkeys(x.free, Y)) for x in terms if len(x.free) < 2))
    defined = {atom: proof for each in spelled for atom, proof in each.defined.items()}
    atoms, information = atoms[:MOST_TERMS], Information(hide.printer.model, found, defined)
    exact, above = list(curve.points(atoms)), list(information.points())

    squares = [*information.squares(), *roots.cauchy_schwarz(found)]
    rooted = [law for square in squares for law in roots.under_roots(square, atoms, found)]
    # Pinsker's inequality adds an assumption, so it waits unless the claim has its shape.
    has_squares = any(isinstance(x, s.Power) for x in found)
    yield [
        *(each.law for each in spelled),
        *information.signs(),
        *(information.supports() if hide.opened else ()),
        *numerals.first_laws(exact),
        *curve.at_zero(atoms, signs),
        *curve.first_laws(exact, above),
        *curve.below_constants(information.splits(exact), exact),
        *roots.first_laws(atoms),
        *(rooted or squares * has_squares),
    ]
    landmarks = Landmarks([*said, *known])
    yield [
        *squares,
        *information.tilts(exact),
        *numerals.further_laws([*exact, *above], landmarks),
        *curve.further_laws(exact, above),
        *roots.further_laws(atoms, found, landmarks),
    ]
    yield list(curve.last_laws(exact, above))
