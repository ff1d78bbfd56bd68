"""Random names and second models, in terms of what a witness lists: see `Innovation/Witness/Encoding.lean`.

The checker knows only masses, which are not negative. So each such name is defined from one more function
of the world, and the checker refutes the claim with the definitions in place of the names.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import ceil
from typing import Any

from pybridge.language import syntax as s
from pybridge.language.analysis import N, applied, is_numeric, rewrite, unfold
from pybridge.language.parser import read
from pybridge.language.structure import Row, Structure, Values, WorldClass
from pybridge.lean.printing import Printer
from pybridge.models.claim import Claim

_Y = s.Variable("y")
_SHARE = "(max(a({0}), 0) + indicator(sum(x in Omega, max(a(x), 0)) = 0))"
_PROPORTIONAL = f"{_SHARE.format('y')}/sum(z in Omega, {_SHARE.format('z')})"
#: A number or a function is listed with its bound m added.
_CLAMPED = "max(-m, min(m, {0} - m))"


class Encoding:
    """`witness` lists the functions `listed`, and `lowered` puts a tree in terms of them."""

    def __init__(self, claim: Claim, witness: Structure) -> None:
        self._claim, self._is_sampled, self.witness = claim, bool(witness.corpora), witness
        self.listed: list[s.Function] = []
        self._meanings: dict[s.Name, Any] = {}
        self._sources: dict[s.Name, s.AnyFunction] = {}
        if claim.random and not self._is_sampled and any(getattr(x, "coarsens", "") for x in claim.names):
            self._tag_worlds()
        for name in (each for each in claim.names if each.own and each.varies):
            shift = ceil(max(map(abs, self._values(name)))) * is_numeric(name)
            source = self._sources[name] = self._source(name, shift)
            text = _PROPORTIONAL if getattr(name, "distribution", False) else _CLAMPED.format("a(y)")
            text = _CLAMPED.format("max(z in Omega, a(z))") if isinstance(name, s.Scalar) else text
            text = "{z in Omega : 0 < a(z)}" if isinstance(name, s.SetName) else text
            meaning = unfold(self._read(text, a=source, m=s.Number(Fraction(shift))))
            self._meanings[name] = _function(meaning) if isinstance(name, s.Function) else meaning

    def _read(self, text: str, **local: s.Node) -> Any:
        return read(text, self._claim.model.vocabulary, {"y": _Y, **local})

    def _values(self, name: s.Name) -> Iterator[Fraction]:
        witness = self.witness
        tables = [x.values for x in witness.blocks] + [c.numbers for c in witness.classes]
        tables += [part.values for each in witness.classes for part in each.parts]
        yield from (each[name.name] for each in tables if name.name in each)
        yield from (x for row in witness.corpora.values() for each in dict(row.own)[name.name] for x in each)

    def _list(self, value: Any) -> s.Function:
        """One more function. `value` takes a class and a part's values; or a row, and gives a column."""
        name, witness = f"#{len(self.listed)}", self.witness
        lean = f"own.varying {len(self.listed)} {'X' if self._is_sampled else self._claim.lean.world}"
        self.listed.append(s.Function(name, s.Level.WORLD, spelling=s.Spelling(lean=lean)))
        if self._is_sampled:
            rows = {
                X: replace(x, own=(*x.own, (name, (tuple(value(x)),)))) for X, x in witness.corpora.items()
            }
            self.witness = replace(witness, corpora=rows)
        else:
            classes = (
                replace(
                    c, parts=tuple(replace(x, values={**x.values, name: value(c, x.values)}) for x in c.parts)
                )
                for c in witness.classes
            )
            self.witness = replace(witness, classes=tuple(classes))
        return self.listed[-1]

    def _tag_worlds(self) -> None:
        """The checker tells worlds, and so their partitions, apart by p and by the function after it."""
        tags: dict[object, int] = {}

        def tag(world: WorldClass, values: Values) -> Fraction:
            return Fraction(
                tags.setdefault((*sorted(world.numbers.items()), *sorted(values.items())), len(tags))
            )

        self._list(tag)

    def _source(self, name: s.Name, shift: int) -> s.AnyFunction:
        """A function whose values are those of the name, plus `shift`."""
        if not self._is_sampled:
            if name.varies is not s.Level.WORLD:
                return s.Function(name.name, own=True)
            return self._list(lambda world, values: {**world.numbers, **values}[name.name] + shift)

        def column(world: int) -> s.Function:
            def at(row: Row) -> Iterable[Fraction]:
                return (row.at(world, y)[name.name] + shift for y in range(len(row.g)))

            return self._list(at)

        if all(len(set(dict(row.own)[name.name])) == 1 for row in self.witness.corpora.values()):
            # As a mean it is free of the world, as a second model must be.
            return _function(self._read("E[a(y)]", a=column(0)))
        # Each listed world is known by its p.
        worlds = [self._list(lambda _, c=c: (x.values["p"] for x in c.parts)) for c in self.witness.classes]
        text = "indicator(forall z in Omega: p(z) = b(z))*a(y)"
        terms = (self._read(text, a=column(index), b=each) for index, each in enumerate(worlds))
        return _function(reduce(lambda a, b: s.Binary("+", a, b), terms))

    def lowered(self, node: N) -> N:
        """The tree, with each such name replaced by its definition."""

        def rule(part: s.Node) -> s.Node:
            if isinstance(part, s.Value | s.Mass) and (function := self._meanings.get(part.function)):
                at: Any = part.children[1]
                # Lean's `mass` has a factor for the set, even if that is Ω.
                keeps_factor = at == s.OMEGA and part.function.distribution
                return applied(function, s.Filter(_Y, at, s.Member(_Y, at)) if keeps_factor else at).body  # type: ignore[union-attr]
            return self._meanings.get(part, part) if isinstance(part, s.Scalar | s.SetName) else part

        kept = unfold(node, lambda part: self._meanings.keys().isdisjoint(part.names))
        return rewrite(kept, rule) if self._meanings else node

    def instance(self, name: s.Name, printer: Printer) -> str:
        """The Lean term that the statement's variable for this name is given."""
        inner, meaning = printer.binding(_Y), self._meanings[name]
        if isinstance(name, s.Function):
            value = unfold(applied(self._sources[name] if name.distribution else meaning, _Y))
            text = (
                "Witness.proportional (ys₀ 0) " * name.distribution
                + f"fun {inner.names[_Y]} => {inner.text(value)}"
            )
        else:
            text = printer.text(meaning)
        return f"({''.join(f'fun {x} => ' for x in printer.lean.depends_on(name))}{text})"


def _function(value: s.Term) -> s.DefinedFunction:
    return s.DefinedFunction("", s.Aggregate("sum", _Y, s.OMEGA, value))
