"""A reasoning model's thoughts, which stand between tags in its text and are no part of the statement.

The patterns mean the same to Python's `re` and to DuckDB's RE2.
"""

import re

from pybridge.measure.database import literal

_NAME = r"(?:\w+:)?(?:think|thinking|thoughts?|reasoning|scratchpad)"
_OPEN = (
    rf"(?:<{_NAME}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>"
    r"|(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>)"
)
_CLOSE = (
    rf"(?:</{_NAME}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>"
    r"|<\|channel\|>final<\|message\|>)"
)
#: What is taken out, in this order.
_PATTERNS = [
    # Thoughts that open the text and never close were cut off.
    rf"(?is){_OPEN}.*?{_CLOSE}|^\s*{_OPEN}.*",
    # A chat template may put the opening tag in the prompt. Decoded without its tags, gpt-oss leaves words.
    rf"(?is)^.*{_CLOSE}|^analysis.*assistantfinal",
    r"(?i)</?answer>|<\|(?:begin_of_solution|end_of_solution|start_response|end_response|return)\|>",
]
#: Finds thoughts that began on an earlier line, or go on to a later one.
SPANS_LINES = re.compile(rf"(?im)^(?:{_OPEN}[ \t]*$|{_CLOSE})")


def without_reasoning(text: str) -> str:
    for pattern in _PATTERNS:
        text = re.sub(pattern, " ", text)
    return text


def without_reasoning_sql(text: str) -> str:
    """SQL for the same, trimmed, or NULL if the text has no reasoning. Cheap tests spare most texts."""
    openings = " OR ".join(f"prefix({text}, '{opening}')" for opening in ("[THINK]", "◁think▷", "analysis"))
    said = text
    for pattern in _PATTERNS:
        said = f"regexp_replace({said}, {literal(pattern)}, ' ', 'g')"
    return f"""CASE WHEN NOT (contains({text}, '<') OR {openings}) THEN NULL
        WHEN regexp_matches({text}, {literal("|".join(_PATTERNS))}) THEN trim({said}, E' \\t\\r\\n') END"""


def answers_of(rows: str) -> str:
    """SQL: a reader's rows, with the reasoning taken out of each `text`."""
    return f"""SELECT * EXCLUDE (said)
        REPLACE (coalesce(said, text) AS text, if(said = '', 'only reasoning', skipped) AS skipped)
        FROM (SELECT *, {without_reasoning_sql("text")} AS said FROM ({rows}))"""
