"""The user's sets and functions in a witness, which are the same in every model."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.structure import Values
from pybridge.models.claim import Claim

#: By name, at some statements: whether they are in a set, or a function's value.
Own = Mapping[str, bool | Fraction]


def own_of(values: Values, claim: Claim) -> Own:
    named = [each for each in claim.names if each.own and not isinstance(each, s.Scalar)]
    return {x.name: bool(values[x.name]) if isinstance(x, s.SetName) else values[x.name] for x in named}


def params_of(numbers: Values, claim: Claim) -> dict[str, Fraction]:
    return {each.name: numbers[each.name] for each in claim.names if each.own and isinstance(each, s.Scalar)}


def values_of(own: Own) -> Values:
    return {name: Fraction(value) for name, value in own.items()}


def own_to_json(own: Own) -> dict[str, Any]:
    """The keys to add to a block."""
    return {"own": {name: x if isinstance(x, bool) else str(x) for name, x in own.items()}} if own else {}


def own_from_json(block: Mapping[str, Any]) -> Own:
    return {name: x if isinstance(x, bool) else Fraction(x) for name, x in block.get("own", {}).items()}


def listed_json(statements: Sequence[Own]) -> dict[str, Any]:
    """The keys `sets` and `functions`, given the values at each statement."""
    sets = [name for name, value in statements[0].items() if isinstance(value, bool)]
    found = {
        "sets": {name: [y for y, own in enumerate(statements) if own[name]] for name in sets},
        "functions": {
            name: [str(own[name]) for own in statements] for name in statements[0] if name not in sets
        },
    }
    return {key: value for key, value in found.items() if value}
