"""A proof of a claim, from proofs of its obligations and a proof that may assume them."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pybridge.engines.obligations import show_obligations
from pybridge.engines.problem import UNDEFINED
from pybridge.engines.proof import Failure, Goal, Proof
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, depends_on_world, premises
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer
from pybridge.lean.statement import statement_of
from pybridge.lean.theorem import OWN
from pybridge.models.bounded_bodies import with_bounded_bodies
from pybridge.models.claim import Claim

#: The most that one try at an obligation may take, in seconds and as a share of what is left.
_SECONDS, _SHARE = 2.0, 1 / 3

_Prover = Callable[[Goal, float], Proof | Failure]


def find_proof(prover: _Prover, goal: Goal, seconds: float) -> Proof | Failure:
    """`prover` takes claims whose side conditions are written out."""
    deadline, claim, timed_out = time.monotonic() + seconds, goal.claim, list[bool]()

    def show(obligation: Claim) -> Proof | None:
        found = prover(replace(goal, claim=obligation), min(_SECONDS, (deadline - time.monotonic()) * _SHARE))
        timed_out.append(isinstance(found, Failure) and found.timed_out and seconds * _SHARE < _SECONDS)
        return found if isinstance(found, Proof) else None

    shown = show_obligations(claim, show)
    if shown.undefined:
        return Failure(UNDEFINED, cut_short=any(timed_out), undefined=tuple(shown.undefined))
    inner = with_bounded_bodies(claim.as_stated, claim)
    inner = replace(inner, written_out=(*inner.provisos, *(asserted(x.formula) for x, _ in shown.evidence)))
    found = prover(replace(goal, claim=inner), deadline - time.monotonic())
    if isinstance(found, Failure):
        return found
    found = replace(
        found, unused=tuple(x for x in found.unused if all(x in y.unused for _, y in shown.evidence))
    )
    return _joined(goal, inner, found, shown.evidence) if shown.evidence else found


def _joined(goal: Goal, inner: Claim, found: Proof, lemmas: Sequence[tuple[Claim, Proof]]) -> Proof:
    """Each obligation is a theorem of its own, which the claim's proof then applies."""
    every = [*(proof for _, proof in lemmas), found]
    added = tuple(dict.fromkeys(name for each in every for name in each.conditions))
    outer = statement_of(goal.claim.assuming(*added), goal.sizes)
    main = statement_of(inner.assuming(*found.conditions), goal.sizes)
    printer, proofs = Printer.of(inner.model, inner.names), {text: x for x, text in outer.hypotheses.items()}
    lines, before = [outer.intro], []
    for index, (premise, refuted) in enumerate(_steady_premises(inner), 1):
        proofs[printer.hypothesis(premise)] = name = f"reached₀{index}"
        lines += [
            f"refine (Classical.em ({printer.text(premise)})).elim (fun {name} => ?_) fun not₀ => {refuted}"
        ]
    for index, (lemma, proof) in enumerate(lemmas, 1):
        stated, name = statement_of(lemma.assuming(*proof.conditions), goal.sizes), f"{OWN}_defined{index}"
        before += [
            f"-- Every term is defined where it is reached: {to_text(lemma.formula)}",
            f"theorem {name} {stated.field_binders} :\n{stated.text} := by",
            *(f"  {line}" for line in proof.tactics),
            "",
        ]
        proofs[printer.hypothesis(asserted(lemma.formula))] = (
            f"({' '.join([name, 'R', *stated.arguments(proofs)])})"
        )
    lines.append(" ".join(["exact whereDefined", *main.arguments(proofs)]))
    said = "; ".join(to_text(lemma.formula) for lemma, _ in lemmas)
    return replace(
        found,
        imports=tuple(
            dict.fromkeys((*(x for each in every for x in each.imports), "Innovation.Prover.Sums"))
        ),
        before=tuple(before),
        tactics=(
            "suffices whereDefined :",
            *f"{main.text} by".splitlines(),
            *(f"  {x}" for x in lines),
            *found.tactics,
        ),
        argument=(
            f"Each term is defined where it is reached, as the hypotheses give {said}.",
            *found.argument,
        ),
        uses=tuple(dict.fromkeys(x for each in every for x in each.uses)),
        conditions=added,
    )


def _steady_premises(claim: Claim) -> Iterator[tuple[s.Formula, str]]:
    """Each premise that is free of the world, with a proof of the claim from `not₀`, which denies it."""
    sides, rest = [], claim.formula
    while premises(rest):
        assert isinstance(rest, s.Connective)
        sides.append(rest.left)
        rest = rest.right
    names = [f"premise₀{index}" for index in range(len(sides))]
    opening = f"({claim.lean.prover.chance}).always fun _" if depends_on_world(claim.formula) else "fun"
    for name, side in zip(names, sides, strict=True):
        for part, proof in _projections(side, name):
            if not depends_on_world(part):
                yield part, f"{opening} {' '.join(names)} => (not₀ {proof}).elim"


def _projections(formula: s.Formula, proof: str) -> Iterator[tuple[s.Formula, str]]:
    if isinstance(formula, s.Connective) and formula.operator == "and":
        yield from (*_projections(formula.left, f"{proof}.1"), *_projections(formula.right, f"{proof}.2"))
    else:
        yield formula, proof
