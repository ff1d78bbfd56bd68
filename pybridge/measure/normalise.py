"""When two texts are the same statement: when they are the same sequence of tokens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pybridge.measure.abstentions import is_abstention
from pybridge.measure.database import literal, refusal

#: Unicode's white space outside ASCII, and the byte-order mark, which joined files have in mid-text.
_WIDE_SPACES = r"\x{85}\xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}"
#: Characters that are not space and that NFC leaves alone in any order: most Latin, Greek, Cyrillic and CJK.
SETTLED_RANGES = [
    (0x21, 0x7E),
    (0xA1, 0x2FF),
    (0x388, 0x482),
    (0x2010, 0x2027),
    (0x3001, 0x3029),
    (0x3041, 0x3096),
    (0x30A0, 0x30FF),
    (0x4E00, 0x9FFF),
    (0xAC00, 0xD7A3),
    (0xFF01, 0xFF5E),
]
_SETTLED = "".join(rf"\x{{{low:X}}}-\x{{{high:X}}}" for low, high in SETTLED_RANGES)

#: Matches a mark of punctuation, or captures a number with its marks: -4, .5, 2.5, 1/2, 3-4, 1e-5, 5%.
_NUMERAL_OR_MARK = (
    r"((?:\B[-‐-–－]\p{Sc}?)?(?:\B\.)?\pN+(?:(?:[-‐-–－.,:/*·'’_٫٬．]+|[eE]-| [-–/*:] )\pN+)*|[%‰％′″])|\pP"
)

CONTROLS = "\0\t\n\v\f\r"
ABSTENTION = "abstention"
EMPTY = "empty"


@dataclass(frozen=True)
class Normalisation:
    ignore_case: bool = False
    ignore_punctuation: bool = False
    abstentions: Sequence[str] = ()
    #: The language in which documents are split into sentences, if they are.
    sentences: str | None = None

    def describe(self) -> list[str]:
        return [
            "tagged reasoning left out",
            *([f"split into sentences ({self.sentences}) without list marks"] if self.sentences else []),
            "split into tokens at white space",
            "Unicode NFC",
            "lower-cased" if self.ignore_case else "case kept",
            "punctuation removed outside numbers" if self.ignore_punctuation else "punctuation kept",
        ]

    def query(self, rows: str, name: str, *, controls: Collection[str], prompts: bool) -> str:
        """Adds to a reader's rows their `statement`, or else the reason why they stand `apart`.

        With `prompts` it adds `asked`, the normalised prompt, and the `pair` of that with the answer.
        """
        rows = self._tokens(rows, "text", "answer", name, controls)
        cases = f"WHEN skipped NOTNULL THEN skipped WHEN answer ISNULL THEN '{EMPTY}'"
        if prompts:
            rows = self._tokens(rows, "prompt", "asked", name, CONTROLS)
        if self.abstentions:
            cases += f" WHEN {is_abstention('answer', self.abstentions)} THEN '{ABSTENTION}'"
        # No normalised text has a tab, so different pairs stay different.
        pair = "asked || chr(9) || answer" if prompts else "NULL::VARCHAR"
        rows = f"SELECT *, CASE {cases} END AS apart FROM ({rows})"
        return f"""SELECT *, CASE WHEN apart ISNULL THEN {pair} END AS pair,
            CASE WHEN apart ISNULL THEN answer END AS statement FROM ({rows})"""

    def _tokens(self, rows: str, given: str, column: str, name: str, controls: Collection[str]) -> str:
        """Adds `column`: the tokens of `given` joined by single spaces, or NULL if it has none.

        Rewriting by regular expression costs microseconds, so cheap tests keep most lines away from it.
        """
        unpunctuated = rf"regexp_replace(tokens, {literal(_NUMERAL_OR_MARK)}, '\1', 'g')"
        steps = [unpunctuated] * self.ignore_punctuation
        steps += ["lower(tokens)"] * self.ignore_case
        steps += [
            f"if(contains(tokens, chr({code})), replace(tokens, chr({code}), ' '), tokens)"
            for code in sorted(map(ord, set(controls) - {"\0"}))
        ]
        binary = refusal(f"{name} has NUL bytes, so it is binary or UTF-16: save it as UTF-8 text")
        steps += [f"if(contains(tokens, chr(0)), {binary}, tokens)"] * ("\0" in controls)
        steps += [
            f"""CASE WHEN strlen(tokens) = length(tokens) THEN tokens
                WHEN NOT regexp_matches(tokens, '[^ {_SETTLED}]') THEN tokens
                ELSE regexp_replace(nfc_normalize(tokens), '[{_WIDE_SPACES}]', ' ', 'g') END""",
            """CASE WHEN NOT contains(tokens, '  ') THEN tokens
                WHEN NOT contains(tokens, '     ') THEN replace(replace(tokens, '  ', ' '), '  ', ' ')
                ELSE regexp_replace(tokens, '  +', ' ', 'g') END""",
            """CASE WHEN tokens = '' THEN NULL WHEN prefix(tokens, ' ') THEN nullif(trim(tokens, ' '), '')
                WHEN suffix(tokens, ' ') THEN left(tokens, -1) ELSE tokens END""",
        ]
        rows = f"SELECT *, {given} AS tokens FROM ({rows})"
        for step in steps:
            rows = f"SELECT * REPLACE ({step} AS tokens) FROM ({rows})"
        return f"SELECT * EXCLUDE (tokens), tokens AS {column} FROM ({rows})"
