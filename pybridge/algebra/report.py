"""Runs the checks, topic by topic."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

from pybridge.algebra import first_paper as first
from pybridge.algebra import second_paper as second
from pybridge.algebra.steps import AlgebraStep, Confirmation, Implication
from pybridge.digits import any_length
from pybridge.lean.current import current
from pybridge.shown import Shown

_LABELS = {True: "ok", False: "REJECTED", None: "unknown"}


@dataclass(frozen=True)
class AlgebraReport(Shown):
    topics: dict[str, list[Confirmation]]

    @property
    def steps(self) -> list[Confirmation]:
        return [step for steps in self.topics.values() for step in steps]

    @property
    def ok(self) -> bool:
        return all(step.holds for step in self.steps)

    @property
    def exit_code(self) -> int:
        """1 if a step is rejected; else 3 if one is left open."""
        outcomes = {step.holds for step in self.steps}
        return 1 if False in outcomes else 3 if None in outcomes else 0

    def to_json(self) -> dict[str, Any]:
        steps = [{"topic": topic, **asdict(step)} for topic, steps in self.topics.items() for step in steps]
        return {"ok": self.ok, "steps": steps}

    def to_text(self, verbose: bool = False) -> str:
        lines = []
        for topic, steps in self.topics.items():
            lines.append(topic)
            for step in steps:
                lines.append(f"  {_LABELS[step.holds]}  {step.title}: {step.statement}")
                if verbose or not step.holds:
                    lines += [f"        given {'; '.join(step.given)}"] * bool(step.given)
                    lines.append(f"        {step.evidence}")
            lines.append("")
        return "\n".join(
            [*lines, f"{sum(bool(step.holds) for step in self.steps)} of {len(self.steps)} steps confirmed."]
        )


def topics() -> dict[str, Iterable[AlgebraStep | Implication]]:
    catalogue = current()
    return {
        "Corollary 4.4": chain(
            first.markov_corollary(), first.from_catalogue(catalogue, "4.4", "4.1", "4.3")
        ),
        "Corollary 4.4 under r-Regular Facts": chain(
            first.markov_corollary(relaxed=True), first.from_catalogue(catalogue, "4.4-r", "A.2", "4.3")
        ),
        "Corollary 4.5": chain(
            first.high_confidence_corollary(), first.from_catalogue(catalogue, "4.5", "4.2", "4.3")
        ),
        "Corollary 4.5 under r-Regular Facts": chain(
            first.high_confidence_corollary(relaxed=True),
            first.from_catalogue(catalogue, "4.5-r", "A.3", "4.3"),
        ),
        "The choice of t in Theorem 4.1, with alpha = Pr[g(H) >= t*g(U)]": first.choice_of_t(),
        "The choice of t in Theorem A.2": first.choice_of_t(relaxed=True),
        "s-sparsity, with es = e^s, facts = |F| and bound = K": first.sparsity_conversion(),
        "Where the bounds turn vacuous": first.thresholds(),
        "Each sharper bound implies its printed form": first.sharper_bounds(catalogue),
        "The constants of Kalai, Nachum, Vempala and Zhang": second.printed_constants(),
        "The constants of their theorems' sharper forms": second.sharper_constants(),
    }


@any_length()
def algebra(step: str | None = None, on_step: Callable[[str], None] | None = None) -> AlgebraReport:
    """Check the papers' algebra; or else one `step` of your own, written `assumptions -> conclusion`."""
    checked: dict[str, list[Confirmation]] = {}
    for topic, steps in (
        topics() if step is None else {"Your step": [AlgebraStep("As given", step)]}
    ).items():
        if on_step:
            on_step(topic)
        checked[topic] = [one.check() for one in steps]
    return AlgebraReport(checked)
