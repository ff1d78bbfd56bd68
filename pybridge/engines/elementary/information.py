"""The laws of `KL` and `entropy`; see `Prover/Logs/Entropy.lean`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pybridge.engines.elementary.curve import Point, minus, plus
from pybridge.engines.elementary.hiding import shown
from pybridge.engines.elementary.law import Law, Step, Y, by
from pybridge.engines.sums.trees import at_most, less, lowered, number, times
from pybridge.language import syntax as s
from pybridge.language.analysis import names, provisos
from pybridge.models.model import Model

_GIBBS, _PINSKER, _JENSEN = "Gibbs' inequality", "Pinsker's inequality", "Jensen's inequality"
_MOST_SETS = 3


@dataclass(frozen=True)
class Information:
    """`parts` are those of the claim."""

    model: Model[Any]
    parts: Sequence[s.Node]

    def _forms(self, name: str) -> Iterator[tuple[s.Term, list[s.Function]]]:
        for part in self.parts:
            if (
                isinstance(part, s.Scalar)
                and isinstance(form := shown(part), s.DefinedTerm)
                and form.name == name
            ):
                yield part, [x for x in form.arguments if isinstance(x, s.Function)]

    def _divergences(self) -> Iterator[tuple[s.Term, s.Function, s.Function, s.Formula]]:
        """Each with the premise that its logarithms are defined."""
        for atom, (a, b) in self._forms("KL"):
            events = (x.event if isinstance(x, s.Surely) else x for x in provisos(shown(atom)))
            yield atom, a, b, next(x for x in events if getattr(x.children[-1], "operator", "") == ">")

    def _named(self, members: s.Set) -> s.Set:
        """By the model's own name for it, which the catalogued results use."""
        known = (self.model.vocabulary.find(each.name) for each in self.model.signature.definitions)
        return next(
            (x for x in known if isinstance(x, s.DefinedSet) and lowered(x) == lowered(members)), members
        )

    def _distances(self, a: s.Function, b: s.Function) -> Iterator[tuple[s.Term, Step]]:
        for part in self.parts:
            match part:
                case s.DefinedTerm("TV" | "Mis", own=False) if (order := names(part)) in ([a, b], [b, a]):
                    near = by(f"near_{part.name}", *order)
                    yield part, near if order == [a, b] else by("Near.symm", near)

    def _sets(self, *functions: s.Function) -> list[s.Set]:
        masses = (x for x in self.parts if isinstance(x, s.Mass) and x.function in functions and not x.free)
        return list(dict.fromkeys(x.members for x in masses))[:_MOST_SETS]

    @property
    def _has_sums(self) -> bool:
        return any(isinstance(x, s.Aggregate) for x in self.parts)

    def signs(self) -> Iterator[Law]:
        for atom, a, b, defined in self._divergences():
            yield Law(_GIBBS, at_most(s.ZERO, atom), by("gibbs", a, b, defined))
        for atom, (a,) in self._forms("entropy"):
            yield Law("the definition of entropy", at_most(s.ZERO, atom), by("entropy_nonneg", a))

    def points(self) -> Iterator[Point]:
        for atom, a, b, defined in self._divergences():
            inside = minus(s.ONE, s.Mass(b, self._named(s.SetOperation("\\", s.OMEGA, _support(a)))))
            yield Point(s.Negative(atom), inside, by("gibbs_support", a, b, defined), _GIBBS)
            for distance, near in self._distances(a, b):
                proof, reason = (
                    by("bretagnolle_huber", a, b, defined, near),
                    "the Bretagnolle-Huber inequality",
                )
                yield Point(s.Negative(atom), minus(s.ONE, s.Power(distance, 2)), proof, reason)
            if any(isinstance(x, s.Binary) and x.right == s.Value(b, y) for x in self.parts for y in x.free):
                ratios = s.Aggregate("sum", Y, s.OMEGA, s.Binary("/", _square(a), s.Value(b, Y)))
                yield Point(atom, ratios, by("chi_square", a, b, defined), _JENSEN)
        for atom, (a,) in self._forms("entropy"):
            yield Point(atom, s.Size(self._named(_support(a))), by("entropy_support", a), _JENSEN)
            if self._has_sums:
                collision = s.Aggregate("sum", Y, s.OMEGA, _square(a))
                yield Point(s.Negative(atom), collision, by("entropy_collision", a), _JENSEN)

    def squares(self) -> Iterator[Law]:
        for atom, a, b, defined in self._divergences():
            gaps = [(x, by("pinsker", a, b, defined, near)) for x, near in self._distances(a, b)]
            for members in self._sets(a, b):
                gap = minus(s.Mass(a, members), s.Mass(b, members))
                gaps.append((gap, by("pinsker_mass", a, b, defined, members)))
            if not gaps and any(isinstance(x, s.Value) for x in self.parts):
                whole = self.model.term(f"TV({a.name}, {b.name})")
                gaps.append((whole, by("pinsker", a, b, defined, by("near_TV", a, b))))
            for gap, proof in gaps:
                yield Law(_PINSKER, at_most(s.Power(gap, 2), s.Binary("/", atom, number(2))), proof, True)

    def tilts(self, exact: Sequence[Point]) -> Iterator[Law]:
        for atom, a, b, defined in self._divergences():
            for members, point in ((x, y) for x in self._sets(a) for y in exact if not y.x.free):
                x = minus(times(point.x, s.Mass(a, members)), atom)
                e = plus(s.ONE, times(minus(point.e, s.ONE), s.Mass(b, members)))
                proof = by("tilted", a, b, defined, members, point.proof)
                yield Point(x, e, proof, "the Donsker-Varadhan inequality").line()


def _support(f: s.Function) -> s.Set:
    return s.Filter(Y, s.OMEGA, less(s.ZERO, s.Value(f, Y)))


def _square(f: s.Function) -> s.Term:
    return s.Power(s.Value(f, Y), 2)
