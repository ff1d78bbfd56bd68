"""The entry point: from a claim to a proof, or to the step that is missing."""

import re
import time
from collections.abc import Iterator
from functools import partial

from pybridge.engines.catalogued import narration, script, steps, strategy
from pybridge.engines.catalogued.diagnosis import missing_step, nearest_bounds
from pybridge.engines.catalogued.facts import Cited, facts_of, in_summaries
from pybridge.engines.inequality.engine import OutOfTime, Stuck
from pybridge.engines.inequality.proof import in_order
from pybridge.engines.proof import Failure, Goal, Proof
from pybridge.engines.registered import FACTS
from pybridge.language.analysis import asserted
from pybridge.language.syntax import Formula, Surely
from pybridge.lean.printing import Printer
from pybridge.lean.statement import Statement, statement_of
from pybridge.lean.theorem import PROVER
from pybridge.solver.polynomial import TooLarge


def find_proof(goal: Goal, seconds: float) -> Proof | Failure | None:
    claim, formula = goal.claim, in_summaries(goal.claim.formula)
    if not formula or claim.random:
        return None
    stated = statement_of(claim, goal.sizes)
    knowledge = strategy.Knowledge.of(stated, facts_of(goal.facts))
    narrator = narration.Narrator(formula, goal.titles)
    if "possible" not in stated.hypotheses:
        return None
    try:
        proof = strategy.find_proof(formula, knowledge, time.monotonic() + seconds, goal.quick)
    except Stuck as stuck:
        return Failure(
            missing_step(formula, stuck), tuple(narrator.established(nearest_bounds(formula, stuck)))
        )
    except (OutOfTime, TooLarge) as error:
        return Failure(str(error))
    cited = dict.fromkeys(x.reason.fact for x in in_order(proof.needs) if isinstance(x.reason, Cited))
    printer = Printer.of(claim.model, claim.names)
    tactics = script.tactics(proof, [*stated.variables, *stated.hypotheses], printer)
    mentioned = set(re.findall(r"\w+", " ".join(tactics)))
    return Proof(
        imports=(PROVER, *sorted({x.module for x in cited if not x.module.startswith(FACTS)})),
        tactics=(stated.intro, *_restated(stated, formula, printer, mentioned), *tactics),
        argument=narrator.narrate(proof),
        uses=tuple(dict.fromkeys(fact.result for fact in cited if fact.result)),
        unused=tuple(text for label, text in stated.assumed.items() if label not in mentioned),
        lemmas=tuple(fact.lean for fact in cited),
        confirm=partial(_confirmed, proof),
    )


def _restated(stated: Statement, formula: Formula, printer: Printer, used: set[str]) -> Iterator[str]:
    """To Lean's algebra, `abs` and its body are two unknowns."""
    for label, each in stated.formulas.items():
        plain = in_summaries(each.event if isinstance(each, Surely) else each)
        if plain and label in used and (text := printer.text(asserted(plain))) != printer.text(each):
            yield f"replace {label} : {text} := {label}"
    if (text := printer.text(asserted(formula))) != stated.conclusion:
        yield f"show {text}"


def _confirmed(proof: steps.Proof) -> int:
    from pybridge.engines.inequality.confirm import confirmed

    identities = list(steps.contradictions(proof))
    return len(identities) if confirmed(identities) else 0
