"""From a claim's Lean statement to a scope to refute, and back from the refutation to a whole script."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pybridge.engines.proof import Proof
from pybridge.engines.sums import trees
from pybridge.engines.sums.clauses import Origin, Role
from pybridge.engines.sums.scope import Scope
from pybridge.engines.sums.story import argument
from pybridge.engines.sums.wording import Wording
from pybridge.engines.sums.writer import (
    CHANCE,
    DENIAL,
    IS_TYPICAL,
    SURE,
    TYPICAL,
    Block,
    Writer,
    after,
    applied,
    indented,
    mentioned,
)
from pybridge.language import syntax as s
from pybridge.language.analysis import asserted, conclusion, names
from pybridge.lean.statement import statement_of
from pybridge.models.claim import Claim, Reading

MODULE = "Innovation.Prover.Sums"


@dataclass(frozen=True)
class Hypothesis:
    """`proof` is of the formula as it is asserted. `assumed` is how the claim lists it, if it does."""

    name: str
    formula: s.Formula
    proof: str
    reason: str
    assumed: str = ""


class Setting:
    def __init__(self, claim: Claim, sizes: Mapping[str, int]) -> None:
        self.claim, self.statement = claim, statement_of(claim, sizes)
        self.writer, self.wording = Writer(claim), Wording(claim)
        primitives = claim.model.signature.primitives
        self.goal = trees.lowered(claim.formula, primitives)
        self.hypotheses = [
            Hypothesis(
                self.writer.fresh("given"),
                trees.lowered(x.event if isinstance(x, s.Surely) else x, primitives),
                *rest,
            )
            for x, *rest in self._hypotheses()
        ]
        self.own = [x.formula for x in self.hypotheses if x.proof in self.statement.formulas]

    def _hypotheses(self) -> Iterator[tuple[s.Formula, str, str, str]]:
        claim, model, statement = self.claim, self.claim.model, self.statement
        prover = claim.lean.prover
        for each in claim.standing:
            if each.formula and each.name in prover.lemmas:
                yield each.formula, prover.lemmas[each.name].format(each.name), "", ""
        mentions = {
            *claim.names,
            *(x for each in claim.standing if each.formula for x in names(each.formula)),
        }
        for text in model.facts:
            if text in prover.lemmas and mentions.issuperset(names(model.formula(text))):
                yield model.formula(text), prover.lemmas[text], "", ""
        for each, (label, assumed) in zip(claim.assumptions, statement.assumed.items(), strict=True):
            if label in statement.formulas:
                yield statement.formulas[label], label, each.name or "assumption", assumed
            elif each.formula and each.name in prover.lemmas:
                everywhere = claim.reading is Reading.EVERY_CORPUS and each.everywhere
                proof = prover.lemmas[each.name].format(prover.at_hand.format(label) if everywhere else label)
                yield each.formula, proof, each.name, assumed
        yield from (
            (x, label, "", "") for label, x in statement.formulas.items() if label not in statement.assumed
        )

    def scope(self, fixed_world: bool) -> Scope:
        """With the hypotheses, and not yet the goal."""
        scope = Scope(self.writer, self.wording, fixed_world)
        for each in self.hypotheses:
            sure = trees.in_world(each.formula)
            proof = applied(each.name, *self.writer.arguments(sure, ()))
            scope.assume(
                each.formula, proof, Origin(each.reason, each.formula, background=not each.reason), sure
            )
        if fixed_world:
            scope.forget_means(but_closed=True)
        return scope

    def deny(self, scope: Scope, goal: s.Formula) -> list[str]:
        """Assumes that the goal fails. Gives the tactics that lead there."""
        world, name = self.writer.world, DENIAL
        denial = f"Classical.byContradiction fun {name} => ?_"
        if scope.fixed_world:
            rule = "mono" if trees.in_world(goal) else "in_some_world"
            denial = f"{CHANCE}.{rule} {SURE} fun {world} {IS_TYPICAL} => {denial}"
        elif trees.in_world(goal):
            goal, denial = trees.equal(s.Probability(goal), s.ONE), f"{CHANCE}.surely_of_Pr ({denial})"
        while isinstance(goal, s.Connective) and goal.operator == "->":
            scope.assume(
                goal.left,
                f"(Facts.not_implies {name}).1",
                Origin("the premise", goal.left, role=Role.PREMISE),
            )
            goal, name = goal.right, f"(Facts.not_implies {name}).2"
        scope.assume(s.Not(goal), name, Origin(role=Role.GOAL))
        return [f"refine {denial}"]

    def proof(self, parts: Mapping[s.Formula, Block]) -> Proof:
        """From a proof of each of `parts_of(self.goal)`."""
        block, said = self._joined(parts), [argument(each.story()) for each in parts.values()]
        if len(parts) > 1:
            headings = (f"To show {self.wording.text(conclusion(part))}:" for part in parts)
            said = [(heading, *lines) for heading, lines in zip(headings, said, strict=True)]
        steps = [line for lines in said for line in lines]
        notation = [
            x for name, x in self.wording.notation.items() if any(f"{name}(" in line for line in steps)
        ]
        needed, text = mentioned(block.lines), self.writer.printer.text
        used = [each for each in self.hypotheses if each.name in needed]
        sure = [each for each in used if trees.in_world(each.formula)]
        lines = [f"have {x.name} : {text(x.formula)} := {x.proof}" for x in used if x not in sure]
        world, certainty = self.writer.world, f"{CHANCE}.always fun _ => trivial"
        for each in reversed(sure):
            certainty = f"{CHANCE}.both ({each.proof}) ({certainty})"
        typical = " ∧ ".join([*(f"({text(each.formula)})" for each in sure), "True"])
        lines += [f"let {TYPICAL} {self.writer.any_world} : Prop := {typical}"]
        lines += [f"have {SURE} : {CHANCE}.Surely {TYPICAL} := {certainty}"]
        lines += [
            f"have {each.name} := fun {self.writer.any_world} (h : {TYPICAL} {world}) => h{'.2' * index}.1"
            for index, each in enumerate(sure)
        ]
        whole = after(self.writer.abbreviations, Block([*lines, *block.lines]))
        needed = mentioned(whole.lines)
        cited = [lemma for name, lemma in self.writer.cited.items() if name in needed]
        return Proof(
            tuple(sorted({MODULE, *(module for lemma in cited for module in lemma.imports)})),
            (self.statement.intro, f"let {CHANCE} := {self.claim.lean.prover.chance}", *whole.lines),
            (*notation, *steps),
            uses=tuple(dict.fromkeys(lemma.result for lemma in cited if lemma.result)),
            unused=tuple(
                x for x in self.statement.assumed.values() if x not in {each.assumed for each in used}
            ),
        )

    def _joined(self, parts: Mapping[s.Formula, Block]) -> Block:
        text, proofs = self.writer.printer.text, {part: self.writer.fresh("part") for part in parts}
        show = f"show {text(asserted(self.goal))}"
        if self.goal in parts:
            return Block([show, *parts[self.goal].lines])
        lines = [
            x
            for part, block in parts.items()
            for x in (f"have {proofs[part]} : {text(part)} := by", *indented(block.lines))
        ]
        return Block([*lines, show, f"exact {_whole(self.goal, [proofs[x] for x in parts_of(self.goal)])}"])


def parts_of(goal: s.Formula) -> list[s.Formula]:
    """The conjuncts of its conclusion, each with the premises. Each is easier alone, with fewer tests."""
    match goal:
        case s.Connective("and", left, right) if not trees.in_world(goal):
            return [*parts_of(left), *parts_of(right)]
        case s.Connective("->", premise, rest) if not trees.in_world(goal):
            return [trees.implies(premise, part) for part in parts_of(rest)]
    return [goal]


def _whole(goal: s.Formula, proofs: Sequence[str], depth: int = 0) -> str:
    if len(proofs) == 1:
        return proofs[0]
    assert isinstance(goal, s.Connective)
    if goal.operator == "->":
        h = trees.indexed("premise", depth)
        return f"fun {h} => {_whole(goal.right, [f'{each} {h}' for each in proofs], depth + 1)}"
    middle = len(parts_of(goal.left))
    return f"⟨{_whole(goal.left, proofs[:middle], depth)}, {_whole(goal.right, proofs[middle:], depth)}⟩"
