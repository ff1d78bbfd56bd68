"""The Lean file that states a claim and proves it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pybridge.claims.assumptions import Assumption, in_order
from pybridge.claims.printing import to_text
from pybridge.claims.syntax import Formula
from pybridge.errors import BadInput
from pybridge.lean.header import Header
from pybridge.lean.statement import OPEN, ORDERED_FIELD, statement
from pybridge.prove.job import Draft

DEFAULT_NAME = "claim"
_PROVER = "Innovation.Prover"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_']{0,99}(\.[A-Za-z][A-Za-z0-9_']{0,99}){0,5}")


def _modules(draft: Draft) -> list[str]:
    return sorted({fact.module for fact in draft.facts if not fact.module.startswith(f"{_PROVER}.Facts.")})


@dataclass(frozen=True)
class Theorem:
    name: str
    claim: Formula
    assumptions: frozenset[Assumption]

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise BadInput(f"--name must be a Lean name such as my_corollary, not {self.name[:60]!r}")

    @property
    def heading(self) -> str:
        return f"theorem {self.name} {ORDERED_FIELD} :"

    def proved(self, draft: Draft) -> str:
        results = tuple(dict.fromkeys(fact.result for fact in draft.facts if fact.result))
        header = Header(
            "proved", self.name, to_text(self.claim), tuple(in_order(self.assumptions)), uses=results
        )
        notes = [
            "Written by `innovation prove`. Check it with `lake env lean` on this file.",
            *draft.argument,
        ]
        return f"{header.comment()}\n{self._file(_modules(draft), notes, draft.tactics)}"

    def name_alone(self, draft: Draft) -> str:
        """A file that Lean accepts unless the name is at fault."""
        imports = "".join(f"import {module}\n" for module in [_PROVER, *_modules(draft)])
        return f"{imports}{OPEN} {_PROVER}\ntheorem {self.name} : True := .intro\n"

    def unproved(self) -> str:
        """A file to start from, for a proof by hand."""
        header = Header("proved", self.name, to_text(self.claim), tuple(in_order(self.assumptions)))
        notes = [
            "Replace `sorry`; Innovation/Bounds and Innovation/Prover have the lemmas.",
            "Keep the first line, and `innovation cite` takes the finished file.",
        ]
        return f"{header.comment()}\n{self._file([], notes, ['sorry'])}"

    def _file(self, modules: Sequence[str], notes: Sequence[str], tactics: Sequence[str]) -> str:
        stated = statement(self.claim, self.assumptions)
        assumed = ", ".join(in_order(self.assumptions)) or "nothing"
        body = "\n".join(f"  {line}" for line in [stated.intro, *tactics])
        # Inside its own proof, a theorem's name would hide whatever else is called that.
        if re.search(rf"(?<![\w.']){re.escape(self.name.rpartition('.')[2])}(?![\w'])", stated.text + body):
            raise BadInput(f"the proof already uses the name {self.name}; choose another --name")
        # A claim may hold `/-`, which would open a block comment, so every comment is a line.
        return "\n".join(
            [
                *(f"import {module}" for module in [_PROVER, *modules]),
                "",
                *(f"-- {note}" for note in notes),
                "",
                f"{OPEN} {_PROVER}",
                "",
                f"-- Assuming {assumed}: {to_text(self.claim)}",
                self.heading,
                f"{stated.text} := by",
                body,
                "",
            ]
        )
