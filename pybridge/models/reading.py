"""From what the user types to a `Claim`."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import walk, walk_unfolded
from pybridge.language.printing import to_text
from pybridge.language.reader import UnknownName
from pybridge.language.signature import PARAMETERS, UNKNOWN, Names
from pybridge.language.spelling import ClaimError
from pybridge.language.vocabulary import plain_name
from pybridge.models import MODELS, model_named
from pybridge.models.claim import Claim, Reading, names_of
from pybridge.models.model import Assumption, Model
from pybridge.models.reserved import RESERVED_ASSUMPTIONS

#: `"a,b"`, `"none"`, or a list of such texts. An item may also be a formula.
Chosen = str | Iterable[str]

MAX_ASSUMPTIONS = 50
_ONLY_NAMES = r"[\w\s,;+–-]*"


class _Elsewhere(BadInput):
    """This model does not have what the user asks for."""


class _Clash(_Elsewhere):
    """This model refuses a name that the user declares."""


def read_claim(
    formula: str | s.Formula,
    *,
    assume: Chosen | None = None,
    drop: Chosen = (),
    given: str | Iterable[str] = (),
    names: Names | None = None,
    regular: str | None = None,
    allow_unknown: bool = False,
    models: Sequence[Model] = MODELS,
) -> Claim:
    """The claim, in the first model that has all its names. `assume=None` is that model's default."""
    text, names = formula if isinstance(formula, str) else to_text(formula), names or Names()
    if not isinstance(formula, str):
        carried = names_of(formula)
        known = {head.partition("(")[0].strip() for head in names.lets}
        lets = {head: body for head, body in carried.lets.items() if head.partition("(")[0] not in known}
        names = replace(carried, lets=lets) | names
    assumed, dropped = None if assume is None else _items(assume), _items(drop)
    givens = [given] if isinstance(given, str) else list(given)
    if len(givens) + len(assumed or ()) > MAX_ASSUMPTIONS:
        raise BadInput(f"there are too many assumptions; the limit is {MAX_ASSUMPTIONS}")
    reading = Reading(_choose(regular, [each.value for each in Reading])) if regular else Reading.AT_CORPUS
    faults: list[BadInput] = []
    for model in models:
        try:
            claim = _in_model(model, text, assumed, dropped, givens, names, allow_unknown)
        except BadInput as fault:
            faults.append(fault)
            continue
        # A declaration alone, such as `--set F`, must not move a claim to another model.
        if faults and isinstance(faults[0], _Clash) and not _is_beyond(models[0], claim, assumed is not None):
            raise faults[0]
        return replace(claim, reading=reading)
    raise _most_telling(faults, models)


def parse(text: str, names: Names | None = None, *, allow_unknown: bool = False) -> s.Formula:
    """The formula that `text` spells, or `BadInput`. Only `sharpen` allows the unknown `c`."""
    return read_claim(text, assume=(), names=names, allow_unknown=allow_unknown).formula


def claim_from_json(data: Mapping[str, Any], *, allow_unknown: bool = False) -> Claim:
    """The inverse of `Claim.to_json`. Only `claim` and `assume` must be there."""
    # The printer writes (a^1)/b with no brackets, as a user may not.
    data = json.loads(json.dumps(dict(data)).replace("^1/", "^(1)/"))
    return read_claim(
        data["claim"],
        assume=data["assume"],
        given=data.get("given", ()),
        names=Names.from_json(data),
        regular=data.get("regular"),
        allow_unknown=allow_unknown,
        models=[model_named(data["model"])] if "model" in data else MODELS,
    )


def as_stored(claim: Claim) -> Claim:
    """A claim that was built and not typed, as a certificate's header gives it back: `6/7/2` is then `3/7`.

    Only a certificate of that can be cited. A claim beyond the limits of the language stays as it is.
    """
    try:
        return claim_from_json(claim.to_json())
    except BadInput:
        return claim


def check_names(names: Names, abbreviation: str = "") -> None:
    """Some model must take the declarations, and the abbreviation, which is otherwise read only when used."""
    faults = []
    for model in MODELS:
        try:
            vocabulary = model.vocabulary.with_names(names)
            if abbreviation:
                vocabulary.find(plain_name(abbreviation.partition("(")[0]))
            return
        except BadInput as fault:
            faults.append(fault)
    raise _most_telling(faults, MODELS)


def refuse_fixed_events(*formulas: s.Formula) -> None:
    """Whoever asks for the chance of `y in V` takes V to be random. For a fixed V it would be 0 or 1."""

    def below(node: s.Node) -> tuple[s.Node, ...]:
        return (node.body,) if isinstance(node, s.Defined) and node.own else node.children

    for part in (x for each in formulas for x in walk(each, below)):
        match part:
            case s.Probability(event) | s.Defined(name="Pr[|]", arguments=(event, _)):
                least = s.Level.WORLD
            case s.CorpusAverage(event) | s.Defined(name="Pr_X[|]", arguments=(event, _)):
                least = s.Level.CORPUS
            case _:
                continue
        fixed = [x.name for x in event.names if x.own and not (isinstance(x, s.Scalar) or x.varies)]
        if fixed and isinstance(event, s.Formula) and event.level < least:
            raise BadInput(
                f"{to_text(event)} cannot vary, so its chance is 0 or 1: {fixed[0]} is fixed. "
                f'To let it vary with the world, add --random {fixed[0]} (in a file, random = ["{fixed[0]}"])'
            )


def _items(chosen: Chosen) -> list[str]:
    texts = [chosen] if isinstance(chosen, str) else list(chosen)
    if any(not isinstance(text, str) for text in texts):
        raise BadInput("an assumption is a name or a formula, as text")
    split = (re.split("[,;+]", text) if re.fullmatch(_ONLY_NAMES, text) else [text] for text in texts)
    items = [item.strip() for items in split for item in items if item.strip()]
    return [] if [item.lower() for item in items] == ["none"] else items


def plain_assumption(text: str) -> str:
    """In any letter case, and with any separator between words."""
    return re.sub(r"[\s_–-]+", "-", text.strip().lower())


def _choose(text: str, known: Sequence[str], fault: type[BadInput] = BadInput) -> str:
    name = plain_assumption(text)
    if name not in known:
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
        raise fault(f"{text.strip()[:60]!r} is not one of {', '.join(known)}.{hint}")
    return name


def _in_model(
    model: Model,
    text: str,
    assume: list[str] | None,
    drop: list[str],
    given: list[str],
    names: Names,
    allow_unknown: bool,
) -> Claim:
    try:
        vocabulary = model.vocabulary.with_names(names)
    except BadInput as error:
        raise _Clash(error) from None
    formula = vocabulary.read(text, allow_unknown=allow_unknown, whole=True)
    offered = {each.name: each for each in model.assumptions}
    taken = ["none", *RESERVED_ASSUMPTIONS.get(model.name, offered)]
    for typed, body in names.assumptions.items():
        name = plain_assumption(typed)
        if name in taken or not re.fullmatch(r"[^\W\d][\w-]{0,59}", name):
            raise BadInput(f"{typed[:60]!r} cannot name an assumption: it is taken, or is not a plain name")
        taken.append(name)
        # It may hide one of the model's, and still comes after all of those.
        offered = {k: x for k, x in offered.items() if k != name} | {name: Assumption(name, body, own=True)}
    items = list(model.default_assumptions) if assume is None else assume
    named = {_choose(item, list(offered), _Elsewhere) for item in items if re.fullmatch(_ONLY_NAMES, item)}
    dropped = {_choose(item, list(offered), _Elsewhere) for item in drop}
    if absent := dropped - named:
        listed = ", ".join(name for name in offered if name in named) or "none"
        raise BadInput(f"cannot drop {', '.join(sorted(absent))}: the assumptions are {listed}")
    definitions = {
        name: each.body
        for name, each in offered.items()
        if (vocabulary.can_be_hidden(name) if each.own else not vocabulary.find(name))
    }
    # An assumption that has no formula, such as `defined`, is given by its name.
    bare = {name for name, body in definitions.items() if body is None}
    named |= bare & set(map(plain_assumption, given))
    given = [text for text in given if plain_assumption(text) not in bare]
    given = [definitions.get(plain_assumption(text)) or text for text in given]
    bodies = [*(item for item in items if not re.fullmatch(_ONLY_NAMES, item)), *given]
    kept = [offered[name] for name in offered if name in named - dropped]
    kept += [Assumption("", body, own=True) for body in bodies]

    def read(each: Assumption) -> Assumption:
        if not (each.own and each.body is not None):
            return model.assumption(each.name)
        parsed = vocabulary.read(each.body, allow_unknown=allow_unknown)
        return replace(each, body=to_text(parsed), formula=parsed)

    return Claim(model, formula, tuple(dict.fromkeys(map(read, kept))))


def _is_beyond(model: Model, claim: Claim, chose_assumptions: bool) -> bool:
    """Whether the user wrote a name, or chose an assumption, that this other model does not have."""
    offered = {each.name for each in model.assumptions}
    if chose_assumptions and any(not x.own and x.name not in offered for x in claim.assumptions):
        return True
    written = [claim.formula, *(x.formula for x in claim.assumptions if x.own and x.formula)]
    return any(
        isinstance(x, s.CorpusAverage)
        or (isinstance(x, s.Name) and not x.own and not model.vocabulary.find(x.name))
        for each in written
        for x in walk_unfolded(each)
    )


def _knows(model: Model, fault: BadInput) -> bool:
    """Whether this model has the name that another lacked."""
    if not isinstance(fault, UnknownName):
        return False
    if fault.name in (each.name for each in (*PARAMETERS, UNKNOWN)):
        return False
    averages = fault.name.endswith("_X") and model.signature.corpus_averages
    return (
        averages or model.vocabulary.find(fault.name) is not None or bool(model.vocabulary.forms(fault.name))
    )


def _most_telling(faults: list[BadInput], models: Sequence[Model]) -> BadInput:
    first = faults[0]
    for model, fault in zip(models[1:], faults[1:], strict=False):
        if _knows(model, first) or (
            type(first) is _Elsewhere and not isinstance(fault, UnknownName | _Elsewhere)
        ):
            if isinstance(fault, UnknownName) and isinstance(first, UnknownName) and _knows(models[0], fault):
                later = max(first, fault, key=lambda each: each.position)
                hint = model.signature.refused.get(fault.name)
                reason = f"{first.name} and {fault.name} belong to different papers' models"
                return ClaimError(reason + f" ({hint})" * bool(hint), later.text, later.position)
            return fault
    return first
