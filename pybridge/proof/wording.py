"""Lowered trees back in the words of the claim."""

from dataclasses import replace
from functools import partial, reduce

from pybridge.language import syntax as s
from pybridge.language.analysis import (
    conjunction,
    conjuncts,
    definitions,
    implication,
    map_children,
    walk,
    walk_unfolded,
)
from pybridge.language.printing import to_text
from pybridge.language.signs import summands
from pybridge.models.claim import Claim
from pybridge.proof import lowering as trees
from pybridge.proof.lowering import Z

_LETTERS = tuple(letter + "'" * primes for primes in range(20) for letter in "yzxv")
_OPPOSITE = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
_TURNED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}


class Wording:
    def __init__(self, claim: Claim) -> None:
        self._typed: dict[s.Node, s.Node] = {}
        self._sets: dict[s.Formula, s.Set] = {}
        model, formulas = claim.model, (claim.formula, *claim.hypotheses)
        own = {x.name for x in (*claim.names, *definitions(*formulas))}
        self._letters = [s.Variable(x) for x in _LETTERS if x not in own]
        shorthands = [model.vocabulary.find(each.name) for each in model.signature.definitions]
        sets = [each for each in shorthands if isinstance(each, s.DefinedSet)]
        defined = (x for each in formulas for x in walk_unfolded(each) if isinstance(x, s.Defined))
        for part in (*sets, *defined, *(x for each in formulas for x in walk(each))):
            if not part.free and isinstance(part, s.Defined | s.Comparison | s.Quantified | s.Aggregate):
                low = trees.lowered(part, model.signature.primitives)
                self._typed.setdefault(low, part)
                if isinstance(part, s.DefinedSet) and isinstance(low, s.Filter):
                    self._sets.setdefault(trees.membership(Z, low), part)

    def raised(self, node: s.Node) -> s.Node:
        names = dict(zip(sorted(node.free, key=str), self._letters, strict=False))
        return self._raised(node, names)

    def _raised(self, node: s.Node, names: dict[s.Variable, s.Variable]) -> s.Node:
        if isinstance(node, s.Variable):
            return names[node]
        if (
            isinstance(node, s.Value | s.Mass)
            and isinstance(f := node.function, trees.Coarsened)
            and f.labels
        ):
            y = node.statement if isinstance(node, s.Value) else trees.unused("x", node.free)
            z = trees.unused("x", {y})
            cell = s.Filter(z, s.OMEGA, trees.equal(*(trees.renamed(f.labels, {Z: x}) for x in (z, y))))
            value = s.Binary("/", s.Mass(f.averaged or f, cell), s.Size(cell))
            whole = value if isinstance(node, s.Value) else s.Aggregate("sum", y, node.members, value)
            return self._raised(whole, names)
        if not node.free and (typed := self._typed.get(trees.renamed(node, {}))):
            return typed
        if isinstance(node, s.Not) and isinstance(node.operand, s.Not):
            return self._raised(node.operand.operand, names)
        if isinstance(node, s.Formula) and len(node.free) == 1:
            (y,) = node.free
            if members := self._sets.get(trees.renamed(node, {y: Z})):
                return s.Member(names[y], members)
        if isinstance(node, s.Binder):
            letter = next(x for x in self._letters if x not in map(names.get, node.free))
            body = self._raised(node.body, {**names, node.variable: letter})
            return _tidied(replace(node, variable=letter, domain=self._raised(node.domain, names), body=body))  # type: ignore[arg-type]
        return _tidied(map_children(node, lambda child: self._raised(child, names)))


def _tidied(node: s.Node) -> s.Node:
    match node:
        case s.Not(s.Not(inner)):
            return inner
        case s.Not(s.Comparison(relation, a, b)):
            return s.Comparison(_OPPOSITE[relation], a, b)  # type: ignore[arg-type]
        case s.Comparison(relation, s.Number() as a, b) if not isinstance(b, s.Number):
            return s.Comparison(_TURNED[relation], b, a)  # type: ignore[arg-type]
        case s.Comparison(relation, s.Binary("+", a, b), s.Binary("+", c, d)) if a == c:
            return s.Comparison(relation, b, d)
        case s.Power(s.ONE as a):
            return a
        case s.Binary("*", a, b) if a == b:
            return s.Power(a, 2)
        case s.Binary("+" | "-" | "*"):
            return min(node, trees.written(summands((1, node))), key=lambda x: len(to_text(x)))
        case s.Aggregate("sum", _, domain, s.ONE):
            return s.Size(domain)
        case s.Binary("max", a, s.Negative(b)) if a == b:
            return s.DefinedTerm("abs", node, (a,))
        case s.Aggregate("sum", y, domain, s.Value(f, z)) if y == z:
            return s.Mass(f, domain)
        case s.Quantified("forall", y, s.Everything(), s.Connective("->", premise, body)):
            members, others = _apart(y, premise)
            return s.Quantified("forall", y, members, implication(others, body))
        case s.Quantified("exists", y, s.Everything(), s.Connective("and", first, last)):
            members, others = _apart(y, first)
            return s.Quantified("exists", y, members, conjunction([*others, last]))
        case s.Filter(y, s.Everything(), body):
            members, others = _apart(y, body)
            return s.Filter(y, members, conjunction(others)) if others else members
    return node


def _apart(y: s.Variable, body: s.Formula) -> tuple[s.Set, list[s.Formula]]:
    """The set in which the formula puts `y`, and what else it says."""
    inside: list[s.Set] = []
    outside: list[s.Set] = []
    others: list[s.Formula] = []
    for part in conjuncts(body):
        match part:
            case s.Member(z, members) | s.Not(s.Member(z, members)) if z == y and y not in members.free:
                (inside if isinstance(part, s.Member) else outside).append(members)
            case _:
                others.append(part)
    common = reduce(partial(s.SetOperation, "&"), inside or [s.OMEGA])
    return reduce(partial(s.SetOperation, "\\"), outside, common), others
