"""What a log says of how a generation ended: that it was cut off, or that the model or a filter refused.

Every reader writes it down as an *ending*, such as `;finish_reason=length;status=incomplete`, and
`with_endings` says what that means. The patterns mean the same to Python's `re` and to DuckDB's RE2.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pybridge.measure.database import literal
from pybridge.measure.normalise import ABSTENTION

#: The fields in which APIs and inference servers say why a generation stopped.
REASON_KEYS = frozenset(
    {"finish_reason", "finishReason", "finish_reasons", "stop_reason", "stopReason", "stop_type"}
    | {"done_reason", "block_reason", "blockReason", "incomplete_details"}
)
ENDING_KEYS = REASON_KEYS | {"truncated", "status", "refusal"}
#: The objects beside a text that may hold those fields.
DETAIL_KEYS = frozenset(
    {"details", "meta", "metadata", "meta_info", "response_metadata", "generation_info"}
    | {"prompt_feedback", "promptFeedback"}
)
_REASON = rf";(?:{'|'.join(sorted(REASON_KEYS))})=[^;]*\b"
_FILTERED = "content_filter(?:ed)?|guardrail_intervened|safety|recitation|blocklist|prohibited_content|spii"
_OUT_OF_TOKENS = "(?:model_)?length|limit|max_(?:output_)?tokens|model_context_window_exceeded"
#: An ending that explains a lack of text.
WITHHELD = rf"(?i){_REASON}(?:refusal|{_FILTERED})\b|;(?:refusal|block_?reason)="
#: No value of those fields means anything unless it has one of these words, or is a refusal's or a block's.
TELLING = f"(?i){_FILTERED}|{_OUT_OF_TOKENS}|refusal|true|incomplete"


class Found(NamedTuple):
    """A text, or the reason why it is no statement. `before` is the conversation up to it."""

    text: str | None
    skipped: str | None = None
    before: str | None = None
    ending: str = ""


def ending_fields(holder: Mapping[str, Any]) -> list[tuple[str, Any]]:
    details = [holder, *(holder[key] for key in DETAIL_KEYS & holder.keys() if isinstance(holder[key], dict))]
    return [(key, each[key]) for each in details for key in ENDING_KEYS & each.keys() if each[key]]


def marked(holder: Mapping[str, Any], found: list[Found]) -> list[Found]:
    """The texts found inside an object, with what it says of their ending.

    One reason is about the last text, and a list of reasons has one for each.
    """
    for key, said in ending_fields(holder):
        found = found or [Found(None)]
        reasons = said if isinstance(said, list) and len(said) == len(found) else [said]
        for i, reason in enumerate(reasons, len(found) - len(reasons)):
            found[i] = found[i]._replace(ending=f"{found[i].ending};{key}={reason}")
    return found


def with_endings(rows: str) -> str:
    """SQL: a reader's rows, with the column `cut_off`, and with refusals set apart as abstentions.

    A filter that leaves some text has cut it off. One that leaves none makes an abstention.
    """
    refused = literal(rf"(?i){_REASON}refusal\b")
    cut = literal(rf"(?i){_REASON}(?:{_FILTERED}|{_OUT_OF_TOKENS})\b|;truncated=true|;status=incomplete")
    return f"""SELECT * REPLACE (if(abstains, '{ABSTENTION}', skipped) AS skipped),
            if(ending ISNULL OR abstains, false, regexp_matches(ending, {cut})) AS cut_off
        FROM (SELECT *, CASE WHEN ending ISNULL THEN false WHEN regexp_matches(text, '[^\\s]')
                THEN regexp_matches(ending, {refused}) ELSE regexp_matches(ending, {literal(WITHHELD)})
            END AS abstains FROM ({rows}))"""
