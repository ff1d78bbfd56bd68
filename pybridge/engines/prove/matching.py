"""Finding the instances of a lemma that speak of a goal's own terms. This is E-matching, as in SMT solvers.

A lemma's *triggers* are its terms that are not mere arithmetic. Each is matched against the goal's, and parts
are compared by their normal forms, so the spelling does not matter. A match only proposes an instance: it may
well be loose, as Lean checks whatever is used.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, islice, permutations
from typing import Literal, cast

from pybridge.engines.prove.arithmetic.clearing import cancelled, divisors
from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.averages.means import averages_in, in_one_world
from pybridge.engines.prove.lemmas import HOLE, Binding, Lemma, as_function, substituted
from pybridge.language import syntax as s
from pybridge.language.analysis import (
    conclusion,
    conjuncts,
    corpus_averages,
    is_random,
    map_children,
    premises,
    rewrite,
    unfold,
    walk,
)
from pybridge.language.normal import meaning
from pybridge.language.signs import summands
from pybridge.proof.lowering import Renaming, membership, renamed, times, variable, written

Kinds = tuple[type[s.Node], ...]

_MOST_MATCHES, _MOST_FACTORS = 800, 4


def triggers(node: s.Node, deep: bool = True, closed: Kinds = ()) -> Iterator[s.Term]:
    """Outermost first, but for those inside a node of a `closed` kind, or unless `deep`, inside another."""
    is_trigger = isinstance(node, s.Quantity | s.Probability | s.Expectation) and not isinstance(
        node, s.Scalar
    )
    if is_trigger := is_trigger or getattr(node, "operator", "") in ("min", "max"):
        yield cast(s.Term, node)
    if not isinstance(node, (s.Defined, *closed)) and (deep or not is_trigger):
        yield from (x for child in node.children for x in triggers(child, deep, closed))


def kind(term: s.Term) -> object:
    """A pattern matches only terms of its own kind. Sums, masses and sizes are all of one."""
    is_average = isinstance(term, s.Probability | s.Expectation | s.CorpusAverage)
    return type(term) if is_average else _head(term) if isinstance(term, s.Elementary | s.Binary) else None


def _with_parts(term: s.Term) -> Iterator[s.Term]:
    """Itself; of a mean of a sum, the mean of each summand; and of a named quantity, what it is made of."""
    yield term
    if isinstance(term, s.Expectation | s.CorpusAverage) and isinstance(body := term.children[0], s.Term):
        yield from (type(term)(each) for each in summands((1, body)) if each.level)
    elif isinstance(term, s.DefinedTerm) and term.name not in ("KL", "entropy", "sr"):
        yield from triggers(algebraic(unfold(term)), closed=(s.Aggregate, s.Filter))


@lru_cache(maxsize=20_000)
def _atoms(term: s.Term) -> frozenset[object]:
    """What its normal form is a polynomial in. The chances on either side of a threshold count as one."""
    if isinstance(term, s.Probability | s.CorpusAverage) and isinstance(
        event := term.children[0], s.Comparison
    ):
        sides = permutations((event.left, event.right))
        return frozenset(
            [(type(term), frozenset(meaning(cancelled(s.Binary("-", *each))) for each in sides))]
        )
    opened = unfold(term)
    form = meaning(
        rewrite(opened, lambda x: map_children(x, cancelled) if isinstance(x, s.Elementary) else x)
    )
    return (
        frozenset(x for monomial, _ in form for x, _ in monomial)
        if isinstance(form, frozenset)
        else frozenset([form])
    )


class Subjects:
    """The terms of some formulas. A statement that is bound around a term is free in it, as `z₁` or `z₂`."""

    def __init__(
        self, formulas: Iterable[s.Node], named: Sequence[s.Variable], deep: bool = True, closed: Kinds = ()
    ) -> None:
        self.named = named
        terms = (y for each in formulas for x in triggers(each, deep, closed) for y in _with_parts(x))
        self.terms = list(dict.fromkeys(map(self._general, terms)))
        self.atoms = frozenset().union(*map(_atoms, self.terms))
        self.of_kind = defaultdict[object, list[s.Term]](list)
        for each in self.terms:
            self.of_kind[kind(each)].append(each)

    def _general(self, term: s.Term) -> s.Term:
        free = sorted(term.free.difference(self.named), key=str)
        return renamed(term, {y: variable("z", index) for index, y in enumerate(free, 1)})

    def has(self, term: s.Term) -> bool:
        """Whether it is one of them in some spelling, or is made of what they are made of."""
        fixed = (renamed(term, dict.fromkeys(term.free.difference(self.named), a)) for a in self.named)
        return any(_atoms(each) <= self.atoms for each in (self._general(term), *fixed))

    def is_near(self, term: s.Term) -> bool:
        """Whether it is a chance or a mean of them, and of more than one."""
        inner = {*triggers(term.children[0], deep=False)} if kind(term) is type(term) else ()
        return len(inner) > 1 and all(map(self.has, inner))

    def missing(self, formula: s.Node) -> list[s.Term]:
        """The outermost terms of an instance that are new."""
        return [
            x for x in dict.fromkeys(map(self._general, triggers(formula, deep=False))) if not self.has(x)
        ]


def matches(
    lemma: Lemma, subjects: Subjects, given: Binding, formulas: Sequence[s.Formula]
) -> Iterator[Binding]:
    """Ways to extend the `given` terms. Some may leave names open.

    A name that stands in no trigger is found by matching the lemma's conclusion against the first of the
    `formulas`, which is the goal, or its premises against the others.
    """
    ways: list[tuple[s.Node, Sequence[s.Node]]] = [(x, subjects.of_kind[kind(x)]) for x in _patterns(lemma)]
    # An event that is spelled otherwise can be solved for its threshold once its parts are known.
    ways += [each for each in ways[:-1] if isinstance(each[0], s.Probability | s.CorpusAverage)]
    compared = [x for x in walk(formulas[0]) if isinstance(x, s.Comparison)]
    compared += _isolated(conclusion(formulas[0]))
    ways += [(x, compared) for x in conjuncts(conclusion(lemma.formula))]
    # A tail bound at the goal's own level is of use even if its event is spelled otherwise.
    if (level := _level(lemma.formula)) and (wanted := _level(formulas[0])):
        ways.append((level, [wanted]))
    known = [x for each in formulas[1:] for x in conjuncts(_sure_event(each))]
    needs = (x for each in (*lemma.assumed, *premises(lemma.formula)) for x in conjuncts(_sure_event(each)))
    ways += [(x, known) for x in needs if x.level is s.Level.WORLD or isinstance(x, s.Quantified)]
    matcher = _Matcher(lemma)

    def extended(binding: Binding, index: int) -> Iterator[Binding]:
        if index == len(ways):
            yield binding
            return
        pattern, terms = ways[index]
        if matcher.unbound(pattern, binding):
            for term in terms:
                at = dict.fromkeys(pattern.free, min(term.free, key=str, default=variable("z", 1)))
                for each in matcher.match(pattern, term, binding, at):
                    yield from extended(each, index + 1)
        yield from extended(binding, index + 1)

    seen: set[object] = set()
    for binding in islice(extended(given, 0), _MOST_MATCHES):
        # Two spellings of one term make a law of congruence.
        key = frozenset((name, meaning(term)) for name, term in binding.items()), len({*binding.values()})
        if key not in seen:
            seen.add(key)
            yield binding


@lru_cache(maxsize=64)
def _isolated(goal: s.Formula) -> list[s.Comparison]:
    """The goal solved for each root, logarithm or exponential of a mean, as Jensen's inequality has it."""
    slack = summands((1, goal.left), (-1, goal.right)) if isinstance(goal, s.Comparison) else {}
    return [
        s.Comparison("<=", term, written({x: -its / weight for x, its in slack.items() if x != term}))
        for term, weight in slack.items()
        if isinstance(term, s.Elementary) and averages_in(term.operand)
    ]


def _level(formula: s.Formula) -> s.Term | None:
    """The plain number with which its conclusion compares a `Pr`, `Pr_X` or `E_X`, if any."""
    match conclusion(formula):
        case s.Comparison(_, s.Probability() | s.CorpusAverage(), level):
            return None if any(triggers(level)) else level
    return None


def _sure_event(formula: s.Formula) -> s.Formula:
    match formula:
        case s.Comparison("=", s.Probability(event) | s.CorpusAverage(event), s.ONE) if isinstance(
            event, s.Formula
        ):
            return event
    return formula


@cache
def _patterns(lemma: Lemma) -> list[s.Term]:
    """The largest first. A function's bare value is none, as it would match anything."""
    terms = (x for each in (lemma.formula, *lemma.assumed) for x in triggers(each))
    found = dict.fromkeys(y for x in terms for y in (_with_parts(x) if isinstance(x, s.Defined) else [x]))
    useful = (x for x in found if not isinstance(x, s.Value) or x.function.distribution)
    return sorted(useful, key=size, reverse=True)


@lru_cache(maxsize=20_000)
def size(node: s.Node) -> int:
    return 1 + sum(map(size, node.children))


class _Matcher:
    """`at` takes each statement that is bound in the pattern to the subject's."""

    def __init__(self, lemma: Lemma) -> None:
        self.names, self.follows_corpus = lemma.names, lemma.follows_corpus
        #: The names that stand in no trigger.
        self.loose = lemma.names.keys() - {x for each in _patterns(lemma) for x in each.names}
        #: How much a name that is not random may depend on.
        self.most = (
            s.Level.WORLD
            if lemma.takes_any_terms
            else s.Level.FIXED
            if corpus_averages(lemma.formula)
            else s.Level.CORPUS
        )

    def unbound(self, pattern: s.Node, binding: Binding) -> list[s.Name]:
        return [x for x in pattern.names if x in self.names and x not in binding]

    def bind(self, name: s.Name, term: s.Node, binding: Binding, at: Renaming) -> Iterator[Binding]:
        fits = isinstance(term, s.Term) or not isinstance(name, s.Scalar)
        if (
            fits
            and (
                term.level <= self.most
                or is_random(name)
                or (self.follows_corpus(name) and term.level < s.Level.WORLD)
            )
            and term.free.isdisjoint(at.values())
        ):
            yield {**binding, name: term}

    def all(
        self, pairs: Iterable[tuple[s.Node, s.Node]], binding: Binding, at: Renaming
    ) -> Iterator[Binding]:
        """The parts with fewer open names go first, so that they can settle the others."""
        if not (ordered := sorted(pairs, key=lambda pair: len(self.unbound(pair[0], binding)))):
            yield binding
            return
        yield from (
            x for each in self.match(*ordered[0], binding, at) for x in self.all(ordered[1:], each, at)
        )

    def match(self, pattern: s.Node, subject: s.Node, binding: Binding, at: Renaming) -> Iterator[Binding]:
        if not self.unbound(pattern, binding):
            is_same = meaning(substituted(renamed(pattern, at), binding)) == meaning(subject)
            yield from [binding] * is_same
            return
        found = list(self._by_shape(pattern, subject, binding, at))
        if not found and isinstance(subject, s.Defined):
            found = list(self.match(pattern, algebraic(subject.body), binding, at))
        yield from found or self._by_solving(pattern, subject, binding, at)

    def _by_shape(
        self, pattern: s.Node, subject: s.Node, binding: Binding, at: Renaming
    ) -> Iterator[Binding]:
        match pattern, subject:
            case s.Scalar() | s.SetName(), _:
                yield from self.bind(cast(s.Name, pattern), subject, binding, at)
            case s.Function(), s.Function(distribution=True):
                yield from self.bind(cast(s.Name, pattern), subject, binding, at)
            case s.Value(f, y), s.Value(g, z) if f.distribution and g.distribution and at.get(y) == z:
                yield from self.bind(f, g, binding, at)
            case s.Value(f, y), _ if isinstance(subject, s.Term) and (
                not f.distribution or _is_derived(subject)
            ):
                yield from self.bind(f, as_function(subject, at[y]), binding, at)
            case s.Member(y, s.SetName() as name), _ if isinstance(subject, s.Formula):
                yield from self.bind(
                    name, s.Filter(HOLE, s.OMEGA, renamed(subject, {at[y]: HOLE})), binding, at
                )
            case s.Defined(), s.Defined() if pattern.name == subject.name:
                yield from self.all(zip(pattern.children, subject.children, strict=False), binding, at)
            case s.Defined(), _:
                yield from self.match(algebraic(pattern.body), subject, binding, at)
            case s.Not(inner), _:
                yield from (
                    self.match(inner, _denied(subject), binding, at) if isinstance(subject, s.Formula) else ()
                )
            case s.Connective("and", s.Member(_, s.SetName() as name), rest), s.Comparison():
                yield from self.match(rest, subject, {name: s.OMEGA, **binding}, at)
            case s.Comparison(), s.Not(inner):
                yield from self.match(pattern, inner, binding, at)
            case s.Binary("*", a, b), _ if isinstance(subject, s.Term):
                yield from (
                    x
                    for pair in _products(subject)
                    for x in self.all(zip((a, b), pair, strict=True), binding, at)
                )
            case s.Power(base, 2), s.Binary("*", a, b) if a == b:
                yield from self.match(base, a, binding, at)
            case s.Filter(y, _, _), _ if isinstance(subject, s.Set):
                z = variable("w", len(at) + 1)
                yield from self.match(
                    algebraic(membership(y, pattern)),
                    algebraic(membership(z, subject)),
                    binding,
                    {**at, y: z},
                )
            case _ if ours := as_binder(pattern):
                if (theirs := as_binder(subject)) and ours[0] == theirs[0]:
                    z = variable("w", len(at) + 1)
                    bodies = ours[3], renamed(theirs[3], {theirs[1]: z})
                    yield from self.all([bodies, (ours[2], theirs[2])], binding, {**at, ours[1]: z})
            case _ if subject.children and (type(pattern), _head(pattern)) == (type(subject), _head(subject)):
                swaps = isinstance(pattern, s.Comparison) or _head(pattern) in _COMMUTATIVE
                for theirs_in_order in (subject.children, subject.children[::-1])[: 1 + swaps]:
                    yield from self.all(zip(pattern.children, theirs_in_order, strict=True), binding, at)

    def _by_solving(
        self, pattern: s.Node, subject: s.Node, binding: Binding, at: Renaming
    ) -> Iterator[Binding]:
        """Where one operand is known, the other is what undoes it."""
        if isinstance(pattern, s.Comparison) and isinstance(subject, s.Comparison):
            yield from self._threshold(pattern, subject, binding, at)
        if not isinstance(subject, s.Term):
            return
        match pattern:
            case s.Negative(operand):
                yield from self.match(operand, s.Negative(subject), binding, at)
            case s.Expectation(body) if (inner := _body_of(subject)).level > subject.level:
                yield from self.match(body, inner, binding, at)
            case s.Binary("+" | "-" | "*" | "/" as operator, left, right):
                for known, rest in ((right, left), (left, right)):
                    if not self.unbound(known, binding):
                        value = substituted(renamed(known, at), binding)
                        undone = s.Binary(_INVERSE[operator], subject, value)
                        if rest is right and operator in "-/":
                            undone = replace(pattern, left=value, right=subject)
                        yield from self.match(
                            rest, cancelled(undone) if divisors(undone) else undone, binding, at
                        )
                        return

    def _threshold(
        self, pattern: s.Comparison, subject: s.Comparison, binding: Binding, at: Renaming
    ) -> Iterator[Binding]:
        """Where one number is open, as a summand: the summands of the subject that it could stand for."""
        name, *others = self.unbound(pattern, binding)
        if others or not isinstance(name, s.Scalar) or is_random(name) or corpus_averages(subject):
            return
        ours, theirs = (summands((1, x.left), (-1, x.right)) for x in (pattern, subject))
        is_event = pattern.free or pattern.level is s.Level.WORLD
        # Outside an event, this would put the whole goal inside one of the lemma's terms.
        if [x for x in ours if name in x.names] != [name] or not (is_event or name in self.loose):
            return
        steady = [
            (-w, substituted(x, binding)) for x, w in ours.items() if x != name and x.level <= self.most
        ]
        for sign in (1, -1):
            rest = summands(*((sign * w, x) for x, w in theirs.items() if x.level <= self.most), *steady)
            yield from self.bind(name, written({x: w / ours[name] for x, w in rest.items()}), binding, at)


_COMMUTATIVE = ("+", "min", "max", "and", "or", "&")
_INVERSE: dict[str, Literal["+", "-", "*", "/"]] = {"+": "-", "-": "+", "*": "/", "/": "*"}


def _head(node: s.Node) -> object:
    """Comparisons all look alike: an event that differs by strictness is close enough."""
    if isinstance(node, s.Comparison):
        return None
    return (
        getattr(node, "exponent", None)
        if isinstance(node, s.Power)
        else getattr(node, "operator", getattr(node, "function", None))
    )


def _body_of(mean: s.Term) -> s.Term:
    """What it is the mean of, if it is linear in means, named ones among them."""
    return in_one_world(algebraic(unfold(mean, lambda x: isinstance(x, s.Expectation | s.Probability))))


def _denied(formula: s.Formula) -> s.Formula:
    return formula.operand if isinstance(formula, s.Not) else s.Not(formula)


def _is_derived(term: s.Term) -> bool:
    """Whether it might be a distribution that is made from others, such as a mixture or a coarsening."""
    parts = [x for x in walk(term) if isinstance(x, s.Value | s.Mass) and x.free and x.function.distribution]
    return (
        bool(parts)
        and not isinstance(term, s.Value)
        and not any(getattr(x, "function", "") == "ln" for x in walk(term))
    )


def as_binder(node: s.Node) -> tuple[str, s.Variable, s.Set, s.Node] | None:
    """A mass and a size are sums too."""
    match node:
        case s.Mass(f, members):
            return "sum", HOLE, members, s.Value(f, HOLE)
        case s.Size(members):
            return "sum", HOLE, members, s.ONE
        case s.Aggregate(how, y, members, body) | s.Quantified(how, y, members, body):
            return how, y, members, body
    return None


def _products(term: s.Term) -> Iterator[tuple[s.Term, s.Term]]:
    """The ways to write it as a product of two."""

    def factors(x: s.Term) -> list[s.Term]:
        match x:
            case s.Binary("*", left, right):
                return [*factors(left), *factors(right)]
            case s.Power(base, 2):
                return [base, base]
        return [x]

    if isinstance(term, s.Binary) and term.operator == "*":
        yield from ((term.left, term.right), (term.right, term.left))
    if 1 < len(found := factors(term)) <= _MOST_FACTORS:
        for chosen in (x for size in range(1, len(found)) for x in combinations(range(len(found)), size)):
            yield (
                times(*(found[i] for i in chosen)),
                times(*(x for i, x in enumerate(found) if i not in chosen)),
            )
