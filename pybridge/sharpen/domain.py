"""Intervals of values of `c`."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import floor

_STRIDES = (1, 4, 16, 2**8, 2**16, 2**32, 2**64)


@dataclass(frozen=True)
class Domain:
    """An interval, open but for its low end if `closed`. `None` is no bound."""

    low: Fraction | None = None
    high: Fraction | None = None
    closed: bool = False

    def __contains__(self, c: Fraction) -> bool:
        above = self.low is None or c > self.low or (self.closed and c == self.low)
        return above and (self.high is None or c < self.high)

    def __str__(self) -> str:
        bounds = [f"c {'>=' if self.closed else '>'} {self.low}"] * (self.low is not None)
        return " and ".join(bounds + [f"c < {self.high}"] * (self.high is not None)) or "every c"

    @property
    def start(self) -> Fraction:
        inside = [
            Fraction(1),
            Fraction(1, 2),
            floor(self.low or 0) + Fraction(1),
            (self.high or 0) - Fraction(1),
        ]
        return next((c for c in inside if c in self), ((self.low or 0) + (self.high or 0)) / Fraction(2))

    def narrowings(self) -> Iterator["Domain"]:
        """This open interval, and then its parts from 0 up and from 0 to 1, where most constants lie."""
        yield self
        if self.high is None or self.high > 0:
            for high in dict.fromkeys((self.high, min(self.high or Fraction(1), Fraction(1)))):
                if Fraction(0) in self:
                    yield from (Domain(Fraction(0), high, closed) for closed in (True, False))
                elif high != self.high and self.low is not None and self.low < 1:
                    yield Domain(self.low, Fraction(1))

    def towards(self, direction: int) -> Iterator[Fraction]:
        """Ever farther from `start`, up or down."""
        end = self.high if direction > 0 else self.low
        if end is not None and end in self:
            yield end
            return
        for stride in _STRIDES:
            yield self.start + direction * stride if end is None else end + (self.start - end) / (stride + 1)
