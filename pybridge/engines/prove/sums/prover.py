"""The whole search, in rounds: each admits more kinds of lemma, and has a larger budget."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from pybridge.engines.prove.context import Context
from pybridge.engines.prove.sums.atoms import Atoms
from pybridge.engines.prove.sums.bounds import bound_risks
from pybridge.engines.prove.sums.clauses import Provenance, Rank
from pybridge.engines.prove.sums.decisions import Depth
from pybridge.engines.prove.sums.decomposition import general
from pybridge.engines.prove.sums.scope import Branch
from pybridge.engines.prove.sums.search import Effort
from pybridge.engines.prove.sums.sources import ABOUT_CLAIMS, Kind, Offer
from pybridge.engines.prove.sums.strategy import Prover
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, corpus_averages, depends_on_world
from pybridge.proof import lowering as trees
from pybridge.proof import tree as t
from pybridge.proof.tree import Fact
from pybridge.solver.linear import Simplex

_SMALL, _MEDIUM, _LARGE = (600, 300, 100), (1500, 600, 200), (3000, 1000, 300)
#: The lemmas to admit; and the most columns for the claim, for a cell of worlds, and for one of statements.
#: The first round has no registered lemma but those that the user names.
_ROUNDS = (
    (Kind.PLAIN, _SMALL),
    (Kind.PLAIN, _SMALL),
    (Kind.WITNESSES, _SMALL),
    (Kind.MAXIMA, _SMALL),
    (Kind.SPLITS, _SMALL),
    (Kind.MATCHED, _SMALL),
    (Kind.SPLITS | Kind.CASES, _MEDIUM),
    (Kind.WITNESSES | Kind.PRODUCTS, _MEDIUM),
    (~(Kind.MAXIMA | Kind.MATCHED), _LARGE),
)
_SAMPLE_SIZES = (5, 3, 4, 7)


class SumsSearch:
    """For one goal. The quantities that are named in `whole` are unknowns to it."""

    def __init__(self, context: Context, whole: frozenset[str], effort: Effort) -> None:
        self.context, self.atoms = context, Atoms()
        primitives = context.claim.model.signature.primitives
        self.lowered = partial(trees.lowered, primitives=primitives, whole=whole)
        simplex = Simplex(max(0, effort.deadline - time.monotonic()))
        self.prover = Prover(Kind.PLAIN, _SMALL, simplex, effort, context.samples)

    def bounds(self, formulas: Sequence[s.Formula]) -> dict[s.Term, Fact]:
        """The parts of the means in these formulas that might have been unbounded, and are not."""
        scope = Branch(self.atoms, named=list(self.context.named))
        for each in self.context.hypotheses:
            if not (isinstance(each.formula, s.Surely) or trees.has_mean(each.formula)):
                scope.assume(self._restated(each), Provenance(background=True))
        return dict(bound_risks(self.prover, scope, [*map(self.lowered, formulas)]))

    def rounds(
        self,
        goal: s.Formula,
        hinted: Sequence[Offer],
        matched: Callable[[int], Iterable[Offer]],
        is_bare: bool,
    ) -> Iterator[Fact | None]:
        """The outcome of each: perhaps the goal, as it is asserted. `matched` has the lemmas of an effort."""
        prover, low, steps = self.prover, self.lowered(goal), self.context.steps
        own = [x for x in (*self.context.own, *steps) if not corpus_averages(x.formula)]
        prover.budgets, prover.is_bare = [], is_bare
        known = [(self._restated(x), _origin(x, x in steps)) for x in (*self.context.background, *own)]

        def restated(offers: Iterable[Offer]) -> list[Offer]:
            return [
                Offer(self._restated(x.fact), x.kind) for x in offers if not corpus_averages(x.fact.formula)
            ]

        formulas = [low, *(x.formula for x, _ in known[len(self.context.background) :])]
        sourced = (x for source in ABOUT_CLAIMS for x in source(formulas))
        offers = [*restated(hinted), *(x for x in sourced if not (is_bare and x.kind))]
        # A claim about one world is first tried there, where no mean has to be taken apart.
        ways = [True] * (self.context.is_local or depends_on_world(low) or not trees.has_mean(low))
        ways += [False] * (not self.context.is_local and any(map(trees.has_mean, formulas)))
        early = (Kind.PLAIN, Kind.MATCHED) if trees.has_laws(low) else ()
        for index, (kinds, budgets) in enumerate(sorted(_ROUNDS, key=lambda x: x[0] not in early)):
            more = restated(matched(1)) if Kind.MATCHED in kinds else []
            offers += (laws := restated(matched(0)) if index == 1 else [])
            if [*budgets] == [*prover.budgets] and not (
                more or laws or kinds & (prover.offered | Kind.PRODUCTS)
            ):
                continue
            prover.kinds, prover.budgets = kinds, budgets
            prover.sample_sizes = _SAMPLE_SIZES[: 1 if budgets == _SMALL else None]
            proofs = (
                self._try(low, self._scope(known, fixed_world), [*offers, *more]) for fixed_world in ways
            )
            found = next(filter(None, proofs), None)
            yield found and t.restated(found, goal if found.is_local else asserted(goal))

    def _restated(self, fact: Fact) -> Fact:
        """In the world at hand, and lowered."""
        return t.in_world(t.restated(fact, self.lowered(fact.formula)))

    def _scope(self, known: Sequence[tuple[Fact, Provenance]], fixed_world: bool) -> Branch:
        bounded = {self.atoms.number(general(x)): fact for x, fact in self.context.bounded.items()}
        scope = Branch(self.atoms, fixed_world, list(self.context.named), bounded)
        for each in known:
            scope.assume(*each)
        if fixed_world:
            scope.forget_means(but_closed=True)
        return scope

    def _try(self, goal: s.Formula, scope: Branch, offers: Sequence[Offer]) -> Fact | None:
        is_averaged = depends_on_world(goal) and not scope.fixed_world
        rest, premises = trees.equal(s.Probability(goal), s.ONE) if is_averaged else goal, []
        while isinstance(rest, s.Connective) and rest.operator == "->":
            premises.append(t.suppose(rest.left))
            scope.assume(premises[-1], Provenance(rank=Rank.PREMISE))
            rest = rest.right
        scope.assume(denial := t.suppose(s.Not(rest), is_denial=True), Provenance(rank=Rank.GOAL))
        if self.prover.is_hopeless(scope):
            return None
        for offer in offers:
            self.prover.cite(scope, offer)
        if not (absurd := self.prover.refute(scope, Depth.CLAIM)):
            return None
        proof = t.generalised(t.by_contradiction(rest, denial, absurd), *premises)
        if is_averaged:
            return Fact(s.Surely(goal), t.Rule("Chance.surely_of_Pr", [t.CHANCE, proof]))
        return t.in_every_world(proof)


def _origin(fact: Fact, is_step: bool) -> Provenance:
    if isinstance(fact.reason, t.Supposed):
        return Provenance(rank=Rank.PREMISE)
    is_assumed = bool(t.assumptions_of(fact))
    return Provenance(background=not (is_assumed or is_step), is_assumed=is_assumed)
