"""Large numbers as people type them."""

import re
from fractions import Fraction

from pybridge.errors import BadInput

_UNITS = {"m": 10**6, "g": 10**9, "t": 10**12, "mi": 2**20, "gi": 2**30, "ti": 2**40}
_MOST_DIGITS = 1000

Count = int | float | str


def parse_count(text: str, name: str) -> int:
    """`1000000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2**20`."""
    typed, value = text.strip().lower(), None
    if re.fullmatch(r"\d{1,3}([,_ ]\d{3}){1,300}", typed):
        value = Fraction(re.sub(r"\D", "", typed))
    elif re.fullmatch(r"\d{1,1000}|\d{1,99}(\.\d{1,99})?e\+?\d{1,3}", typed):
        value = Fraction(typed)
    elif power := re.fullmatch(r"(\d{1,9}) ?(?:\^|\*\*) ?(\d{1,4})", typed):
        value = Fraction(int(power[1]) ** int(power[2]))
    if value is None or value.denominator != 1 or value > 10**_MOST_DIGITS:
        raise BadInput(
            f"{name} must be a whole number up to 10^{_MOST_DIGITS}, such as 5000, 1e12 or 10^12, "
            f"but is {text[:40]!r}"
        )
    return int(value)


def as_count(value: Count, name: str) -> int:
    """From Python, where `1e15` is a float."""
    return value if type(value) is int else parse_count(str(value).removesuffix(".0"), name)


def parse_bytes(text: str) -> int:
    if size := re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?([mgt]i?)b?", text.strip().lower()):
        return int(Fraction(size[1]) * _UNITS[size[2]])
    raise BadInput(f"{text[:40]!r} is not an amount of memory, such as 800MB or 8GB")
