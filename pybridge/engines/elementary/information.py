"""The laws of `KL` and `entropy`; see `Prover/Logs/Entropy.lean` and `Divergence.lean`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product

from pybridge.engines.elementary.curve import Point, minus, plus
from pybridge.engines.elementary.estimates import is_constant
from pybridge.engines.elementary.hiding import has_logarithms, shown
from pybridge.engines.elementary.law import Law, Step, Y, by
from pybridge.engines.sums.trees import at_most, less, lowered, number, times
from pybridge.language import syntax as s
from pybridge.language.analysis import names, walk
from pybridge.language.definedness import conditions
from pybridge.models.model import Model

_GIBBS, _PINSKER, _JENSEN = "Gibbs' inequality", "Pinsker's inequality", "Jensen's inequality"
_MOST_SETS = 3


@dataclass(frozen=True)
class Information:
    """`parts` are those of the claim."""

    model: Model
    parts: Sequence[s.Node]
    defined: Mapping[s.Term, Step]
    """For the divergences that the claim has only as sums."""

    def _forms(self, name: str) -> Iterator[tuple[s.Term, list[s.Function]]]:
        for part in self.parts:
            if (
                isinstance(part, s.Scalar)
                and isinstance(form := shown(part), s.DefinedTerm)
                and form.name == name
                and all(getattr(x, "distribution", False) for x in form.arguments)
            ):
                yield part, [x for x in form.arguments if isinstance(x, s.Function)]

    def _divergences(self) -> Iterator[tuple[s.Term, s.Function, s.Function, s.Formula | Step]]:
        """Each with the premise that its logarithms are defined."""
        for atom, (a, b) in self._forms("KL"):
            positive = conditions(shown(atom))[-1].formula
            yield atom, a, b, self.defined.get(atom, positive)

    def _named(self, members: s.Set) -> s.Set:
        """By the model's own name for it, which the catalogued results use."""
        known = (self.model.vocabulary.find(each.name) for each in self.model.signature.definitions)
        return next(
            (x for x in known if isinstance(x, s.DefinedSet) and lowered(x) == lowered(members)), members
        )

    def _distances(self, a: s.Function, b: s.Function) -> Iterator[tuple[s.Term, Step]]:
        for part in self.parts:
            match part:
                case s.DefinedTerm("TV" | "Mis", own=False) if part.spelling.lean and (
                    order := names(part)
                ) in ([a, b], [b, a]):
                    near = by(f"near_{part.name}", *order)
                    yield part, near if order == [a, b] else by("Near.symm", near)

    def _sets(self, *functions: s.Function) -> list[s.Set]:
        masses = (x for x in self.parts if isinstance(x, s.Mass) and x.function in functions and not x.free)
        return list(dict.fromkeys(x.members for x in masses))[:_MOST_SETS]

    @property
    def _has_sums(self) -> bool:
        """Other than those of a distance, or of a logarithm."""
        sums = (x for x in self.parts if isinstance(x, s.Aggregate))
        return any(not has_logarithms(x) and not isinstance(x.body, s.DefinedTerm) for x in sums)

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
            if self._has_sums:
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
                at_one = minus(s.Value(a, Y), s.Value(b, Y))
                gaps.append((at_one, by("pinsker_point", a, b, defined, Y)))
                whole = self.model.term(f"TV({a.name}, {b.name})")
                gaps.append((whole, by("pinsker", a, b, defined, by("near_TV", a, b))))
            means = (x.term for x in self.parts if isinstance(x, s.Expectation))
            is_averaged = any(atom in walk(x) for x in means)
            for gap, proof in gaps:
                law = Law(_PINSKER, at_most(s.Power(gap, 2), s.Binary("/", atom, number(2))), proof, True)
                yield from (law, self._of_means(law, gap, atom)) if is_averaged and not gap.free else (law,)

    def _of_means(self, law: Law, gap: s.Term, atom: s.Term) -> Law:
        bound = at_most(s.Power(s.Expectation(gap), 2), s.Binary("/", s.Expectation(atom), number(2)))
        chance, bounded = (
            Step(f"({self.model.lean.of(names(*self.parts)).prover.chance})"),
            Step("(by bounded)"),
        )
        proof = by("mean_square", chance, s.Surely(law.conclusion), bounded, bounded)
        return replace(law, conclusion=bound, proof=proof, lemma=law)

    def splits(self, exact: Sequence[Point]) -> Iterator[Point]:
        """Entropy by the sizes of a set and of its complement."""
        closed = [x for x in exact if not x.x.free and not is_constant(x.x)]
        for atom, (a,) in self._forms("entropy"):
            for members, (inner, outer) in product(self._sets(a)[:1], permutations(closed[:3], 2)):
                mass, others = s.Mass(a, members), s.SetOperation("\\", s.OMEGA, members)
                mean = plus(times(mass, inner.x), times(minus(s.ONE, mass), outer.x))
                sizes = at_most(s.Size(members), inner.e), at_most(s.Size(others), outer.e)
                proof = by("fano", a, members, inner.proof, outer.proof, *sizes)
                yield Point(minus(atom, mean), number(2), proof, "Fano's inequality")

    def supports(self) -> Iterator[Law]:
        """`KL` and `entropy` sum over `supp(p)`, and a claim may sum over the facts."""
        for part in self.parts:
            match part:
                case s.Comparison("!=", s.Value(f), s.ZERO) if f.distribution:
                    positive, nonzero = less(s.ZERO, s.Value(f, Y)), s.Comparison("!=", s.Value(f, Y), s.ZERO)
                    same = s.Connective("<->", positive, nonzero)
                    yield Law("the definition of the support", same, by("pos_iff", f, Y))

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
