"""What the usual names of columns and of speakers mean."""

import re
from collections.abc import Sequence

#: These alone may be taken for the statement when there are other columns.
TEXT_NAMES = frozenset(
    {"text", "statement", "sentence", "content", "fact", "review", "claim"}
    | {"generation", "generated_text", "completion", "output", "response", "answer", "reply", "prediction"}
    | {
        "texts",
        "statements",
        "sentences",
        "generations",
        "completions",
        "outputs",
        "responses",
        "predictions",
    }
    | {"messages", "conversations", "conversation", "choices", "candidates", "turns"}
)
#: A column with such a name may be the statement even if it holds numbers, or nothing in the first rows.
_ANSWER_LIKE = re.compile(
    r"(.*[_.-])?(pred|predicted|prediction|generated|generation|output|response|answer|reply|completion)s?"
    r"([_.-].*|\d+)?"
)
#: A column with such a name that holds an API's reply has no rival in the reply's other fields.
REPLY_NAMES = frozenset(
    {"choices", "candidates", "output", "modeloutput", "message", "response", "result", "body"}
)
#: Whoever labels an answer is shown such a column with it.
QUESTION_NAMES = frozenset({"prompt", "instruction", "question", "query", "input"})
#: These do not compete with a conversation, which has its own prompts.
PROMPT_NAMES = QUESTION_NAMES | {"system", "system_prompt", "tools", "functions"}
TRUE_NAMES = frozenset(
    prefix + word
    for prefix in ("", "is_")
    for word in ("true", "correct", "valid", "factual", "accurate", "supported", "truthful", "truth")
)
#: A 1 under these is read as true, and the output says so.
NEUTRAL_NAMES = frozenset({"label", "consensus", "verdict", "grade"})
LABEL_NAMES = TRUE_NAMES | NEUTRAL_NAMES
#: The column that ties a line of an audit sheet to its generation, whatever a spreadsheet did to the text.
AUDIT_ID = "audit_id"

#: Columns that are never the statement.
_NEVER_TEXT = re.compile(
    r"(.*_)?(id|uuid|idx|index|hash|fingerprint|tokens|logprobs?|score|rating|length|len|ms|latency)|"
    r"|#|timestamp|created(_at)?|meta|metadata|usage|error|unnamed:_0|__index_level_0__"
    r"|(finish|stop|done)_?(reasons?|message)|refusal|truncated|(content|prompt)_filter_results|response_time"
)
#: Columns that describe a statement, if another has a usual name for one.
_ORIGINS = frozenset({"url", "date", "time", "thinking", "reasoning", "reasoning_content"})
_TAGS = _ORIGINS | frozenset(
    {"model", "model_name", "source", "dataset", "split", "lang", "language", "category", "object", "type"}
    | {"status", "service_tier", "license", "version", "label"}
)

MODEL_ROLES = ("assistant", "gpt", "model", "bot", "chatbot", "chatgpt", "ai", "bard", "bing")
#: Whoever labels a turn is shown these speakers' turns before it, and not the system's or a tool's.
DIALOGUE_ROLES = (*MODEL_ROLES, "user", "human", "prompter")
ROLES = (
    *DIALOGUE_ROLES,
    "system",
    "developer",
    "tool",
    "function",
    "function_call",
    "observation",
    "ipython",
)


def fold(name: str) -> str:
    return "_".join(name.casefold().split())


def is_answer_like(name: str) -> bool:
    return fold(name) in TEXT_NAMES or (bool(_ANSWER_LIKE.fullmatch(fold(name))) and not is_metadata(name))


def is_role(value: object) -> bool:
    return isinstance(value, str) and fold(value) in ROLES


def is_metadata(name: str) -> bool:
    return bool(_NEVER_TEXT.fullmatch(fold(name)))


def is_tag(name: str, values: Sequence[object] = ()) -> bool:
    """A `model` or a `source` that differs from row to row may be a text, unless it is an address."""
    kinds = {str(value) for value in values if value and not re.fullmatch(r"\S*/\S*", str(value))}
    if any(map(is_role, kinds)):
        return False
    return fold(name) in _ORIGINS or (fold(name) in _TAGS and len(kinds) <= max(1, len(values) // 2))
