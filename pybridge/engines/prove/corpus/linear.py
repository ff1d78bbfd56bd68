"""Terms that are linear in `Pr_X` and `E_X`."""

from collections.abc import Callable, Iterator

from pybridge.engines.prove.arithmetic.formulas import alternatives, is_test, oriented, parts
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages
from pybridge.proof.lowering import scaled
from pybridge.proof.tree import Rule


def average_rule(
    term: s.Term, of_mean: Callable[[s.CorpusAverage], Rule] = lambda _: Rule("_")
) -> Rule | None:
    """Why the term is the mean of its value at a corpus; `None` unless it is linear.

    `of_mean` gives the reason for a single `Pr_X` or `E_X`.
    """
    if not corpus_averages(term):
        return Rule("Average.const")
    match term:
        case s.CorpusAverage():
            return of_mean(term)
        case s.Negative(operand):
            rule, operands = "neg", [operand]
        case s.Binary("+" | "-" as operator, left, right):
            rule, operands = "add" if operator == "+" else "sub", [left, right]
        case s.Binary("*", left, right) if not corpus_averages(left):
            rule, operands = "mul_left", [right]
        case s.Binary("*" | "/" as operator, left, right) if not corpus_averages(right):
            rule, operands = "mul_right" if operator == "*" else "div", [left]
        case _:
            return None
    rules = [found for each in operands if (found := average_rule(each, of_mean))]
    return Rule(f"Average.{rule}", rules) if len(rules) == len(operands) else None


def bounds(formula: s.Formula) -> Iterator[s.Comparison]:
    """Linear comparisons with `>` or `>=` that would help to show that the formula holds."""
    if pieces := parts(formula) or alternatives(formula):
        yield from (x for each in pieces for x in bounds(each))
    elif not is_test(formula):
        sides = oriented(formula)
        yield from _above(sides.left, sides.right, False) if sides.operator == "=" else ()
        yield from _above(sides.right, sides.left, sides.operator == "<")


def _above(large: s.Term, small: s.Term, is_strict: bool) -> Iterator[s.Comparison]:
    """A maximum or a minimum gives one for each operand. A divisor with a mean in it is taken as positive."""
    if average_rule(large) and average_rule(small):
        yield s.Comparison(">" if is_strict else ">=", large, small)
        return
    for side, other, order in ((large, small, 1), (small, large, -1)):
        match side:
            case s.Binary("min" | "max", left, right) if corpus_averages(side):
                pairs = [(left, other), (right, other)]
            case s.Binary("/", top, bottom) if corpus_averages(bottom):
                pairs = [(top, scaled(other, bottom))]
            case _:
                continue
        for first, second in (pair[::order] for pair in pairs):
            yield from _above(first, second, is_strict)
        return
