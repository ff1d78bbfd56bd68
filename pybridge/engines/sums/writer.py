"""Lean text: terms, fresh names, and steps that are written out only if something later names them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pybridge.engines.sums import trees
from pybridge.engines.sums.atoms import Atoms, Literal
from pybridge.engines.sums.sources.lemma import Lemma
from pybridge.engines.sums.story import Story
from pybridge.language import syntax as s
from pybridge.lean.printing import Printer
from pybridge.models.claim import Claim

#: The model's probability; what is sure of a world; that it is sure; and that it holds of the one at hand.
CHANCE, TYPICAL, SURE, IS_TYPICAL = "chance₀", "Typical₀", "sure₀", "typical₀"
#: That the claim is false.
DENIAL = "denial₀"

_NAME = re.compile(r"[A-Za-z]+[₀-₉]+")
_STATEMENTS: dict[s.Node, str] = {
    trees.variable(stem, i): trees.indexed(stem, i) for stem in "axyz" for i in range(1, 40)
}


def mentioned(lines: Iterable[str]) -> set[str]:
    return set(_NAME.findall("\n".join(lines)))


def replaced(text: str, names: dict[str, str]) -> str:
    return _NAME.sub(lambda found: names.get(found[0], found[0]), text)


def applied(*words: str) -> str:
    return f"({' '.join(words)})" if len(words) > 1 else words[0]


def indented(lines: Sequence[str], first: str = "  ") -> list[str]:
    return [first + lines[0], *(f"  {line}" for line in lines[1:])]


@dataclass(frozen=True)
class Block:
    """Tactics, and what they say to a reader."""

    lines: Sequence[str]
    story: Story = list


@dataclass(frozen=True)
class Step(Block):
    names: tuple[str, ...] = ()


def after(steps: Sequence[Step], block: Block) -> Block:
    """The block, preceded by the steps that it needs."""
    kept, needed = [block], mentioned(block.lines)
    for step in reversed(steps):
        if not needed.isdisjoint(step.names):
            kept.insert(0, step)
            needed |= mentioned(step.lines)
    return Block([line for each in kept for line in each.lines], lambda: [x for y in kept for x in y.story()])


@dataclass(frozen=True)
class _Printer(Printer):
    def layout(self, node: s.Node) -> tuple[str, int]:
        match node:
            case s.Probability(body) | s.Expectation(body) | s.Surely(body):
                head = {s.Probability: "Pr", s.Expectation: "law.expect", s.Surely: "Surely"}[type(node)]
                return f"({CHANCE}.{head} fun {self.lean.world} => {self.text(body)})", super().layout(s.ONE)[
                    1
                ]
            case s.Power(s.Number() as base, exponent):
                return f"(({self.text(base)} : R) ^ {exponent})", super().layout(s.ONE)[1]
        return super().layout(node)

    def binding(self, node: s.Name | s.Variable) -> Printer:
        return self if node in _STATEMENTS else super().binding(node)


@dataclass
class Writer:
    claim: Claim
    atoms: Atoms = field(default_factory=Atoms)
    abbreviations: list[Step] = field(default_factory=list)
    cited: dict[str, Lemma] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)
    _tests: dict[s.Formula, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        lean, plain = self.claim.lean, Printer.of(self.claim.model, self.claim.names)
        self.printer = _Printer(plain.model, lean, {**plain.names, **_STATEMENTS}, plain.taken)
        self.world, self.statement = lean.world, lean.types[-1]
        self.any_world = f"({lean.world} : {lean.prover.worlds})"

    def fresh(self, stem: str) -> str:
        self._counts[stem] += 1
        return trees.indexed(stem, self._counts[stem])

    def number(self, term: s.Term) -> str:
        return f"({self.printer.text(term)} : R)"

    def literal(self, literal: Literal) -> str:
        """By an abbreviation, so that Lean reads each formula once."""
        formula = self.atoms.formula(literal[0])
        arguments = sorted(formula.free, key=str)
        own = [trees.variable("z", index) for index, _ in enumerate(arguments, 1)]
        shape, varies = (
            trees.renamed(formula, dict(zip(arguments, own, strict=True))),
            trees.in_world(formula),
        )
        if shape not in self._tests:
            name = self._tests[shape] = self.fresh("B")
            binders = [self.any_world] * varies + [f"({y.name} : {self.statement})" for y in own]
            line = " ".join(["let", name, *binders, ": Prop :=", self.printer.text(shape)])
            self.abbreviations.append(Step([line], names=(name,)))
        text = applied(self._tests[shape], *[self.world] * varies, *(y.name for y in arguments))
        return text if literal[1] else f"(¬{text})"

    def general(self, sure: bool, variables: Sequence[s.Variable], *parts: str) -> str:
        """A chain of implications, for all these statements, and if `sure` for every typical world."""
        prefix = f"∀ {self.world}, {TYPICAL} {self.world} → " * sure
        return prefix + "".join(f"∀ {y.name} : {self.statement}, " for y in variables) + " → ".join(parts)

    def arguments(self, sure: bool, variables: Iterable[s.Variable]) -> list[str]:
        """Those of something of a `general` type."""
        return [self.world, IS_TYPICAL] * sure + [y.name for y in variables]


def abstracted(names: Sequence[str], body: str) -> str:
    return f"fun {' '.join(names)} => {body}" if names else body
