"""Hands the provers a claim with its laws, and turns their script into one for the claim as it was typed."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from pybridge.engines.elementary.hiding import Hiding
from pybridge.engines.elementary.law import Instance
from pybridge.engines.elementary.selection import rounds
from pybridge.engines.proof import OUT_OF_TIME, Failure, Goal, Proof
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, premises, walk_unfolded
from pybridge.language.definedness import conditions
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Claim
from pybridge.models.model import ARCHIMEDEAN, Assumption

_MODULES = ("Innovation.Prover", "Innovation.Prover.Logs", "Innovation.Prover.Sums")
_MOST_LAWS = 80


class _Reduction:
    def __init__(self, goal: Goal, opened: bool) -> None:
        self.goal, claim = goal, goal.claim
        self.outer, self.printer = statement_of(claim, goal.sizes), Printer.of(claim.model, claim.names)
        self.hide = hide = Hiding(self.printer, opened)
        self.typed = [claim.formula, *(x.formula for x in claim.assumptions if x.own and x.formula)]
        #: The labels of the inner claim would clash with these, so each gets a prime.
        self.known = {hide(x): f"{label}'" for label, x in self.outer.formulas.items()}
        wholes = {x for each in self.typed for x in walk_unfolded(each) if hide.is_whole(x)}
        self.has_wholes = bool(wholes)
        inside = {asserted(each.formula) for whole in wholes for each in conditions(whole)}
        self.claim = replace(
            claim,
            formula=hide(claim.formula),
            assumptions=tuple(replace(x, formula=x.formula and hide(x.formula)) for x in claim.assumptions),
            written_out=tuple(hide(x) for x in claim.provisos if x not in inside),
        )

    def offers(self) -> Iterator[list[Instance]]:
        standing = [x.formula for x in self.goal.claim.standing if x.formula]
        offered: dict[s.Formula, Instance] = {}
        signs = self.claim.signs.given(*premises(self.claim.formula))
        for index, laws in enumerate(
            rounds(self.hide, [*map(self.hide, self.typed)], [*standing, *self.known], signs)
        ):
            instances = (Instance(law, self.known) for law in laws)
            new = {x.formula: x for x in instances if not x.is_idle and x.formula not in offered}
            if (new or not index) and len(offered) < _MOST_LAWS:
                offered |= new
                yield list(offered.values())[:_MOST_LAWS]

    def inner(self, laws: Sequence[Instance]) -> Claim:
        more = (Assumption(x.law.reason, None, own=True, formula=x.formula) for x in laws)
        return replace(self.claim, assumptions=(*self.claim.assumptions, *more))

    def restored(self, found: Proof, laws: Sequence[Instance]) -> Proof:
        inner, outer = statement_of(self.inner(laws), self.goal.sizes), self.outer
        labels = list(inner.assumed)[len(self.claim.assumptions) :]
        needed = set(re.findall(r"[\w']+", "\n".join(found.tactics[1:])))
        used: Mapping[str, Instance] = {x: law for x, law in zip(labels, laws, strict=True) if x in needed}
        proofs = {x: self.known[formula] for x, formula in inner.formulas.items() if x in needed - {*labels}}
        proofs |= {label: each.proof(self.printer) for label, each in used.items()}
        primed = {f"{x}'" if x in outer.formulas else x: text for x, text in outer.hypotheses.items()}
        told = " ".join(found.argument)
        steps = (
            f"By {x.law.reason}, {to_text(x.formula)}." for x in used.values() if x.law.reason not in told
        )
        needs_archimedes = any(x.law.archimedean for x in used.values())
        return replace(
            found,
            imports=tuple(sorted({*_MODULES, *found.imports})),
            tactics=(
                replace(outer, hypotheses=primed).intro,
                *(f"have {label} : {inner.hypotheses[label]} := {proof}" for label, proof in proofs.items()),
                f"show {inner.conclusion}",
                *found.tactics[1:],
            ),
            argument=(*steps, *found.argument),
            unused=tuple(x for x in found.unused if x in outer.assumed.values() and x != ARCHIMEDEAN.name),
            conditions=(*found.conditions, *[ARCHIMEDEAN.name] * needs_archimedes),
        )


def find_proof(
    provers: Callable[[Goal, float], Proof | Failure], goal: Goal, seconds: float
) -> Proof | Failure:
    """First a quick look at each set of laws, and then a full one."""
    deadline, reductions = time.monotonic() + seconds, [_Reduction(goal, opened=False)]
    if reductions[0].has_wholes and not goal.quick:
        reductions.append(_Reduction(goal, opened=True))
    tries = [(each, laws) for each in reductions for laws in each.offers()]
    turns = [(True, *tries[0])] if goal.quick else [(quick, *x) for quick in (True, False) for x in tries]
    failures = []
    for index, (quick, reduction, laws) in enumerate(turns):
        start = time.monotonic()
        share = (deadline - start) / min(len(turns) - index, 3)
        found = provers(replace(goal, claim=reduction.inner(laws), quick=quick), share)
        if isinstance(found, Proof):
            return reduction.restored(found, laws)
        failures.append(Failure(OUT_OF_TIME) if time.monotonic() - start > share else found)
    return Failure(OUT_OF_TIME) if any(x.timed_out for x in failures) else failures[len(turns) // 2]
