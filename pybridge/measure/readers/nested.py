"""The texts inside a value: a conversation's assistant turns, an API's reply, a list, a pointer's matches."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pybridge.measure.normalise import EMPTY
from pybridge.measure.readers import names as usual

NO_TURN = "no assistant turn"
FAILED = "failed request"
SPEAKER_KEYS = ("role", "from")
#: These name the speaker only if their value is a known role.
_LOOSE_SPEAKER_KEYS = ("type", "source", "speaker", "sender", "author")
SPEECH_KEYS = ("content", "value", "parts", "text")
#: The layers around the text in the replies of OpenAI's, Anthropic's and Google's APIs.
_ENVELOPES = {"body": dict, "choices": list, "candidates": list, "output": list, "message": dict}
_TEXT_PARTS = ("text", "output_text", "input_text")


class Unreadable(ValueError):
    """A value whose meaning is in doubt. The reader adds its place."""


class Found(NamedTuple):
    """A text, or the reason why there is none. `before` is the conversation up to it."""

    text: str | None
    skipped: str | None = None
    before: str | None = None


def _speaker(value: object) -> Any:
    if isinstance(value, dict) and ("tool_calls" in value or any(key in value for key in SPEECH_KEYS)):
        named = [value[key] for key in SPEAKER_KEYS if isinstance(value.get(key), str)]
        return next(iter(named or filter(usual.is_role, map(value.get, _LOOSE_SPEAKER_KEYS))), None)
    return None


def is_turn(value: object) -> bool:
    return _speaker(value) is not None


def is_conversation(value: object) -> bool:
    return isinstance(value, list) and any(map(is_turn, value))


def is_null(value: Any) -> bool:
    """As pandas has them: NA, NaN and NaT."""
    return type(value).__name__ == "NAType" or bool(value != value)


def scalar(value: Any) -> str | None:
    if isinstance(value, str) or value is None:
        return value
    if isinstance(value, list | dict):
        raise Unreadable(f"{str(value)[:60]} is not a single value")
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if is_null(value):
        return None
    return str(value).lower() if isinstance(value, bool) else str(value)


def _text_of_part(part: Any) -> str | None:
    if not isinstance(part, dict):
        return scalar(part)
    is_text = (part.get("type") or "text") in _TEXT_PARTS and not part.get("thought")
    return scalar(part.get("text")) if is_text else None


def spoken(content: Any) -> str | None:
    """A message's text. Its parts are one text; pictures, tool calls and reasoning are left out."""
    if isinstance(content, dict):
        if "parts" not in content and "text" not in content:
            raise Unreadable(f"a turn holds {str(content)[:60]}, not text")
        content = content.get("parts", [content])
    if not isinstance(content, list):
        return scalar(content)
    return "\n".join(filter(None, map(_text_of_part, content)))


def speech(turn: Any) -> str:
    contents = (content for key in SPEECH_KEYS for content in matches(turn, [key]) if content is not None)
    return spoken(next(contents, None)) or ""


def _turns(turns: list[Any], context: bool) -> Iterator[Found]:
    said: list[str] = []
    answered = False
    for turn in turns:
        speaker = _speaker(turn)
        if speaker is None:
            # Reasoning and tool calls stand between the messages of some APIs.
            if isinstance(turn, dict) and any(key in turn for key in ("type", *SPEAKER_KEYS)):
                continue
            raise Unreadable(f"a conversation holds {str(turn)[:60]}, which is not a turn")
        is_model = usual.fold(speaker) in usual.MODEL_ROLES
        if not is_model and not usual.is_role(speaker):
            raise Unreadable(f"is the speaker {speaker[:40]!r} the model? Name the text with --column")
        if is_model or context:
            text = speech(turn)
            if is_model:
                answered = True
                yield Found(text, None, "\n".join(said) if context else None)
            said.append(text)
    if not answered:
        yield Found(None, NO_TURN)


def has_failed(reply: dict[str, Any]) -> bool:
    return (
        bool(reply.get("error"))
        or reply.get("status_code") not in (None, 200)
        or reply.get("type") in ("errored", "canceled", "expired")
    )


def _inside(value: dict[str, Any], context: bool) -> Iterator[Found]:
    for key, kind in _ENVELOPES.items():
        inner: Any = value.get(key)
        if type(inner) is kind and (kind is dict or all(isinstance(item, dict) for item in inner)):
            return texts(inner, context)
    columns = list(value.values())
    if any(key in value for key in SPEAKER_KEYS) and all(
        isinstance(c, list) and len(c) == len(columns[0]) for c in columns
    ):
        # `datasets` may store a conversation as a list for each key.
        return _turns([dict(zip(value, turn, strict=True)) for turn in zip(*columns, strict=True)], context)
    if has_failed(value):
        return iter([Found(None, FAILED)])
    keys = [
        key
        for key, inner in value.items()
        if usual.is_answer_like(str(key))
        or (
            isinstance(inner, str | list | dict)
            and not usual.is_metadata(str(key))
            and not usual.is_tag(str(key))
        )
    ]
    if len(keys) == 1 and usual.fold(keys[0]) in usual.TEXT_NAMES:
        return texts(value[keys[0]], context)
    if all(inner is None for inner in value.values()) or (
        not keys and {"finish_reason", "finishReason"} & set(value)
    ):
        return iter([Found(None, EMPTY)])
    raise Unreadable(
        f"which of {', '.join(map(repr, list(value)[:10]))} holds the statement? "
        "Pass --column with a pointer, such as /answers/*/text"
    )


def texts(value: Any, context: bool = False) -> Iterator[Found]:
    """At least one. With `context`, each turn comes with the conversation before it."""
    if isinstance(value, str):
        yield Found(value)
    elif is_conversation(value):
        yield from _turns(value, context)
    elif is_turn(value):
        yield from _turns([value], context)
    elif isinstance(value, dict):
        yield from _inside(value, context)
    elif not isinstance(value, list):
        yield Found(scalar(value))
    elif all(isinstance(part, dict) and part.get("type") in _TEXT_PARTS for part in value):
        yield Found(spoken(value))
    else:
        for item in value:
            yield from texts(item, context)


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def matches(value: Any, steps: list[str]) -> list[Any]:
    """What a JSON pointer reaches. The step `*` takes each member of a list or an object."""
    found = [value]
    for step in steps:
        found = [member for each in found for member in _members(each, step)]
    return found


def _members(value: Any, step: str) -> list[Any]:
    if isinstance(value, dict):
        return [value[step]] if step in value else list(value.values()) if step == "*" else []
    if not isinstance(value, list):
        return []
    return value if step == "*" else value[int(step) : int(step) + 1] if step.isdecimal() else []
