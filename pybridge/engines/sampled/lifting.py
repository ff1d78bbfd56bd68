"""A comparison of means over the corpus, from the same comparison given each corpus.

That is a claim of the first paper's model, in which `sr`, `count` and each root are the user's own names.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from pybridge.engines.proof import Failure, Goal, Proof
from pybridge.engines.sampled import facts, linear
from pybridge.engines.sampled.algebra import Algebra, atoms, name
from pybridge.engines.sampled.facts import Step
from pybridge.language import syntax as s
from pybridge.language.analysis import N, corpus_averages, map_children, names
from pybridge.language.printing import to_text
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Claim, names_of
from pybridge.models.corpus import CORPUS
from pybridge.models.reading import read_claim
from pybridge.models.sampled import SAMPLED
from pybridge.models.sampled.meaning import given_the_corpus

Prover = Callable[[Goal, float], Proof | Failure]


_STEP = SAMPLED.term("1/n")


def _given_the_corpus(node: N) -> N:
    def change(part: s.Node) -> s.Node:
        return given_the_corpus(part) if isinstance(part, s.CorpusAverage) else map_children(part, change)

    return map_children(node, change)


@dataclass
class _Hidden:
    """The user's name that stands for each thing that the first paper's model lacks."""

    taken: set[str]
    also: s.Term | None = None
    stands_for: dict[s.Node, s.Scalar | s.Function] = field(default_factory=dict)

    def __call__(self, node: s.Node) -> s.Node:
        is_count = isinstance(node, s.Function) and node.name == "count" and not node.own
        is_number = isinstance(node, s.CorpusAverage | s.Elementary) and not node.level and not node.free
        if is_count or is_number or node in (facts.SINGLETON_RATE, self.also):
            label = f"hidden{len(self.stands_for)}"
            while label in self.taken:
                label += "x"
            return self.stands_for.setdefault(node, (s.Function if is_count else s.Scalar)(label, own=True))
        return self(node.body) if isinstance(node, s.Defined) and node.own else map_children(node, self)

    def text(self, formula: s.Formula) -> str:
        return to_text(self(formula))

    def restore(self, line: str) -> str:
        shown = {label.name: to_text(node) for node, label in self.stands_for.items()}
        return re.sub(r"\bhidden\d+x*\b", lambda match: shown.get(match[0], match[0]), line)


@dataclass(frozen=True)
class Lifter:
    """`everywhere` has what the claim's hypotheses say at the corpus `X`, each with its Lean proof."""

    prove: Prover
    goal: Goal
    algebra: Algebra
    everywhere: Mapping[s.Formula, str]
    proofs: list[Proof] = field(default_factory=list)

    def lift(self, bound: s.Comparison, is_estimated: bool, seconds: float, quick: bool) -> Step | Failure:
        """`is_estimated` says that `sr` is there to be compared with the missing mass."""
        inner = _given_the_corpus(bound)
        taken = {each.name for each in self.goal.claim.names}
        # Where n matters only as 1/n, the algebra has one denominator less to clear.
        is_step = is_estimated and facts.DRAWS not in names(_Hidden(taken, _STEP)(inner))
        hidden = _Hidden(taken, _STEP if is_step else None)
        formula, *_ = map(hidden, (inner, *self.everywhere))
        known = dict(self._known(list(hidden.stands_for), is_estimated))
        assert isinstance(formula, s.Formula)
        reasons = {hidden.text(each): reason for each, reason in known.items()}
        given = [hidden.text(each.event if isinstance(each, s.Surely) else each) for each in known]
        claim = read_claim(
            to_text(formula),
            assume=[each.name for each in self.goal.claim.assumptions if not each.own],
            given=given,
            names=names_of(formula, *(x for each in known if isinstance(x := hidden(each), s.Formula))),
            models=[CORPUS],
        )
        claim = replace(claim, written_out=())
        found = self.prove(replace(self.goal, claim=claim, sizes={}, quick=quick), seconds)
        if isinstance(found, Failure):
            return replace(found, missing=hidden.restore(found.missing), established=())
        self.proofs.append(found)
        variables, hypotheses, needs = self._applied(claim, hidden, reasons)
        stated, rules = statement_of(claim), map(linear.average_rule, (bound.right, bound.left))
        order = "lt" if bound.operator == ">" else "le"
        proof = (
            "have atCorpus :",
            *f"{stated.text} := by".splitlines(),
            *(f"  {line}" for line in found.tactics),
            f"have there := fun X : Corpus Ω => atCorpus {variables}",
            f"refine Average.{order} (D := D) (n := n) {' '.join(map(str, rules))} ?_",
            "rintro X rfl possible",
            f"exact there X {hypotheses}",
        )
        words = [
            hidden.restore(line).replace("he claim", f"he bound {to_text(inner)}")
            for line in found.argument or ["The claim holds."]
        ]
        words[0] = f"Fix a corpus. {words[0]}"
        words[-1] += " Average that over the corpus."
        return Step(bound, proof, tuple(words), found.uses, needs)

    def _known(self, hidden: list[s.Node], is_estimated: bool) -> Iterator[tuple[s.Formula, str | Step]]:
        """What may help at a corpus. A hypothesis with a root or a mean that is not `hidden` does not."""
        for each in self.algebra.known:
            if each != facts.SIZES.at() and all(x in hidden for x in atoms(each.formula)):
                yield each.formula, each
        yield from ((x, reason) for x, reason in self.everywhere.items() if not corpus_averages(x))
        for atom in hidden:
            if isinstance(atom, s.Elementary | s.Binary):
                steps = [self.algebra.derive(s.Comparison(">=", atom, s.ZERO))]
                if is_estimated and isinstance(atom, s.Elementary) and atom.function == "sqrt":
                    steps.append(self.algebra.discharge(facts.ROOT_ABOVE_STEP.at(t=atom.operand)))
                yield from ((step.formula, step) for step in steps if step)
        known = facts.OF_THE_RATE | ({} if is_estimated else facts.OF_SINGLETONS)
        known = known if facts.SINGLETON_RATE in hidden else {}
        known |= facts.OF_COUNTS if any(isinstance(each, s.Function) for each in hidden) else {}
        yield from ((SAMPLED.formula(text), reason) for text, reason in known.items())

    def _applied(
        self, claim: Claim, hidden: _Hidden, reasons: Mapping[str, str | Step]
    ) -> tuple[str, str, tuple[Step, ...]]:
        """The arguments of the theorem about one corpus, and the steps among them."""
        stated, printer = statement_of(claim), self.algebra.printer
        originals: dict[s.Node, s.Node] = {label: node for node, label in hidden.stands_for.items()}
        own = [printer.argument(originals.get(x, x)) for x in claim.names if not x.spelling.lean]
        variables = [
            {"π": "(π X)"}.get(x, x) for x in list(stated.variables)[: len(stated.variables) - len(own)]
        ]
        outer = statement_of(self.goal.claim).hypotheses
        arguments: list[str | Step] = []
        for label, text in stated.hypotheses.items():
            if label not in stated.formulas:
                arguments.append(label if outer.get(label, text) == text else f"({label} X rfl possible)")
            else:
                arguments.append(reasons[to_text(stated.formulas[label])])
        texts = (x if isinstance(x, str) else name(x) for x in arguments)
        return (
            " ".join(["Ω", *variables, *own]),
            " ".join(texts),
            tuple(x for x in arguments if isinstance(x, Step)),
        )
