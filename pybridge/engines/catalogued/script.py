"""A proof as Lean tactics."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pybridge.engines.catalogued.facts import LEAN, Cited
from pybridge.engines.catalogued.means import Mean
from pybridge.engines.catalogued.steps import (
    Averaged,
    Bridge,
    Covered,
    EveryWorld,
    InWorld,
    Linearity,
    Proof,
    Range,
)
from pybridge.engines.inequality.proof import (
    Argument,
    Cases,
    Extremum,
    Factor,
    Gap,
    Given,
    Hypothesis,
    Multiplicand,
    Part,
    Refutation,
    Square,
    Totality,
    in_order,
)
from pybridge.language.analysis import asserted, depends_on_world
from pybridge.language.syntax import (
    Binary,
    Comparison,
    Connective,
    Formula,
    Negative,
    Not,
    Number,
    Power,
    Term,
)
from pybridge.lean.printing import Printer

#: The lines of a tactic block, with no indentation common to all.
Lines = list[str]
#: The hypotheses that have been named so far, on the way to one line.
Names = dict[Hypothesis, str]

_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div"}


def tactics(proof: Proof, reserved: Iterable[str], printer: Printer = LEAN) -> Lines:
    """The proof of a statement's conclusion, once its variables and hypotheses have the `reserved` names."""
    writer = _Writer(printer, Counter(reserved))
    names: Names = {}
    lines = writer.hoist(proof.needs, names)
    return lines + (
        writer.argument(proof, names) if isinstance(proof, Argument) else writer.world(proof, names)
    )


def _indented(lines: Lines, bullet: str = " ") -> Lines:
    return [f"{bullet} {lines[0]}", *(f"  {line}" for line in lines[1:])]


@dataclass
class _Writer:
    lean: Printer
    taken: Counter[str] = field(default_factory=Counter)

    def fresh(self, stem: str) -> str:
        self.taken[stem] += 1
        name = stem if self.taken[stem] == 1 and len(stem) > 1 else f"{stem}{self.taken[stem]}"
        return self.fresh(stem) if name != stem and self.taken[name] else name

    def hoist(self, needs: Iterable[Hypothesis], names: Names) -> Lines:
        """State what can be stated already, so that it is shared, and so that no inner world captures `p`."""
        lines = []
        for hypothesis in in_order(needs):
            movable = isinstance(hypothesis.reason, Cited | Given) or not depends_on_world(hypothesis.formula)
            if movable and hypothesis.suppositions <= names.keys():
                lines += self.state(hypothesis, names)
        return lines

    def state(self, hypothesis: Hypothesis, names: Names) -> Lines:
        if hypothesis in names:
            return []
        reason, formula = hypothesis.reason, hypothesis.formula
        if isinstance(reason, Given):
            names[hypothesis] = reason.name
            return []
        if isinstance(reason, Argument | Bridge):
            block = (
                self.argument(reason, dict(names))
                if isinstance(reason, Argument)
                else self.bridge(reason, names)
            )
            names[hypothesis] = self.fresh("h" if isinstance(reason, Argument) else "step")
            return [f"have {names[hypothesis]} : {self.lean.text(formula)} := by", *_indented(block)]
        lines = [line for need in reason.needs for line in self.state(need, names)]
        if isinstance(reason, Cited):
            names[hypothesis] = self.fresh(reason.fact.lean.rpartition(".")[2])
            return _have(names[hypothesis], self.lean.text(asserted(formula)), _citation(reason, self.lean))
        names[hypothesis] = self.fresh("h")
        return lines + _have(names[hypothesis], self.lean.text(formula), _justification(hypothesis, names))

    def argument(self, argument: Argument, names: Names) -> Lines:
        names |= {premise: self.fresh("premise") for premise in argument.premises}
        names[argument.negation] = self.fresh("otherwise")
        lines = (
            [" ".join(["intro", *(names[premise] for premise in argument.premises)])]
            if argument.premises
            else []
        )
        return [
            *lines,
            f"suppose_not {names[argument.negation]}",
            *self.refutation(argument.refutation, names),
        ]

    def refutation(self, refutation: Refutation, names: Names) -> Lines:
        lines = self.hoist(refutation.needs, names)
        if not isinstance(refutation, Cases):
            lines += [line for need in refutation.needs for line in self.state(need, names)]
            products = [
                (weight, [_multiplicand(factor, names, self.lean) for factor in factors])
                for weight, factors in refutation.products
            ]
            return [*lines, f"sum_to_zero {_factored(products)}"]
        lines += self.state(refutation.disjunction, names)
        name = self.fresh("alternative")
        lines.append(f"rcases {_as_disjunction(refutation.disjunction, names)} with {name} | {name}")
        for case, branch in refutation.branches:
            lines += _indented(self.refutation(branch, names | {case: name}), "·")
        return lines

    def bridge(self, bridge: Bridge, names: Names) -> Lines:
        rule = "Pr_le_Pr possible"
        if isinstance(bridge, Covered):
            first, *rest = (".holds" if happens else ".fails" for _, happens in bridge.outcomes)
            for bound in rest:
                first = f"(.or {first} {bound})"
            rule = f"union_bound possible {first}"
        elif isinstance(bridge, Averaged):
            rule = f"Mean.le possible {_mean(bridge.smaller)} {_mean(bridge.larger)}"
        return [f"refine {rule} ?_", *self.world(bridge.world, dict(names))]

    def world(self, world: EveryWorld, names: Names) -> Lines:
        sure = {known: names[known.reason.sure] for known in world.used if isinstance(known.reason, InWorld)}
        names |= {known: f"{name}'" for known, name in sure.items()}
        return [
            " ".join(["fix_world p", *sure.values()]),
            *self.outcomes(world.events, world.arguments, names),
        ]

    def outcomes(self, events: Sequence[Formula], arguments: Sequence[Argument], names: Names) -> Lines:
        if not events:
            return self.argument(arguments[0], dict(names))
        half = len(arguments) // 2
        branches = [self.outcomes(events[1:], part, names) for part in (arguments[:half], arguments[half:])]
        split = f"refine by_indicator (R := R) {self.lean.argument(events[0])} ?_ ?_"
        return [split, *(line for branch in branches for line in _indented(branch, "·"))]


def _have(name: str, said: str, proof: str) -> Lines:
    line = f"have {name} : {said} :="
    return (
        [f"{line} {proof}"]
        if len(line) + len(proof) < 110 and "\n" not in proof
        else [line, *(f"  {x.rstrip()}" for x in proof.splitlines())]
    )


def _citation(cited: Cited, lean: Printer) -> str:
    level = lean.argument(cited.level)
    arguments = [level if name == "δ" else name for name in cited.fact.arguments]
    return " ".join([cited.fact.lean.removeprefix("Innovation."), *arguments])


def _justification(hypothesis: Hypothesis, names: Names) -> str:
    match hypothesis.reason, hypothesis.formula:
        case Factor(whole, index), _:
            match whole.formula:
                case Comparison(_, Binary(operator), _):
                    return f"(ne_zero_of_{_OPERATORS[operator]} {names[whole]}).{index + 1}"
                case Comparison(_, term, _):
                    return f"ne_zero_of_{'neg' if isinstance(term, Negative) else 'pow'} {names[whole]}"
        case Part(whole, index), _:
            match whole.formula:
                case Connective():
                    return f"{names[whole]}.{index + 1}"
                case Not(Connective(connective)):
                    rule = "not_or" if connective == "or" else "Classical.not_imp"
                    return f"({rule}.1 {names[whole]}).{index + 1}"
            return f"Classical.not_not.1 {names[whole]}"
        case Extremum(term), _:
            return f"{term.operator}Of_cases _ _"
        case Totality(), _:
            return "le_or_gt _ _"
        case Gap(), Connective(_, Comparison(_, count, bound), _):
            return f"Whole.gap {_whole(count)} {_whole(bound)}"
        case Range(upper), _:
            return f"Pr_{'le_one' if upper else 'nonneg'} possible"
        case Linearity(mean), _:
            return f"Mean.eq possible {_mean(mean)}"
    raise ValueError(f"nothing in scope justifies {hypothesis.formula}")


def _as_disjunction(hypothesis: Hypothesis, names: Names) -> str:
    match hypothesis.formula:
        case Connective("or"):
            return names[hypothesis]
        case Connective("->"):
            return f"not_or_of_imp {names[hypothesis]}"
        case Not(Connective()):
            return f"Classical.not_and_iff_not_or_not.1 {names[hypothesis]}"
    return f"lt_or_gt {names[hypothesis]}"


def _whole(term: Term) -> str:
    match term:
        case Number(value):
            return "(.numeral _)" if value >= 0 else "(.neg (.numeral _))"
        case Power(base):
            return f"(.pow _ {_whole(base)})"
        case Binary(operator, left, right):
            return f"(.{_OPERATORS[operator]} {_whole(left)} {_whole(right)})"
    return "(.cast _)"


def _mean(mean: Mean) -> str:
    return f"(.{mean.rule} {' '.join(map(_mean, mean.parts))})" if mean.parts else f".{mean.rule}"


def _multiplicand(factor: Multiplicand, names: Names, lean: Printer) -> str:
    if isinstance(factor, Square):
        return f"{lean.argument(factor.base)} ^ 2"
    return "-" * factor.backwards + names[factor.hypothesis]


def _factored(products: list[tuple[int, list[str]]]) -> str:
    """The sum, with common factors taken out: it is shorter, and Lean multiplies out less."""
    summands = []
    while products:
        counts = Counter(factor for _, factors in products for factor in dict.fromkeys(factors))
        common, count = max(counts.items(), key=lambda item: item[1], default=("", 0))
        if count < 2:
            summands += [
                " * ".join([str(weight)] * (weight != 1) + factors) or "1" for weight, factors in products
            ]
            break
        inside = [(weight, list(factors)) for weight, factors in products if common in factors]
        products = [product for product in products if common not in product[1]]
        shared = list(Counter.elements(_common([factors for _, factors in inside])))
        for _, factors in inside:
            for factor in shared:
                factors.remove(factor)
        summands.append(" * ".join([*shared, f"({_factored(inside)})"]))
    return " + ".join(summands)


def _common(lists: list[list[str]]) -> Counter[str]:
    shared = Counter(lists[0])
    for factors in lists:
        shared &= Counter(factors)
    return shared
