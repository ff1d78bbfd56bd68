"""Terms that are linear in `Pr_X` and `E_X`."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from pybridge.engines.prove.arithmetic.formulas import alternatives, is_test, oriented, parts
from pybridge.engines.prove.arithmetic.models import is_identity
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, rewrite, walk
from pybridge.language.signs import Summands, summands
from pybridge.proof.lowering import scaled, written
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


def slack(bound: s.Comparison) -> Summands:
    """By how much a comparison with `>` or `>=` holds."""
    return summands((1, bound.left), (-1, bound.right))


def less(bound: s.Comparison, factor: s.Term, known: s.Comparison) -> s.Comparison:
    """What is left to show of `bound`, given `factor` times `known`."""
    rest = s.Binary("-", written(slack(bound)), scaled(factor, written(slack(known))))
    slopes = {each: slope(rest, each) for each in corpus_averages(rest)}
    gone = {each for each, x in slopes.items() if x and is_identity(s.Comparison("=", x, s.ZERO))}

    def cancelled(part: s.Node) -> s.Node:
        is_zero = getattr(part, "operator", "") in ("*", "/") and s.ZERO in part.children
        return s.ZERO if part in gone or is_zero else part

    total = summands((1, rewrite(rest, cancelled)))
    sides = ({term: sign * x for term, x in total.items() if sign * x > 0} for sign in (1, -1))
    return s.Comparison(">=" if known.operator == ">" else bound.operator, *map(written, sides))


def slope(term: s.Term, unknown: s.Term) -> s.Term | None:
    """The coefficient of `unknown`, also under `E_X`; `None` unless that is free of the corpus."""
    if term == unknown or unknown not in walk(term):
        return s.Number(Fraction(term == unknown))
    match term:
        case s.CorpusAverage(body) if isinstance(body, s.Term):
            return slope(body, unknown)
        case s.Negative(operand):
            return slope(s.Binary("-", s.ZERO, operand), unknown)
        case s.Binary("+" | "-" as operator, left, right):
            first, second = slope(left, unknown), slope(right, unknown)
            return first and second and written(summands((1, s.Binary(operator, first, second))))
        case s.Binary("*", left, right) if _is_factor(left, unknown):
            return (inner := slope(right, unknown)) and scaled(left, inner)
        case s.Binary("*" | "/" as operator, left, right) if _is_factor(right, unknown):
            inner = slope(left, unknown)
            return inner and (scaled(inner, right) if operator == "*" else s.Binary("/", inner, right))
    return None


def _is_factor(term: s.Term, unknown: s.Term) -> bool:
    return term.level is s.Level.FIXED and unknown not in walk(term) and not corpus_averages(term)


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
