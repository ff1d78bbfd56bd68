"""Facts made to order: how often the unseen facts can hold more than a share of g(U).

They are the families of Thresholds.lean and Symmetric.lean, in Innovation/Prover/Facts.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import ceil, comb

from pybridge.engines.prove.arithmetic.engine import Engine
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.arithmetic.models import Oracle, Point
from pybridge.engines.prove.arithmetic.scope import Scope
from pybridge.engines.prove.ranked.programs import Program
from pybridge.engines.prove.ranked.tree import NoTree, find_tree
from pybridge.engines.summaries import Summary
from pybridge.language.syntax import ZERO, Comparison
from pybridge.lean.theorem import PROVER
from pybridge.models.corpus import CORPUS
from pybridge.proof.outline import Hint
from pybridge.proof.tree import Fact, Reason, Reference, Rule, suppose
from pybridge.solver.bisection import simple_middle, simplest_between

_MOST_FACTS = 30
_MOST_SETS = 1200
#: Shares are told apart to this precision.
_GRAIN = Fraction(1, 2**12)


@dataclass(frozen=True)
class Thresholds:
    """`sizes` holds what is known outside any world, and all of that holds at `point`.

    `hypotheses` are those of the library, by their labels.
    """

    engine: Engine
    hypotheses: Mapping[str, Reason]
    sizes: Scope
    point: Point

    def facts(self, rare: Sequence[Fact], chance: Fraction) -> Iterator[Fact]:
        """Those by which the worlds where `rare` holds have less than this probability. Cheapest first."""
        if "sparse" not in self.hypotheses or self.hypotheses.keys().isdisjoint(
            {"regularFacts", "rRegularFacts"}
        ):
            return
        values = self.point.values
        room, unseen = values[Summary.SPARSITY] - values[Summary.SEEN], values[Summary.UNSEEN]
        is_few = not self._allows(self.sizes, f"K - |O| > {_MOST_FACTS}")
        if room <= 0 or not (is_few or "symmetric" in self.hypotheses) or not (share := self._share(rare)):
            return
        if "symmetric" in self.hypotheses:
            yield self._of_symmetric(ceil(1 / share) - 1)
        if not is_few:
            return
        k, r = ceil(room), Fraction(1) if self._is_regular else values[Summary.R]
        ratio, head = chance * unseen / (r * room), ceil(k / share) - 1
        if k <= 2 and Fraction(head, k) < ratio:
            yield self._rounded(k, share, head)
        # An optimal cover has at most `head` statements, and the worst case needs k more.
        listed = Program(k, share, int(unseen), r)
        is_listed = unseen.denominator == 1 and unseen < head + k and _count(k, int(unseen)) <= _MOST_SETS
        is_listed = is_listed and (self._is_regular or not self._allows(self.sizes, f"r > {r}"))
        if k > 2 and (not is_listed or self._allows(self.sizes, f"|U| >= {head + k}")):
            head = next(n for n in count() if n == head or _count(k, n + 1) > _MOST_SETS)
            with suppress(NoTree):
                question = Program(k, share, head)
                yield self._ranked(question, *find_tree(question, ratio, self.engine.deadline))
        if is_listed:
            with suppress(NoTree):
                yield self._listed(listed, r, *find_tree(listed, chance, self.engine.deadline))

    @property
    def _is_regular(self) -> bool:
        return "regularFacts" in self.hypotheses

    def _allows(self, scope: Scope, text: str) -> bool:
        more = suppose(CORPUS.formula(text))
        return Oracle(scope.clearing).solve([*scope.hypotheses, more], self.engine.seconds) is not False

    def _share(self, rare: Sequence[Fact]) -> Fraction | None:
        """About the largest share of g(U) that the unseen facts of such a world must exceed."""
        world = self.engine.with_signs(self.sizes.assume(rare, self.engine.relevant))
        # Only a guess rests on this: a denominator of unknown sign is most likely positive.
        while divisors := world.unsigned():
            world = world.with_sign(divisors[0], suppose(Comparison(">", divisors[0], ZERO)))

        def is_exceeded(share: Fraction) -> bool:
            return not self._allows(world, _light(share))

        low, high = _GRAIN, Fraction(1)
        if not is_exceeded(low) or is_exceeded(high):
            return None
        low = high - _GRAIN if is_exceeded(high - _GRAIN) else low
        while high - low > _GRAIN:
            # A claim's own share is mostly a simple fraction, and then a test beside it ends the bisection.
            middle = simple_middle(low, high)
            for each in (x for x in (middle, middle - _GRAIN, middle + _GRAIN) if low < x < high):
                low, high = (each, high) if is_exceeded(each) else (low, each)
        # If they can just reach it, a little less has the same bound, which is a step function of the share.
        share = simplest_between(low, high)
        return share if is_exceeded(share) else simplest_between(max(low - _GRAIN, low / 2), low)

    def _rounded(self, k: int, share: Fraction, most: int) -> Fact:
        arguments = (self._unpredictable, "sparse", k, *share.as_integer_ratio(), most)
        claim = _claim(share, most, k, f"K - |O| <= {k}", f"*{self._chance}")
        return self._fact("worst_case_share", claim, arguments, result="worst-case")

    def _ranked(self, question: Program, tree: Sequence[str], bound: Fraction) -> Fact:
        k, share, (a, b) = question.k, question.share, bound.as_integer_ratio()
        arguments = (
            self._unpredictable,
            "sparse",
            k,
            *share.as_integer_ratio(),
            a,
            b,
            "\n".join(["", *tree]),
        )
        claim = _claim(share, a, b, f"K - |O| <= {k}", f"*{self._chance}")
        return self._fact("ranked_cases", claim, arguments, title=_title(tree, "the heaviest"))

    def _listed(self, question: Program, r: Fraction, tree: Sequence[str], bound: Fraction) -> Fact:
        k, share, u, (a, b) = question.k, question.share, question.head, bound.as_integer_ratio()
        regular, factor = (
            (self._rule("RegularFactsAt.rRegular", "regularFacts", "possible"), 1)
            if self._is_regular
            else ("rRegularFacts", "r")
        )
        numbers = (k, *share.as_integer_ratio(), u, *r.as_integer_ratio(), a, b)
        premise = f"K - |O| <= {k} -> |U| = {u} -> {r.denominator}*{factor} <= {r.numerator}"
        arguments = ("possible", regular, "sparse", *numbers, "\n".join(["", *tree]))
        title = _title(tree, f"the {u}")
        return self._fact("listed_cases", _claim(share, a, b, premise), arguments, title=title)

    @property
    def _unpredictable(self) -> Rule:
        if self._is_regular:
            return self._rule("RegularFactsAt.unpredictable", "regularFacts", "sparse", "possible")
        return self._rule("RRegularFactsAt.unpredictable", "rRegularFacts", "r_ge", "sparse", "possible")

    @property
    def _chance(self) -> str:
        return "((K - |O|)/|U|)" if self._is_regular else "(r*(K - |O|)/|U|)"

    def _of_symmetric(self, s: int) -> Fact:
        bound = f"Pr[({s} + 1)*(g(U) - g(H)) <= g(U)] >= 1 - {s}*((K - |O|)/|U|)"
        claim, title = f"({s} + 1)*(K - |O|) <= |U| -> {bound}", "Katona's cycle argument"
        return self._fact("share_of_symmetric", claim, ("possible", "sparse", "symmetric", s), title=title)

    def _rule(self, name: str, *arguments: Reason | str | int, source: Reference | None = None) -> Rule:
        return Rule(
            name, [self.hypotheses.get(x, x) if isinstance(x, str) else x for x in arguments], source=source
        )

    def _fact(
        self,
        name: str,
        claim: str,
        arguments: Sequence[Reason | str | int],
        result: str = "",
        title: str = "",
    ) -> Fact:
        source = Reference(title, Hint(result) if result else None, f"{PROVER}.Facts.Thresholds")
        return Fact(
            algebraic(CORPUS.formula(claim)), self._rule(f"{PROVER}.{name}", *arguments, source=source), True
        )


def _count(k: int, head: int) -> int:
    return sum(comb(head, size) for size in range(k + 1))


def _light(share: Fraction) -> str:
    return f"g(U) - g(H) <= ({share})*g(U)"


def _claim(share: Fraction, a: int, b: int, premise: str, factor: str = "") -> str:
    numbers = f"{share.denominator}*({share}) = {share.numerator} -> {b}*({Fraction(a, b)}) = {a}"
    return f"{numbers} -> {premise} -> Pr[{_light(share)}] >= 1 - ({Fraction(a, b)}){factor}"


def _title(tree: Sequence[str], which: str) -> str:
    return f"a split into {len(tree)} cases on the weights of {which} unseen statements"
