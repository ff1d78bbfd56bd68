"""The ways to read the bars of a text: as `|A|` and `|t|`, as "given", and two together as `or`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, product
from math import prod

from lark import Token

from pybridge.language.spelling import Respelled
from pybridge.language.tokens import CLOSERS, ENDS, OPENERS, STARTS

_MOST_READINGS = 64
_MOST_STEPS = 20_000
#: These cannot stand directly between two bars that pair.
_LOGIC = {"RELATION", "IN", "NOT_IN", "_AND", "_OR", "_IMPLIES", "_IFF", "_COMMA", "_COLON", "_NOT"}
_BEGIN_FORMULA = STARTS | {"BAR", "PLUS", "MINUS", "_NOT", "QUANTIFIER"}

#: The terminal for each bar, by its index. The second bar of `||` has none.
_Roles = dict[int, str]


@dataclass
class _Group:
    """The tokens directly inside one pair of brackets. Bars pair only within a group."""

    conditional: bool
    members: list[int] = field(default_factory=list)


def readings(tokens: list[Token], plain: Respelled, is_set: Callable[[str], bool]) -> Iterator[list[Token]]:
    """Each way that the neighbours of the bars allow. Types rule out more."""
    choices = []
    for group in _groups(tokens):
        if bars := [index for index in group.members if tokens[index].type == "BAR"]:
            choices.append(list(islice(_roles(tokens, group, len(bars), is_set), _MOST_READINGS + 1)))
            if not choices[-1]:
                raise plain.error("these bars do not pair up", tokens[bars[-1]].start_pos or 0)
            if prod(map(len, choices)) > _MOST_READINGS:
                reason = "these bars pair up in too many ways; write abs(...), or put * between factors"
                raise plain.error(reason, tokens[bars[0]].start_pos or 0)
    for chosen in product(*choices):
        roles = {index: role for each in chosen for index, role in each.items()}
        marked = (each.update(roles[i]) if i in roles else each for i, each in enumerate(tokens))
        yield [each for each in marked if each.type != "BAR"]


def _groups(tokens: list[Token]) -> list[_Group]:
    stack = [_Group(False)]
    groups = stack[:]
    for index, each in enumerate(tokens):
        if each.type in CLOSERS | {"_CLOSE_BAR"} and len(stack) > 1:
            stack.pop()
        stack[-1].members.append(index)
        if each.type in OPENERS | {"_OPEN_BAR"}:
            stack.append(
                _Group(each.type == "_LBRACE" or (index > 0 and tokens[index - 1].type == "AVERAGE"))
            )
            groups.append(stack[-1])
    return groups


def _roles(tokens: list[Token], group: _Group, bars: int, is_set: Callable[[str], bool]) -> Iterator[_Roles]:
    kinds = [tokens[index].type for index in group.members] + ["", ""]
    # A state: the next place, how many bars are open, whether an operand has just ended, and the roles.
    states: list[tuple[int, int, bool, _Roles]] = [(0, 0, False, {})]
    for _ in range(_MOST_STEPS):
        if not states:
            return
        place, depth, ended, roles = states.pop()
        while kinds[place] not in ("BAR", "") and not (depth and kinds[place] in _LOGIC):
            place, ended = place + 1, kinds[place] in ENDS
        if kinds[place] != "BAR":
            yield from [roles] * (not depth)
            continue
        index, following = group.members[place], kinds[place + 1]
        if depth and ended:
            states.append((place + 1, depth - 1, True, roles | {index: "_CLOSE_BAR"}))
            # Nothing multiplies a set, and nobody writes |a*|-b|| for |a| - b.
            if following in ("PLUS", "MINUS") or (kinds[place - 1] == "NAME" and is_set(tokens[index - 1])):
                continue
        if following in STARTS | {"BAR", "PLUS", "MINUS"}:
            states.append((place + 1, depth + 1, False, roles | {index: "_OPEN_BAR"}))
        if ended and not depth:
            if group.conditional and bars % 2 and "_GIVEN" not in roles.values():
                states += [(place + 1, 0, False, roles | {index: "_GIVEN"})] * (following in _BEGIN_FORMULA)
            if following == "BAR" and tokens[index].end_pos == tokens[index + 1].start_pos:
                states += [(place + 2, 0, False, roles | {index: "_OR"})] * (
                    kinds[place + 2] in _BEGIN_FORMULA
                )
    # An unfinished search might have missed a second reading.
    yield from [{}] * (_MOST_READINGS + 1)
