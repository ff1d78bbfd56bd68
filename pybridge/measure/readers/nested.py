"""The texts inside a value: a conversation's assistant turns, an API's reply, a list, a pointer's matches."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, groupby
from typing import Any

from pybridge.measure.normalise import ABSTENTION, EMPTY
from pybridge.measure.readers import names as usual
from pybridge.measure.readers.endings import REASON_KEYS, Found, ending_fields, marked
from pybridge.measure.reasoning import without_reasoning

NO_TURN = "no assistant turn"
FAILED = "failed request"
SPEAKER_KEYS = ("role", "from")
#: These name the speaker only if their value is a known role.
_LOOSE_SPEAKER_KEYS = ("type", "source", "speaker", "sender", "author")
SPEECH_KEYS = ("content", "value", "parts", "text")
#: The fields in which a turn of a conversation may say how it ended.
TURN_ENDING_KEYS = ("refusal", "finish_reason", "stop_reason", "status", "response_metadata")
#: The layers around the text in the replies of OpenAI's, Anthropic's and Google's APIs.
_ENVELOPES = {"body": dict, "choices": list, "candidates": list, "output": list, "message": dict}
_TEXT_PARTS = ("text", "output_text", "input_text")
#: The types of the other parts of a message, none of which states anything.
_OTHER_PART = re.compile("think|thought|reason|refusal|tool|_call|_result|image|audio|video|file|document")


class Unreadable(ValueError):
    """A value whose meaning is in doubt. The reader adds its place."""


def _speaker(value: object) -> Any:
    if isinstance(value, dict) and (
        len(value) == 1 or any(key in value for key in (*SPEECH_KEYS, "tool_calls", "refusal"))
    ):
        named = [value[key] for key in SPEAKER_KEYS if isinstance(value.get(key), str)]
        return next(iter(named or filter(usual.is_role, map(value.get, _LOOSE_SPEAKER_KEYS))), None)
    return None


def is_turn(value: object) -> bool:
    return _speaker(value) is not None


def is_conversation(value: object) -> bool:
    return isinstance(value, list) and any(map(is_turn, value))


def is_reply(value: object) -> bool:
    """Whether it is an API's reply, or a layer of one: it ends in a model's turn, or says why it stopped."""
    if isinstance(value, list):
        return any(map(is_reply, value))
    return isinstance(value, dict) and (
        _speaker(value) in usual.MODEL_ROLES
        or any(key in REASON_KEYS for key, _ in ending_fields(value))
        or any(is_reply(value.get(key)) for key in (*_ENVELOPES, "content"))
    )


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


def _is_part(value: object) -> bool:
    kind = str(value.get("type")) if isinstance(value, dict) else ""
    return kind in _TEXT_PARTS or bool(_OTHER_PART.search(kind))


def _text_of_part(part: Any) -> str | None:
    """`None` for a part that is not text. One that may be text, and cannot be read, is refused."""
    if not isinstance(part, dict):
        return scalar(part)
    kind = str(part.get("type") or "text")
    if part.get("thought") or _OTHER_PART.search(kind):
        return None
    content = _content(part)
    if content is not None and kind not in _TEXT_PARTS:
        raise Unreadable(f"is a part of type {kind[:40]!r} the model's text? Name the text with --column")
    if part.get("type") in _TEXT_PARTS and part.keys().isdisjoint(SPEECH_KEYS):
        raise Unreadable(f"where is the text of {str(part)[:60]}? Name it with --column")
    return None if content is None else spoken(content)


def spoken(content: Any) -> str | None:
    """A message's text. Parts that touch are one text, as providers may cut it even inside a word.

    A picture, a tool call or reasoning is left out, and separates the text around it.
    """
    if isinstance(content, dict) and content.keys().isdisjoint(SPEECH_KEYS):
        raise Unreadable(f"a turn holds {str(content)[:60]}, not text")
    if not isinstance(content, list | dict):
        return scalar(content)
    parts = map(_text_of_part, content if isinstance(content, list) else [content])
    runs = ("".join(filter(None, run)) for _, run in groupby(parts, lambda text: text is None))
    return "\n".join(filter(None, runs))


def _content(holder: dict[str, Any]) -> Any:
    return next((holder[key] for key in SPEECH_KEYS if holder.get(key) is not None), None)


def transcript(turns: Sequence[Any], roles: Collection[str]) -> str:
    """What the speakers with these roles said, as the context of a later turn."""
    heard = (turn for turn in turns if usual.fold(_speaker(turn) or "") in roles)
    return "\n".join(without_reasoning(spoken(_content(turn)) or "") for turn in heard)


def _said(content: Any, before: str | None = None) -> Found:
    text = spoken(content) or ""
    has_refused = not text and any(matches(content, ["*", "refusal"]))
    return Found(text, ABSTENTION if has_refused else None, before)


def _answers(turns: list[Any], context: Collection[str], earlier: Sequence[Any] = ()) -> Iterator[Found]:
    """The model's turns, with those of any tree of replies."""
    for turn in turns:
        speaker = _speaker(turn)
        # Reasoning and tool calls stand between the messages of some APIs.
        if speaker is None and not (isinstance(turn, dict) and turn.keys() & {"type", *SPEAKER_KEYS}):
            raise Unreadable(f"a conversation holds {str(turn)[:60]}, which is not a turn")
        if speaker is None or turn.get("channel") == "analysis":
            continue
        if not usual.is_role(speaker):
            raise Unreadable(f"is the speaker {speaker[:40]!r} the model? Name the text with --column")
        if usual.fold(speaker) in usual.MODEL_ROLES:
            found = _said(_content(turn), transcript(earlier, context))
            yield from marked({key: turn[key] for key in TURN_ENDING_KEYS if key in turn}, [found])
        earlier = [*earlier, turn] if context else ()
        branches = (value for key, value in turn.items() if key not in SPEECH_KEYS and is_conversation(value))
        for reply in chain.from_iterable(branches):
            yield from _answers([reply], context, earlier)


def _turns(turns: list[Any], context: Collection[str]) -> list[Found]:
    return list(_answers(turns, context)) or [Found(None, NO_TURN)]


def has_failed(reply: dict[str, Any]) -> bool:
    return (
        bool(reply.get("error"))
        or reply.get("status_code") not in (None, 200)
        or reply.get("type") in ("errored", "canceled", "expired")
    )


def _may_be_text(key: str, value: object) -> bool:
    is_other = usual.is_metadata(key) or usual.is_tag(key)
    return usual.is_answer_like(key) or (isinstance(value, str | list | dict) and not is_other)


def _inside(value: dict[str, Any], context: Collection[str]) -> list[Found]:
    for key, kind in _ENVELOPES.items():
        inner: Any = value.get(key)
        if type(inner) is kind and (kind is dict or all(isinstance(item, dict) for item in inner)):
            return texts(inner, context) if inner or not has_failed(value) else [Found(None, FAILED)]
    columns = list(value.values())
    if any(key in value for key in SPEAKER_KEYS) and all(
        isinstance(c, list) and len(c) == len(columns[0]) for c in columns
    ):
        # `datasets` may store a conversation as a list for each key.
        return _turns([dict(zip(value, turn, strict=True)) for turn in zip(*columns, strict=True)], context)
    if has_failed(value):
        return [Found(None, FAILED)]
    keys = [str(key) for key, inner in value.items() if _may_be_text(str(key), inner)]
    if is_reply(value):
        # What a reply holds beside its text differs between providers, and grows with time.
        named = [key for key in keys if usual.fold(key) in usual.TEXT_NAMES]
        keys = named or [key for key in keys if isinstance(value[key], str)]
    if keys == ["parts"] or (len(keys) == 1 and usual.fold(keys[0]) in usual.TEXT_NAMES):
        return texts(value, context, keys)
    if all(inner is None for inner in columns) or (not keys and is_reply(value)):
        return [Found(None, EMPTY)]
    raise Unreadable(
        f"which of {', '.join(map(repr, list(value)[:10]))} holds the statement? "
        "Pass --column with a pointer, such as /answers/*/text"
    )


def _texts(value: Any, context: Collection[str], steps: Sequence[str]) -> list[Found]:
    if steps == ["parts"] and any(isinstance(part, dict) for part in matches(value, ["parts", "*"])):
        return [_said(value["parts"])]
    if steps:
        return [each for member in _members(value, steps[0]) for each in texts(member, context, steps[1:])]
    if not isinstance(value, list | dict):
        return [Found(scalar(value))]
    if isinstance(value, dict):
        return _turns([value], context) if is_turn(value) else _inside(value, context)
    if is_conversation(value):
        return _turns(value, context)
    if all(map(_is_part, value)):
        return [_said(value)]
    return [each for item in value for each in texts(item, context)]


def texts(value: Any, context: Collection[str] = (), steps: Sequence[str] = ()) -> list[Found]:
    """The texts at the end of a pointer's `steps`, with what the objects on the way say of their ending.

    Each turn comes with what the roles in `context` said before it.
    """
    found = _texts(value, context, steps)
    return marked(value, found) if isinstance(value, dict) else found


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def matches(value: Any, steps: list[str]) -> list[Any]:
    """What a JSON pointer reaches. The step `*` takes each member of a list or an object."""
    return (
        [each for member in _members(value, steps[0]) for each in matches(member, steps[1:])]
        if steps
        else [value]
    )


def _members(value: Any, step: str) -> list[Any]:
    if isinstance(value, dict):
        return [value[step]] if step in value else list(value.values()) if step == "*" else []
    if not isinstance(value, list):
        return []
    return value if step == "*" else value[int(step) : int(step) + 1] if step.isdecimal() else []
