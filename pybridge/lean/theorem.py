"""The Lean file that states a claim and proves it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pybridge.errors import BadInput
from pybridge.language.analysis import premises
from pybridge.language.printing import to_text
from pybridge.lean.header import header_line
from pybridge.lean.statement import OPEN, statement_of
from pybridge.models.claim import Claim

DEFAULT_NAME = "claim"
#: In a script, this stands for the name of the theorem that it proves.
OWN = "‹theorem›"
PROVER = "Innovation.Prover"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_']{0,99}(\.[A-Za-z][A-Za-z0-9_']{0,99}){0,5}")


@dataclass(frozen=True)
class Theorem:
    name: str
    claim: Claim
    sizes: Mapping[str, int] = field(default_factory=dict)
    """Those that are fixed, by the symbols of their axes."""

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise BadInput(f"--name must be a Lean name such as my_corollary, not {self.name[:60]!r}")

    @property
    def only(self) -> str:
        """The sizes to which it is confined, if any."""
        fixed = ", ".join(f"{symbol} = {size}" for symbol, size in self.sizes.items())
        return fixed and f"at {fixed} only"

    @property
    def may_be_vacuous(self) -> bool:
        """Whether it has hypotheses besides the model's own. Of an old certificate this is not asked."""
        claim = self.claim
        own = premises(claim.formula) or claim.unsaid or any(each.own for each in claim.assumptions)
        return bool(own or self.sizes) and claim.written_out is None

    def proved(
        self,
        imports: Sequence[str],
        tactics: Sequence[str],
        notes: Sequence[str],
        uses: Sequence[str],
        before: Sequence[str] = (),
        **recorded: object,
    ) -> str:
        """`recorded` has further keys of the header."""
        header = header_line("proved", self.name, self.claim, sizes=self.sizes, uses=uses, **recorded)
        notes = ["Written by `innovation prove`. Check it with `lake env lean` on this file.", *notes]
        return f"{header}\n{self._file(imports, notes, tactics, before)}".replace(OWN, self.name)

    def name_alone(self, imports: Sequence[str]) -> str:
        """A file that Lean accepts unless the name is at fault."""
        lines = "".join(f"import {module}\n" for module in imports)
        return f"{lines}{OPEN} {PROVER}\ntheorem {self.name} : True := .intro\n"

    def unproved(self) -> str:
        """A file to start from, for a proof by hand."""
        notes = [
            "Replace `sorry`; Innovation/Bounds and Innovation/Prover have the lemmas.",
            "Keep the first line, and `innovation cite --run-lean` takes the finished file.",
        ]
        body = self._file([PROVER], notes, [statement_of(self.claim, self.sizes).intro, "sorry"])
        return f"{header_line('proved', self.name, self.claim, sizes=self.sizes)}\n{body}"

    def _file(
        self, imports: Sequence[str], notes: Sequence[str], tactics: Sequence[str], before: Sequence[str] = ()
    ) -> str:
        stated = statement_of(self.claim, self.sizes)
        sizes = (f"{symbol} = {size}" for symbol, size in self.sizes.items())
        assumed = (
            "; ".join([*stated.assumed.values(), *map(to_text, self.claim.provisos), *sizes]) or "nothing"
        )
        body = "\n".join(f"  {line}" for line in tactics)
        # Inside its own proof, a theorem's name would hide whatever else is called that.
        if re.search(rf"(?<![\w.']){re.escape(self.name.rpartition('.')[2])}(?![\w'])", stated.text + body):
            raise BadInput(f"the proof already uses the name {self.name}; choose another --name")
        # A claim may hold `/-`, which would open a block comment, so every comment is a line.
        return "\n".join(
            [
                *(f"import {module}" for module in dict.fromkeys([*imports, *stated.imports])),
                "",
                *(f"-- {line}" for note in notes for line in note.splitlines()),
                "",
                f"{OPEN} {PROVER}",
                "set_option linter.unusedVariables false",
                "",
                *before,
                f"-- Assuming {assumed}: {to_text(self.claim.formula)}",
                f"theorem {self.name} {stated.field_binders} :",
                f"{stated.text} := by",
                body,
                "",
            ]
        )
