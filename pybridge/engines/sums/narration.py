"""A certificate as the few steps that a paper would give: each fact once, in the form in which it is used."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce

from pybridge.engines.sums import trees
from pybridge.engines.sums.algebra import Binders
from pybridge.engines.sums.atoms import (
    UNIT,
    Declined,
    Literal,
    Monomial,
    Polynomial,
    literals,
    merge,
    multiply,
)
from pybridge.engines.sums.certificate import Summand
from pybridge.engines.sums.clauses import Role
from pybridge.engines.sums.decisions import Decision
from pybridge.engines.sums.facts import Fact, Sign
from pybridge.engines.sums.merging import shortest
from pybridge.engines.sums.scope import Scope
from pybridge.engines.sums.stock import Stock
from pybridge.engines.sums.story import Line, ground, listed, since
from pybridge.engines.sums.writer import Block
from pybridge.language import syntax as s

#: Past this many characters a fact is given as it stands, and not summed. One with no reason gets fewer.
_LONGEST, _LONGEST_ASIDE = 130, 40


def told(stock: Stock, summands: Sequence[Summand]) -> list[Line]:
    uses: dict[tuple[Fact, Binders, tuple[s.Variable, ...]], Polynomial] = defaultdict(dict)
    lines = []
    for each in summands:
        for fact in each.instance.fact.parts or [each.instance.fact]:
            origin, at = fact.origin, tuple(each.instance.at[y] for y in fact.variables)
            binders = tuple(y for y in each.binders if y in at or (not y and (fact.in_world or any(at))))
            is_background = origin.background and origin.formula and not origin.is_lemma
            if origin.role is Role.GOAL:
                continue
            if (
                origin.formula
                and not origin.is_lemma
                and (not fact.says or (is_background and fact.in_world))
            ):
                opening = "In this model" if origin.formula in stock.scope.wording.facts else "By hypothesis"
                line = ground(stock.scope.wording.text(origin.formula), origin.reason, opening)
                lines.append(line._replace(clause="") if origin.background else line)
            elif (fact.says or fact.sign is not Sign.ZERO) and (origin.reason or at):
                uses[fact, binders, at] |= dict.fromkeys((_essential(stock, m, at) for m in each.cofactor), 1)
    for (fact, binders, at), cofactor in uses.items():
        said = (ground(text, fact.origin.reason) for text in _use(stock, fact, binders, at, cofactor))
        lines += [line._replace(by_denial=fact.origin.by_denial) for line in said]
    return lines or [Line("")]


def _essential(stock: Stock, m: Monomial, at: Sequence[s.Variable]) -> Monomial:
    """The factors that are summed along with the fact."""
    return reduce(
        merge, (stock.algebra.split(m, y)[0] for y in dict.fromkeys(at) if y not in stock.scope.named), UNIT
    )


def _use(
    stock: Stock, fact: Fact, binders: Binders, at: Sequence[s.Variable], cofactor: Polynomial
) -> Iterator[str]:
    algebra, text = stock.algebra, stock.scope.wording.text
    renaming = dict(zip(fact.variables, at, strict=True))
    plain = fact.says and text(trees.renamed(fact.says, renaming))
    if plain and (not binders or any(stock.sign(m) <= 0 for m in cofactor)):
        yield plain
        return
    try:
        summed = shortest(algebra, algebra.under(binders, multiply(fact.value(algebra, renaming), cofactor)))
    except Declined:
        summed = {}
    unit = min((abs(Fraction(x)) for x in summed.values()), default=Fraction(1))
    small, large = (
        _term(stock, {m: x / (sign * unit) for m, x in summed.items() if x * sign > 0}) for sign in (-1, 1)
    )
    whole = text(s.Comparison("=" if fact.sign is Sign.ZERO else "<=", small, large))
    if len(whole) <= (_LONGEST if fact.origin.reason else _LONGEST_ASIDE) or (
        fact.guards and not fact.variables
    ):
        yield from [whole] * bool(summed)
    elif fact.origin.formula and plain:
        yield plain
    elif not fact.says:
        yield "a sum is at least each of its terms" if binders else whole
    elif large != s.ZERO:
        yield whole


def _term(stock: Stock, polynomial: Polynomial) -> s.Term:
    atoms, terms = stock.atoms, []
    for m, coefficient in polynomial.items():
        factors: list[s.Term] = [trees.number(coefficient)] * (coefficient != 1)
        factors += [*(s.Indicator(atoms.said(x)) for x in literals(m)), *map(atoms.term, m[2])]
        divisors = [x.right for x in factors if isinstance(x, s.Binary) and x.operator == "/"]
        top = trees.times(
            *[x for x in factors if not (isinstance(x, s.Binary) and x.operator == "/")] or [s.ONE]
        )
        terms.append(s.Binary("/", top, trees.times(*divisors)) if divisors else top)
    return reduce(lambda a, b: s.Binary("+", a, b), terms or [s.ZERO])


def split(scope: Scope, decision: Decision, usual: Block, unusual: Block) -> list[Line]:
    """A case with no lines is absurd."""
    first, second = usual.story(), unusual.story()
    tests = [
        scope.wording.text(scope.writer.atoms.said((decision.test, x)))
        for x in (decision.usual, not decision.usual)
    ]
    if not (first and second) or not any(x.sentence for x in (*first, *second)):
        return [*first, *second]
    asides = [x._replace(sentence="") for x in _within(second, tests[1])]
    if decision.is_edge:
        opening = Line(f"Suppose that {tests[0]}; the edge case is checked apart.")
        return [opening, *_within(first, tests[0]), *asides * (decision.role is Role.PREMISE)]
    other = Line(f"The case where {tests[1]} is settled too{since(second)}.")
    return [Line(f"Take first the case where {tests[0]}."), *_within(first, tests[0]), other, *asides]


def _within(lines: Sequence[Line], case: str) -> list[Line]:
    """A clause is quoted away from the sentence that opens its case, so it names the case itself."""
    return [x._replace(clause=x.clause and f"{x.clause} (if {case})") for x in lines]


def exclusion(scope: Scope, cube: Sequence[Literal], named: Sequence[s.Variable], block: Block) -> list[Line]:
    """That no statement, or no world, passes these tests."""
    atoms, text, lines = scope.writer.atoms, scope.wording.text, block.story()
    if not cube:
        return lines
    if named:
        said = f"{text(s.Filter(trees.Z, s.OMEGA, trees.both(*map(atoms.said, cube))))} is empty"
        grounds = [line.clause for line in lines if line.clause]
        sentence = f"The set {said}: at a member {text(named[0])}, {listed(grounds)}." if grounds else ""
    else:
        (test, holds), *given = cube
        said = text(atoms.said((test, not holds)))
        where = f"where {text(trees.both(*map(atoms.said, given)))}, also " if given else ""
        sentence = f"In every world {where}{said}{since(lines)}."
    return [Line(sentence, said, by_denial=scope.needs_goal(block))] if sentence else []
