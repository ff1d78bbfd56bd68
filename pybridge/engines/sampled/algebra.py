"""The algebra outside `Pr_X` and `E_X`, to which each of those is one more unknown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pybridge.engines.catalogued import script
from pybridge.engines.inequality.engine import Engine, Stuck
from pybridge.engines.inequality.proof import Given, Hypothesis, support
from pybridge.engines.sampled import facts
from pybridge.engines.sampled.facts import Step
from pybridge.language import syntax as s
from pybridge.language.analysis import conjuncts, map_children, walk
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer

_EFFORT = (4000, 3, 1)


def _is_opaque(node: s.Node) -> bool:
    return isinstance(node, s.CorpusAverage | s.Elementary)


def atoms(node: s.Node) -> list[s.Term]:
    """The means, roots and the like; also those under a root."""
    parts = walk(node, lambda part: () if isinstance(part, s.CorpusAverage) else part.children)
    return list(dict.fromkeys(x for x in parts if isinstance(x, s.CorpusAverage | s.Elementary)))


def is_arithmetic(formula: s.Formula) -> bool:
    """Whether algebra can read it."""
    kinds = (s.Comparison, s.Not, s.Connective, s.Number, s.Scalar, s.Negative, s.Binary, s.Power)
    parts = walk(formula, lambda part: () if _is_opaque(part) or isinstance(part, s.Size) else part.children)
    return all(
        (isinstance(x, kinds) or _is_opaque(x) or x == s.Size(s.OMEGA))
        and getattr(x, "operator", "") != "<->"
        for x in parts
    )


@dataclass(frozen=True)
class Algebra:
    """`known` are the claim's hypotheses, and what else any step may use."""

    printer: Printer
    known: Sequence[Step]
    deadline: float

    def derive(self, goal: s.Formula, *steps: Step) -> Step | None:
        """Its `needs` are the steps that it uses, under the names that `name` gives them."""
        if same := next((each for each in (*steps, *self.known) if each.formula == goal), None):
            return Step(goal, (f"exact {name(same)}",), needs=(same,))
        wanted = dict.fromkeys(x for each in (goal, *(step.formula for step in steps)) for x in atoms(each))
        usable = [*steps, *self.known, *(each for atom in wanted for each in facts.about(atom))]
        hypotheses = {Hypothesis(self._plain(x.formula), Given(name(x))): x for x in dict.fromkeys(usable)}
        try:
            argument = Engine(self.deadline, *_EFFORT).prove(self._plain(goal), hypotheses)
        except Stuck:
            return None
        used = support(argument.needs)
        tactics = script.tactics(argument, self.printer.taken, self.printer)
        return Step(goal, tuple(tactics), needs=tuple(x for each, x in hypotheses.items() if each in used))

    def discharge(self, step: Step) -> Step | None:
        """The conclusion of a lemma, once its premise is shown. Its `needs` may help with that."""
        if not (isinstance(step.formula, s.Connective) and step.formula.operator == "->"):
            return step
        links = list(filter(None, map(self.discharge, step.needs)))
        shown = []
        for part in conjuncts(step.formula.left):
            if not (found := self.derive(part, *links)):
                return None
            shown.append(found)
        premise = _paired(step.formula.left, iter(shown))
        return replace(
            step, formula=step.formula.right, proof=(f"{step.proof[0]} {premise}",), needs=tuple(shown)
        )

    def _plain(self, formula: s.Formula) -> s.Formula:
        def hide(node: s.Node) -> s.Node:
            if _is_opaque(node):
                return s.Scalar(to_text(node), True, s.Spelling(lean=self.printer.text(node)))
            return map_children(node, hide)

        return map_children(formula, hide)


def _paired(formula: s.Formula, parts: Iterator[Step]) -> str:
    if isinstance(formula, s.Connective) and formula.operator == "and":
        return f"⟨{_paired(formula.left, parts)}, {_paired(formula.right, parts)}⟩"
    return name(next(parts))


def name(step: Step) -> str:
    """A mark that the finished script replaces by a name."""
    return f"‹{hash((step.formula, step.proof)) % 10**15}›"


def in_order(steps: Iterable[Step]) -> list[Step]:
    """These and all that they need, each after what it needs."""
    return list({name(x): x for step in steps for x in (*in_order(step.needs), step)}.values())
