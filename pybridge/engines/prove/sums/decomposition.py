"""What a scope's hypotheses speak of: the cuts, the empty cells, and the tests that are still open."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pybridge.engines.prove.sums.atoms import Literal, Monomial, cube
from pybridge.engines.prove.sums.clauses import Clause
from pybridge.engines.prove.sums.scope import Branch
from pybridge.language import syntax as s
from pybridge.proof import lowering as trees
from pybridge.proof.lowering import Z, is_bound


def _met(node: s.Node, fixed_world: bool) -> Iterator[s.Formula | s.Term]:
    """The tests, and the atoms other than sums and means, that arithmetic meets. An inverse is `1/x`."""
    match node:
        case s.Member(_, s.Everything()) | s.Number() | s.Everything():
            pass
        case s.Comparison("<=", small, large):
            yield trees.less(large, small)
        case s.Binary("/", left, right):
            yield from _met(left, fixed_world)
            yield from (s.Binary("/", s.ONE, each) for each in trees.factors(right))
            yield from _met(right, fixed_world)
        case s.Mass(function, members):
            yield s.Value(function, Z)
            yield from _met(members, fixed_world)
        case s.Probability() | s.Expectation() if fixed_world:
            yield node
        case (
            s.Not()
            | s.Connective()
            | s.Negative()
            | s.Binary("+" | "-" | "*")
            | s.Power()
            | s.Indicator()
            | s.Size()
            | s.Filter()
            | s.Aggregate("sum")
            | s.Probability()
            | s.Expectation()
        ):
            yield from (
                x
                for child in node.children
                if not isinstance(child, s.Variable)
                for x in _met(child, fixed_world)
            )
        case _:
            assert isinstance(node, s.Formula | s.Term)
            yield node


def general(node: trees.N) -> trees.N:
    """With its free statements, other than named ones, called `Z` and so on."""
    free = [y for y in sorted(node.free, key=str) if is_bound(y)]
    return trees.renamed(node, {y: trees.variable("z", index) for index, y in enumerate(free, 1)})


@lru_cache(maxsize=20_000)
def _contents(test: s.Formula, fixed_world: bool) -> tuple[list[s.Formula], list[s.Term]]:
    """The tests and the numbers that a comparison is made of."""
    sides = test.children if isinstance(test, s.Comparison) else ()
    met = [general(x) for side in sides for x in _met(side, fixed_world)]
    return [x for x in met if isinstance(x, s.Formula)], [x for x in met if isinstance(x, s.Term)]


@dataclass
class Decomposition:
    """The cuts of `statements` are about `Z`. A cube is a monomial of tests alone."""

    scope: Branch
    statements: list[int] = field(default_factory=list)
    worlds: list[int] = field(default_factory=list)
    pairs: list[int] = field(default_factory=list)
    """Tests about several statements. They are factors like any other."""
    open: list[int] = field(default_factory=list)
    """Tests that are just true or false here, of which it is not known which."""
    numbers: dict[int, None] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    """Those that still say something, and are neither empty cells nor about open tests alone."""
    empty: list[Clause] = field(default_factory=list)
    _seen: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        scope, self.atoms = self.scope, self.scope.atoms
        for test in list(scope.known):
            self._look_into(test)
        for formula in scope.cuts:
            self._cut(self.atoms.test(formula))
        waiting = []
        for clause in scope.clauses:
            left = scope.undecided(clause.literals)
            if left is None:
                continue
            if not clause.variables and all(self._is_open(test) for test, _ in left):
                self._cut(left[0][0]) if left else None
                continue
            waiting.append((clause, left))
            conclusion = self.conclusion(left)
            for literal in left:
                self._look_into(literal[0]) if literal == conclusion else self._cut(literal[0])
        for clause, left in waiting:
            tests = {test for test, _ in left}
            cuts = self.statements if clause.variables == (Z,) else [] if clause.variables else self.worlds
            (self.empty if len(clause.variables) < 2 and tests <= set(cuts) else self.clauses).append(clause)

    def conclusion(self, literals: list[Literal]) -> Literal | None:
        """The last literal whose negation is an equation or a weak inequality."""
        for test, holds in reversed(literals):
            formula = self.atoms.formula(test)
            if isinstance(formula, s.Comparison) and holds == (formula.operator == "<"):
                return test, holds
        return None

    @cached_property
    def empty_statements(self) -> list[Monomial]:
        """The cubes that no statement passes."""
        return [cube(self.scope.undecided(x.literals) or ()) for x in self.empty if x.variables]

    @cached_property
    def empty_worlds(self) -> list[Monomial]:
        """The cubes that no typical world passes. Some speak of a named statement."""
        scope = self.scope
        instances = (scope.undecided(literals) for x in self.empty for _, literals in scope.instances(x))
        return [cube(x) for x in instances if x and all(test in self.worlds for test, _ in x)]

    @cached_property
    def unbounded(self) -> set[int]:
        """The numbers that may be unbounded functions of the world."""
        risks = (x for number in self.numbers for x in trees.risks(self.atoms.term(number)))
        return set(map(self.atoms.number, risks)).difference(self.scope.bounded)

    def _is_open(self, test: int) -> bool:
        atom = self.atoms.tests[test]
        return not any(map(is_bound, atom.free)) and (self.scope.fixed_world or not atom.in_world)

    def _cut(self, test: int) -> None:
        atom = self.atoms.tests[test]
        free = [y for y in atom.free if is_bound(y)]
        if len(free) == 1:
            test = self.atoms.at(test, {free[0]: Z})
        group = self.statements if len(free) == 1 else self.pairs if free else self.worlds
        group = self.open if self._is_open(test) else group
        if test in group or test in self.scope.known:
            return
        group.append(test)
        self._look_into(test)
        for a in self.scope.named if group is self.statements else ():
            self._cut(self.atoms.at(test, {Z: a}))

    def _look_into(self, test: int) -> None:
        if test not in self._seen:
            self._seen.add(test)
            tests, numbers = _contents(self.atoms.formula(test), self.scope.fixed_world)
            self.numbers |= dict.fromkeys(map(self.atoms.number, numbers))
            for each in list(map(self.atoms.test, tests)):
                self._cut(each)
