"""Proofs of claims with `Pr_X` and `E_X`.

Each linear bound in the conclusion is shown given each corpus, and averaged. What holds only in each world,
such as a Good-Turing bound, is first subtracted from it; for two events, that is the union bound.
"""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, permutations

from pybridge.engines.inequality.engine import OutOfTime
from pybridge.engines.proof import OUT_OF_TIME, Failure, Goal, Proof
from pybridge.engines.refute.corpora import search
from pybridge.engines.sampled import facts, linear
from pybridge.engines.sampled.algebra import Algebra, atoms, in_order, is_arithmetic, name
from pybridge.engines.sampled.facts import Step
from pybridge.engines.sampled.lifting import Lifter, Prover
from pybridge.engines.sampled.plans import Plan, plans
from pybridge.language import syntax as s
from pybridge.language.analysis import N, conclusion, corpus_averages, premises, unfold, walk
from pybridge.language.printing import to_text
from pybridge.lean.printing import Printer
from pybridge.lean.statement import Statement, statement_of
from pybridge.lean.theorem import PROVER
from pybridge.models.sampled import SAMPLED
from pybridge.solver.polynomial import TooLarge

#: For the first try of a plan, and for a look for a counterexample once one has failed.
_FIRST_SECONDS, _SCREEN_SECONDS = 1.5, 0.6

#: What a script must import, by what it cites.
_MODULES = {"": "Joint", "Rules.": "Sums", "Logs.": "Logs"}


class _IsFalse(Exception):
    pass


def find_proof(at_corpus: Prover, goal: Goal, seconds: float) -> Proof | Failure:
    """`at_corpus` proves claims of the first paper's model."""
    formula = _written_out(goal.claim.formula)
    if not is_arithmetic(conclusion(formula)):
        return Failure("outside Pr_X and E_X the prover knows only arithmetic, with and, or, not and ->")
    if any(each.own and each.varies for each in goal.claim.names):
        return Failure("the prover has no law of Pr_X or E_X for the names that vary with the corpus")
    try:
        return _Attempt(at_corpus, goal, formula, time.monotonic() + seconds).run()
    except (OutOfTime, TooLarge, _IsFalse) as error:
        return Failure(str(error))


def _written_out(node: N) -> N:
    """Without the abbreviations that algebra must see through, and the user's."""
    return unfold(node, lambda x: isinstance(x, s.Defined) and not x.own and not _is_outer(x))


def _is_outer(node: s.Node) -> bool:
    return node.level is s.Level.FIXED and not node.free


class _Attempt:
    def __init__(self, at_corpus: Prover, goal: Goal, formula: s.Formula, deadline: float) -> None:
        self.goal, self.formula, self.deadline = goal, formula, deadline
        self.stated = statement_of(goal.claim, goal.sizes)
        known, everywhere = _hypotheses(self.stated, formula)
        self.printer = Printer.of(goal.claim.model, goal.claim.names)
        self.algebra = Algebra(self.printer, known, deadline)
        self.lifter = Lifter(at_corpus, goal, self.algebra, everywhere)
        self.failure = Failure("it does not follow from what holds at each corpus and in each world")
        self.is_screened = goal.quick

    def run(self) -> Proof | Failure:
        wanted, is_sparse = conclusion(self.formula), self.goal.claim.assumes("sparse")
        targets = list(dict.fromkeys(linear.bounds(wanted)))
        has_means = corpus_averages(self.formula, *self.goal.claim.hypotheses)
        shown: list[Step] = []
        if final := self.algebra.derive(wanted):
            return self._proof(final)
        for is_quick in (True, False)[: 2 - self.goal.quick]:
            for target in [*targets, *(self._stock() if is_quick and not self.goal.quick else ())]:
                if target in (x.formula for x in shown) or not (has_means or self.lifter.everywhere):
                    continue
                ways = plans(target, self.algebra, is_sparse) if target in targets else [Plan(target)]
                if step := next(filter(None, (self._follow(target, way, is_quick) for way in ways)), None):
                    shown.append(step)
                    if final := self.algebra.derive(wanted, *shown):
                        return self._proof(final)
        return replace(self.failure, established=tuple(f"{to_text(x.formula)}." for x in shown))

    def _stock(self) -> Iterator[s.Comparison]:
        """For a claim that is not linear: the range of each mean, and their order."""
        means = [x for x in atoms(self.formula) if isinstance(x, s.CorpusAverage)]
        is_linear = linear.average_rule(s.Binary("-", *sides)) if (sides := _sides(self.formula)) else None
        if not is_linear or any(map(corpus_averages, premises(self.formula))):
            expectations = [each for each in means if isinstance(each.body, s.Term)]
            pairs: list[tuple[s.Term, s.Term]] = [
                *((x, s.ZERO) for x in expectations),
                *((s.ONE, x) for x in expectations),
            ]
            yield from (s.Comparison(">=", *pair) for pair in (*pairs, *permutations(means[:3], 2)))

    def _follow(self, target: s.Comparison, plan: Plan, is_quick: bool) -> Step | None:
        if plan.cited and (direct := self.algebra.derive(target, *plan.cited)):
            return direct
        if not self.algebra.derive(target, *plan.cited, Step(plan.rest, ())):
            return None
        if (left := self.deadline - time.monotonic()) <= 0:
            raise OutOfTime
        is_estimated = any(facts.SINGLETON_RATE in walk(each.formula) for each in plan.cited)
        seconds = min(left, _FIRST_SECONDS) if is_quick else left / 2
        lifted = self.lifter.lift(plan.rest, is_estimated, seconds, is_quick)
        if isinstance(lifted, Step):
            return self.algebra.derive(target, *plan.cited, lifted)
        if not self.is_screened:
            self.is_screened = True
            if search.is_soon_refuted(self.goal, _SCREEN_SECONDS):
                raise _IsFalse("the claim is false")
        if lifted.timed_out and not is_quick:
            self.failure = Failure(OUT_OF_TIME)
        return None

    def _proof(self, final: Step) -> Proof:
        steps = in_order(final.needs)
        lines = [" ".join([self.stated.intro, *_patterns(self.formula, count(1))])]
        for each in steps:
            lines += [f"have {name(each)} : {self.printer.text(each.formula)} := by"]
            lines += [f"  {line}" for line in each.proof]
        lines += [f"show {self.printer.text(final.formula)}", *final.proof]
        names = {name(each): f"fact_{index}" for index, each in enumerate(steps, 1)}
        tactics = [re.sub(r"‹\d+›", lambda mark: names[mark[0]], line) for line in lines]
        inner = [x for x in self.lifter.proofs if any(_contains(each.proof, x.tactics) for each in steps)]
        words = [line.replace("{}", to_text(each.formula)) for each in steps for line in each.words]
        modules = [f"{PROVER}.{x}" for mark, x in _MODULES.items() if any(mark in line for line in tactics)]
        cites_chance = any("Pr_X" in line for line in words) and inner
        used = {
            text
            for label, text in self.stated.assumed.items()
            if any(each.proof[0].endswith(f" {label}") or f" {label} " in each.proof[0] for each in steps)
            or any(text not in x.unused for x in inner)
        }
        return Proof(
            imports=tuple(sorted({PROVER, *modules, *(m for x in inner for m in x.imports)})),
            tactics=tuple(tactics),
            argument=(*words, f"The claim follows{' by the union bound' * bool(cites_chance)}."),
            uses=tuple(dict.fromkeys(result for each in steps for result in each.uses)),
            unused=tuple(text for text in self.stated.assumed.values() if text not in used),
            conditions=tuple(dict.fromkeys(added for each in inner for added in each.conditions)),
            lemmas=tuple(dict.fromkeys(lemma for each in inner for lemma in each.lemmas)),
        )


def _contains(lines: Sequence[str], part: Sequence[str]) -> bool:
    return {line.strip() for line in part} <= {line.strip() for line in lines}


def _sides(formula: s.Formula) -> tuple[s.Term, s.Term] | None:
    last = conclusion(formula)
    return (last.left, last.right) if isinstance(last, s.Comparison) else None


def _patterns(formula: s.Formula, numbers: Iterator[int]) -> Iterator[str]:
    """They name the conjuncts of the premises in order."""

    def pattern(part: s.Formula) -> str:
        if isinstance(part, s.Connective) and part.operator == "and":
            return f"⟨{pattern(part.left)}, {pattern(part.right)}⟩"
        return f"premise_{next(numbers)}"

    while isinstance(formula, s.Connective) and formula.operator == "->":
        yield pattern(formula.left)
        formula = formula.right


def _hypotheses(stated: Statement, formula: s.Formula) -> tuple[list[Step], dict[s.Formula, str]]:
    """What is known before the corpus is drawn, and what is known at the corpus `X`."""
    labelled = {label: _written_out(each) for label, each in stated.formulas.items()}
    labelled |= {f"premise_{index}": each for index, each in enumerate(premises(formula), 1)}
    if "r_ge" in stated.hypotheses:
        labelled["r_ge"] = SAMPLED.formula("1 <= r")
    known, everywhere = [facts.SIZES.at()], {}
    for label, each in labelled.items():
        match each:
            case s.Comparison("=", s.CorpusAverage(event), s.ONE) if isinstance(event, s.Formula):
                is_sure = event.level is s.Level.WORLD
                rule = "surely_given_of_PrJoint" if is_sure else "holds_of_PrJoint"
                everywhere[s.Surely(event) if is_sure else event] = f"({rule} {label} X rfl possible)"
        if each.level or not is_arithmetic(each):
            everywhere[each] = f"({label} X rfl possible)" if each.level else label
        else:
            known.append(Step(each, (f"exact {label}",)))
    return known, everywhere
