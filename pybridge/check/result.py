"""The outcome of `check`, as data, JSON, text and Markdown."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pybridge.claims_file import Entry
from pybridge.models.claim import Claim
from pybridge.prove.questions import AskedClaim
from pybridge.search.report import render_table
from pybridge.shown import Shown

_REASON_WIDTH = 60


@dataclass(frozen=True)
class Outcome(Shown):
    """How one claim ended. It prints as `prove` does."""

    question: AskedClaim
    report: Mapping[str, Any]
    """As from `prove --json`. After a crash, the verdict is `unknown` and `error` says why."""
    text: str
    reused: bool = False

    @property
    def entry(self) -> Entry:
        return self.question.entry

    @property
    def claim(self) -> Claim:
        return self.question.claim

    def after(self, earlier: Mapping[str, "Outcome"]) -> "Outcome":
        """If it is left open, with a word on each of its lemmas that is not proved."""
        lemmas = (earlier[each.name] for each in self.question.lemma.outline.lemmas)
        said = "; ".join(f"its lemma {x.name} is {x.verdict}" for x in lemmas if x.verdict != "proved")
        if not said or self.verdict != "unknown":
            return self
        reason = "; ".join(filter(None, [said, self.report.get("reason")]))
        return replace(self, report={**self.report, "reason": reason}, text=f"{self.text}\nNote: {said}.")

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def verdict(self) -> str:
        return str(self.report["verdict"])

    @property
    def certificate(self) -> Path | None:
        return Path(file) if (file := self.report["certificate"]) else None

    @property
    def ok(self) -> bool:
        expected = [self.entry.expect] if self.entry.expect else ["proved", "refuted"]
        is_checked = self.report["certified"] or self.verdict == "unknown"
        return self.verdict in expected and is_checked and "error" not in self.report

    @property
    def summary(self) -> str:
        """The verdict, and what was expected if that is another."""
        if "error" in self.report:
            return "FAILED"
        if not self.report["certified"] and self.verdict != "unknown":
            return f"{self.verdict}, NOT CERTIFIED"
        return self.verdict + ("" if self.ok else f", EXPECTED {self.entry.expect or 'proved or refuted'}")

    @property
    def conditions(self) -> list[str]:
        """All that qualifies the verdict, as `prove` gives it."""
        keys = {"provided": "provided that ", "defined": "assuming that ", "undefined": "not shown: "}
        listed = (opening + text for key, opening in keys.items() for text in self.report.get(key, ()))
        return [*self.report.get("qualifiers", ()), *listed]

    @property
    def evidence(self) -> str:
        if file := self.certificate:
            return os.path.relpath(file) if file.is_relative_to(Path.cwd()) else str(file)
        keys = ("error", "certificate_error", "reason")
        reason = " ".join(next((str(self.report[key]) for key in keys if key in self.report), "").split())
        return reason if len(reason) <= _REASON_WIDTH else f"{reason[: _REASON_WIDTH - 3]}..."

    def to_text(self) -> str:
        return self.text

    def to_markdown(self) -> str:
        from pybridge.typeset.notebook import verdict_markdown

        return verdict_markdown(self.text, self.claim)

    def to_json(self) -> dict[str, Any]:
        expected = {"expect": self.entry.expect, "ok": self.ok, "reused": self.reused}
        return {**self.report, "name": self.name, **expected}


@dataclass(frozen=True)
class CheckResult(Shown):
    claims: tuple[Outcome, ...]
    """In the file's order."""
    unfinished: tuple[str, ...] = ()
    """The names of those that Ctrl-C left open."""

    def __getitem__(self, name: str) -> Outcome:
        return {each.name: each for each in self.claims}[name]

    @property
    def ok(self) -> bool:
        return not self.unfinished and all(each.ok for each in self.claims)

    def to_json(self) -> dict[str, Any]:
        stopped = {"unfinished": list(self.unfinished)} if self.unfinished else {}
        return {"claims": [each.to_json() for each in self.claims], "ok": self.ok, **stopped}

    def to_text(self) -> str:
        rows = [(c.name, c.summary, "; ".join([c.evidence, *c.conditions])) for c in self.claims]
        return "\n".join(
            [*render_table([("claim", "verdict", "certificate"), *rows], indent=""), "", self._total()]
        )

    def to_markdown(self) -> str:
        from pybridge.typeset.markdown import escape, table
        from pybridge.typeset.wording import assumed, formula

        rows = [
            (
                f"`{c.name.replace('`', ' ')}`",
                f"${formula(c.claim)}$",
                assumed(c.claim),
                escape("; ".join([c.summary, *c.conditions])),
            )
            for c in self.claims
        ]
        return f"{table((('name', 'claim', 'assuming', 'verdict'), *rows))}\n\n{escape(self._total())}"

    def _total(self) -> str:
        verdicts = Counter("failed" if "error" in each.report else each.verdict for each in self.claims)
        parts = [
            ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()) or "Nothing is settled"
        ]
        if reused := sum(each.reused for each in self.claims):
            parts[0] += f" ({reused} unchanged since Lean checked them)"
        if wrong := [each.name for each in self.claims if not each.ok]:
            parts.append(f"Not as expected: {', '.join(wrong)}; --verbose says more")
        if self.unfinished:
            parts.append(f"Stopped with {len(self.unfinished)} left; a rerun keeps what is done")
        return ". ".join(parts if len(parts) > 1 else [*parts, "All are as expected"]) + "."
