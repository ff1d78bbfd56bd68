"""The typed tree of a claim: a `Term` is a number, a `Formula` is true or false, and a `Set` has statements.

The logic has an outer index under a probability (the world; the prompt) and a finite inner one (statements;
responses). A name says on what it depends, so a tree can be read with no model at hand.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from enum import IntEnum
from fractions import Fraction
from functools import cache
from typing import Any, Generic, Literal, TypeVar

Body = TypeVar("Body", bound="Node", covariant=True)


class Level(IntEnum):
    """On what a value depends."""

    FIXED = 0
    CORPUS = 1
    WORLD = 2


@dataclass(frozen=True)
class Spelling:
    """How a name is shown. `{0}` and `{1}` stand for arguments. What is empty has a default."""

    words: str = ""
    latex: str = ""
    lean: str = ""
    """For a definition, Lean must unfold this to the body; without it the body is printed."""


T = TypeVar("T")


class _remembered(Generic[T]):
    """`functools.cached_property` without its lock, which costs more than most of these values do."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, node: object, _: type | None = None) -> T:
        value = vars(node)[self._compute.__name__] = self._compute(node)
        return value


class _Tree:
    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # A dataclass's own hash would walk the whole tree at every look-up.
        cls.__hash__ = cls.__hash__  # type: ignore[method-assign]

    def __hash__(self) -> int:
        return self._hash

    @_remembered
    def _hash(self) -> int:
        return hash(tuple(map(vars(self).get, _compared_fields(type(self)))))  # type: ignore[arg-type]

    def __getstate__(self) -> dict[str, object]:
        """Without what is cached: a variable's `free` holds the variable itself."""
        return {
            name: x
            for name, x in vars(self).items()
            if name not in ("children", "level", "free", "names", "is_of_numbers", "_hash")
        }

    @_remembered
    def children(self) -> tuple[Node, ...]:
        """From left to right. Those of a definition are its arguments, not its body."""
        return tuple(getattr(self, name) for name in child_fields(type(self)))  # type: ignore[arg-type]

    def unfolded_children(self) -> tuple[Node, ...]:
        """A definition has its body in place of its arguments."""
        return (self.body,) if isinstance(self, Defined) else self.children

    @_remembered
    def level(self) -> Level:
        match self:
            case Scalar() | SetName() | Function():
                return self.varies
            case Probability() | Expectation() | Surely():
                return Level.CORPUS
            case CorpusAverage():
                return Level.FIXED
        return max((child.level for child in self.unfolded_children()), default=Level.FIXED)

    @_remembered
    def free(self) -> frozenset[Variable]:
        """The statements that are bound outside it."""
        if isinstance(self, Variable):
            return frozenset({self})
        if isinstance(self, Aggregate | Quantified | Filter):
            return self.domain.free | (self.body.free - {self.variable})
        return frozenset().union(*(child.free for child in self.children))

    @_remembered
    def names(self) -> tuple[Name, ...]:
        """The numbers, sets and functions that the value depends on, each once, in order of first use."""
        if isinstance(self, Scalar | SetName | Function):
            return (self,)
        return tuple({each.name: each for part in self.unfolded_children() for each in part.names}.values())

    @_remembered
    def is_of_numbers(self) -> bool:
        """Whether it speaks of no statement and no world, except through `Pr_X` and `E_X`."""
        if isinstance(self, CorpusAverage) or self == Size(OMEGA):
            return True
        is_plain = isinstance(self, Term | Formula) and self.level is Level.FIXED
        return is_plain and all(part.is_of_numbers for part in self.unfolded_children())


@cache
def _compared_fields(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind) if each.compare)


@cache
def child_fields(kind: type) -> tuple[str, ...]:
    """The names of the fields in which a node of this class has its children."""
    sorts = ("Term", "Formula", "Set", "Function", "Variable", "Term | Formula")
    return tuple(each.name for each in fields(kind) if each.type in sorts)


@dataclass(frozen=True)
class Variable(_Tree):
    """A bound statement."""

    name: str


@dataclass(frozen=True)
class Scalar(_Tree):
    """A natural number of the model, such as K; or, if `own`, a parameter, which may be any number.

    A name of any sort that is `own` and `varies` with the world is *random*.
    """

    name: str
    own: bool = False
    spelling: Spelling = field(default=Spelling(), compare=False, repr=False)
    varies: Level = field(default=Level.FIXED, kw_only=True, repr=False)


@dataclass(frozen=True)
class SetName(_Tree):
    """A set of the model; or, if `own`, any set."""

    name: str
    varies: Level = Level.FIXED
    own: bool = False
    spelling: Spelling = field(default=Spelling(), compare=False, repr=False)


@dataclass(frozen=True)
class Function(_Tree):
    """A number for each statement."""

    name: str
    varies: Level = Level.FIXED
    own: bool = False
    distribution: bool = False
    coarsens: str = ""
    """If set, this is the function of that name, averaged over each cell of the world's partition."""
    spelling: Spelling = field(default=Spelling(), compare=False, repr=False)


@dataclass(frozen=True)
class Defined(_Tree, Generic[Body]):
    """A name, or a form such as `abs(t)`, that stands for `body`. The arguments are already in the body."""

    name: str
    body: Body
    arguments: tuple[Node, ...] = ()
    own: bool = False
    total: bool = False
    """The model itself keeps the body's denominators from 0, so a claim need not assume that."""
    spelling: Spelling = field(default=Spelling(), compare=False, repr=False)
    general: Defined[Any] | None = field(default=None, compare=False, repr=False)
    """For a use of the user's definition with arguments: that definition, at its own parameters."""

    @_remembered
    def children(self) -> tuple[Node, ...]:
        return self.arguments

    def __hash__(self) -> int:
        return hash((self.name, self.arguments))


class DefinedTerm(Defined["Term"]):
    """A number such as `Mis`, or `abs(t)`."""


class DefinedFormula(Defined["Formula"]):
    """An abbreviation for a formula."""


class DefinedSet(Defined["Set"]):
    """A set such as `U`, or `supp(g)`."""


class DefinedFunction(Defined["Aggregate | AnyFunction"]):
    """A function such as `coarsen(p, g)`. Its body is its sum over Ω, or else another function.

    It is only ever an argument of a definition, so unfolding leaves none. See `analysis.applied`.
    """


@dataclass(frozen=True)
class Number(_Tree):
    value: Fraction


@dataclass(frozen=True)
class Negative(_Tree):
    operand: Term


@dataclass(frozen=True)
class Binary(_Tree):
    operator: Literal["+", "-", "*", "/", "min", "max"]
    left: Term
    right: Term


@dataclass(frozen=True)
class Power(_Tree):
    """The exponent is never negative: `x^-2` is read as `1/x^2`. Any other power is `Raised`."""

    base: Term
    exponent: int


@dataclass(frozen=True)
class Elementary(_Tree):
    """A function that not every ordered field has. Its arguments are its children."""

    function: str
    """A key of `enclosure.FUNCTIONS`, or "power"."""
    operand: Term


@dataclass(frozen=True)
class Raised(Elementary):
    """`operand ^ exponent`, whose `function` is "power". 0^0 is 1."""

    exponent: Term


@dataclass(frozen=True)
class Indicator(_Tree):
    """1 where the formula holds, and else 0."""

    event: Formula


@dataclass(frozen=True)
class Value(_Tree):
    function: Function
    statement: Variable


@dataclass(frozen=True)
class Mass(_Tree):
    function: Function
    members: Set


@dataclass(frozen=True)
class Size(_Tree):
    members: Set


@dataclass(frozen=True)
class Aggregate(_Tree):
    """It is 0 over the empty set."""

    operator: Literal["sum", "max", "min"]
    variable: Variable
    domain: Set
    body: Term


@dataclass(frozen=True)
class Probability(_Tree):
    """Over a world drawn afresh, given the corpus. Bound statements keep their values."""

    event: Formula


@dataclass(frozen=True)
class Expectation(_Tree):
    term: Term


@dataclass(frozen=True)
class CorpusAverage(_Tree):
    """`Pr_X` of a formula, or `E_X` of a term: over a world and a corpus drawn from it."""

    body: Term | Formula


@dataclass(frozen=True)
class Comparison(_Tree):
    """The parser reads a chain `a < b < c` as a conjunction of these."""

    operator: Literal["<", "<=", "=", "!=", ">=", ">"]
    left: Term
    right: Term


@dataclass(frozen=True)
class Not(_Tree):
    operand: Formula


@dataclass(frozen=True)
class Connective(_Tree):
    operator: Literal["and", "or", "->", "<->"]
    left: Formula
    right: Formula


@dataclass(frozen=True)
class Member(_Tree):
    statement: Variable
    members: Set


@dataclass(frozen=True)
class Same(_Tree):
    left: Variable
    right: Variable


@dataclass(frozen=True)
class Quantified(_Tree):
    quantifier: Literal["forall", "exists"]
    variable: Variable
    domain: Set
    body: Formula


@dataclass(frozen=True)
class Surely(_Tree):
    """The event has probability 1. Nobody types this: it is what a claim about the world asserts."""

    event: Formula


@dataclass(frozen=True)
class Everything(_Tree):
    """Ω."""


@dataclass(frozen=True)
class SetOperation(_Tree):
    operator: Literal["&", "\\", "union"]
    left: Set
    right: Set


@dataclass(frozen=True)
class Filter(_Tree):
    """`{variable in domain : body}`."""

    variable: Variable
    domain: Set
    body: Formula


#: A number that is not built from others by arithmetic, `Pr` or `E`. To algebra it is an unknown.
Quantity = Scalar | Mass | Size | Value | Aggregate | Indicator | Elementary | CorpusAverage | DefinedTerm
Term = Quantity | Number | Negative | Binary | Power | Probability | Expectation
Formula = Comparison | Not | Connective | Member | Same | Quantified | Surely | DefinedFormula
Set = Everything | SetName | SetOperation | Filter | DefinedSet
Name = Scalar | SetName | Function
Binder = Aggregate | Quantified | Filter
AnyFunction = Function | DefinedFunction
Node = Term | Formula | Set | AnyFunction | Variable

#: The name of the definition whose arguments are a `DefinedFunction`, and a statement or a set.
APPLICATION = "()"

ZERO = Number(Fraction(0))
ONE = Number(Fraction(1))
OMEGA = Everything()
