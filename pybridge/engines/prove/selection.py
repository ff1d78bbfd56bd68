"""Premise selection: which instances of which lemmas are offered for a goal, and with what priority."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice, product
from typing import Any

from pybridge.engines.prove.arithmetic.formulas import algebraic, is_test
from pybridge.engines.prove.arithmetic.models import is_identity
from pybridge.engines.prove.averages.refinement import Candidate
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.equations import linking
from pybridge.engines.prove.lemmas import Binding, Lemma, closure, instance, registered, substituted
from pybridge.engines.prove.matching import Subjects, matches, size, triggers
from pybridge.engines.prove.relevance import Relevance, is_false
from pybridge.engines.prove.respelling import linked, respelled
from pybridge.language import syntax as s
from pybridge.language.analysis import conclusion, corpus_averages, implication, is_random, premises, walk
from pybridge.language.normal import meaning
from pybridge.language.printing import to_text
from pybridge.proof import tree as t
from pybridge.proof.lowering import equal, renamed
from pybridge.proof.tree import Fact

_MOST_INSTANCES, _MOST_NEW_TERMS, _MOST_HINTED, _MOST_LEADS = 30, 2, 3, 4
#: Of so many times the instances that are wanted, those with the fewest new terms are kept.
_TO_CHOOSE_FROM = 3
#: The effort of a lemma that is used only if the user names it, or if it is all that the goal says.
_ON_REQUEST = 3
#: The new terms whose own laws are offered too, and how many.
_LAWFUL, _MOST_WITH_LAWS = s.Elementary | s.DefinedTerm, 5
#: A lemma is not even read unless it shares one of these with the goal.
_WORDS = re.compile(
    r"\b(?:ln|exp|sqrt|KL|entropy|TV|max|min|abs|Pr_X|E_X|count|sr|sum)\b|\^(?=[A-Za-z(])|\b(?:Pr|E|Var)\["
)

#: A proof of a formula as it is asserted, or the promise of one.
Show = Callable[[s.Formula], Fact | None]


@dataclass
class Selection:
    """`promise` puts off the proof of a formula until it is needed, and `show` tries one now.

    Each of the `hints` has the forms of one lemma that the user names.
    """

    context: Context
    goal: s.Formula
    promise: Show
    show: Show
    deadline: float
    hints: Sequence[Sequence[tuple[Lemma, Binding]]] = ()
    is_small: bool = False
    """The goal is a step or a premise, and so is unlikely to need a term that it lacks."""
    is_aside: bool = False
    """It does not carry on from the last step."""
    most_effort: int = 2
    unmet: dict[str, None] = field(default_factory=dict)
    """What keeps the best instance of a hint from applying."""
    _found: dict[bool, list[list[Candidate]]] = field(default_factory=dict)
    _matches: dict[tuple[Lemma, object], list[Binding]] = field(default_factory=dict)

    def afresh(self, context: Context) -> "Selection":
        """Without the instances whose promises have been broken."""
        return replace(self, context=context, _found={})

    @cached_property
    def relevance(self) -> Relevance:
        return Relevance(self.context, self.goal, not self.is_aside)

    @cached_property
    def formulas(self) -> list[s.Formula]:
        """The goal, and the hypotheses whose terms are matched. With steps, only those that bear on it."""
        own = [x for x in self.context.own if not self.context.steps or x in self.relevance.needed]
        steps = [x for x in self.context.steps if x in (*self.relevance.near, *self.relevance.needed)]
        return [algebraic(self.goal), *(self.relevance.said[x] for x in (*steps[::-1], *own))]

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.formulas, self.context.named)

    @cached_property
    def _of_goal(self) -> Subjects:
        return Subjects(self.formulas[:1], self.context.named)

    @cached_property
    def hinted(self) -> list[Fact]:
        """The instances of the hints that fit best."""
        return [fact for forms in self.hints for fact in self._best(forms)]

    def _best(self, forms: Sequence[tuple[Lemma, Binding]]) -> Iterator[Fact]:
        choices = sorted(
            (x for each in forms for x in self._completed(*each)),
            key=lambda x: (self._is_idle(*x), self._misfit(*x)),
        )
        distinct = {
            meaning(substituted(x[0].formula, x[1])): x for x in reversed(choices[: 4 * _MOST_HINTED])
        }

        def show(formula: s.Formula) -> Fact | None:
            if not (found := self.promise(formula) if self._is_evident(formula) else self.show(formula)):
                self.unmet[f"{forms[0][0].source.hint} needs {to_text(formula)}, which was not shown"] = None
            return found

        best = [x for x in choices if x in distinct.values()][:_MOST_HINTED]
        if best and (fact := instance(*best[0], self.context, show)):
            for each in (_without_premises(x, show) for x in self._at_named(fact)):
                links = linking(self.context, [*self.formulas, each.formula], self.goal, self.promise)
                yield linked(each, links, self.subjects.terms)
        yield from (x for each in best[1:] for x in self._offered(*each, is_apt=True))

    def _is_idle(self, lemma: Lemma, binding: Binding) -> bool:
        """Whether it is degenerate, or is of a form so general that it fits although its assumption fails."""
        needs = (substituted(x, binding) for x in lemma.assumed if lemma.effort == _ON_REQUEST)
        return not _is_proper(lemma, binding) or any(is_false(self.context, each) for each in needs)

    def _misfit(self, lemma: Lemma, binding: Binding) -> tuple[int, ...]:
        """First, the size of its terms that are new, and twice that of the goal's that it lacks."""
        terms, goal = _terms(lemma, binding), self._of_goal
        its, wanted = (
            Subjects(terms, goal.named, deep=False),
            {*triggers(conclusion(self.formulas[0]), deep=False)},
        )
        new, left = [x for x in terms if not self.subjects.has(x)], [x for x in wanted if not its.has(x)]
        foreign = sum(not (goal.has(x) or goal.is_near(x)) for x in terms)
        length = sum(map(size, (*terms, *binding.values())))
        return (
            sum(map(size, new + 2 * left)),
            foreign == len(terms),
            sum(not isinstance(each, s.Size) for each in new),
            meaning(conclusion(substituted(lemma.formula, binding))) != meaning(conclusion(self.formulas[0])),
            foreign,
            -_weight(lemma) * (not self.hints),
            length,
        )

    def _completed(self, lemma: Lemma, given: Binding) -> Iterator[tuple[Lemma, Binding]]:
        """A name that no match fills in stands for the claim's own of that name."""
        own = {(type(x), x.name): x for x in self.context.claim.names}
        usual = {x: own[type(x), x.name] for x in lemma.names if (type(x), x.name) in own}
        for binding in matches(lemma, self.subjects, given, self.formulas):
            if len(whole := {**usual, **binding}) == len(lemma.names):
                yield lemma, whole

    def _outside_sums(self, formulas: Sequence[s.Node]) -> Subjects:
        """The terms that the arithmetic sees. It looks inside a quantifier only at a fixed statement."""
        closed = s.Aggregate, s.Filter, *[s.Quantified] * (not self.context.named)
        found = Subjects(formulas, self.context.named, closed=closed)
        return found if found.terms else Subjects(formulas, self.context.named)

    def unasked(self, effort: int, in_sums: bool = False) -> list[Candidate]:
        """Those up to this effort. An instance that brings in new terms counts as one harder."""
        formulas, levels = (
            [*self.formulas, *(x.formula for x in self.hinted)],
            self._found.setdefault(in_sums, []),
        )
        subjects = Subjects(formulas, self.context.named) if in_sums else self._outside_sums(formulas)
        for level in range(len(levels), min(effort, self.most_effort) + 1):
            found = self._taken_apart(subjects, list(self._matched(subjects, level)))
            found += self._about_new_terms(
                subjects, [*(x.fact for each in levels for x in each), *found], level
            )
            seen = {x.fact.formula for each in levels for x in each}
            levels.append(
                [*{x.formula: Candidate(x, level) for x in found if x.formula not in seen}.values()]
            )
        return [x for each in levels[: effort + 1] for x in each]

    def _taken_apart(self, subjects: Subjects, facts: list[Fact]) -> list[Fact]:
        """With the laws that split each logarithm which an equation, or a way to the goal, brings in."""
        said, goal = ((x.formula, conclusion(x.formula)) for x in facts), conclusion(self.formulas[0])
        equations = (
            x for x, y in said if getattr(y, "operator", "") == "=" or {*y.children} == {*goal.children}
        )
        parts = [x for each in equations for x in subjects.missing(each) if isinstance(x, s.Elementary)]
        new = Subjects(parts, self.context.named, deep=False)
        laws = self._bindings(new, lambda x: not x["effort"]) if parts else ()
        splitting = (x for x in laws if new.has(_terms(*x)[0]) and not all(map(new.has, _terms(*x))))
        more = [fact for each in splitting for fact in self._offered(*each, is_apt=False)]
        return [*facts, *self._taken_apart(new, more)] if more else facts

    def _about_new_terms(self, subjects: Subjects, facts: Sequence[Fact], effort: int) -> Iterator[Fact]:
        """The laws, of less than that effort, of the smallest logarithms and such that the facts bring in."""
        missing = dict.fromkeys(x for each in facts for x in subjects.missing(each.formula))
        new = sorted((x for x in missing if isinstance(x, _LAWFUL)), key=size)[:_MOST_WITH_LAWS]
        is_named = any(isinstance(x, s.Defined) for x in new)
        kin = [x for x in subjects.terms if is_named or isinstance(x, _LAWFUL)]
        wider = Subjects([*kin, *new], self.context.named, deep=False)
        for lower in range(effort if new else 0):
            yield from self._matched(wider, lower, set(map(meaning, new)))

    @cached_property
    def leads(self) -> list[tuple[Fact, bool]]:
        """The instances of named results that account for most of the goal, each with whether it is *apt*.

        An apt one has all of the goal's terms, and no other.
        """
        named = self._bindings(
            self._outside_sums(self.formulas[: 1 if self.context.steps else None]),
            lambda x: x["result"] or x["title"],
            _weight,
            _MOST_LEADS,
        )
        ranked = sorted(((self._misfit(*each), each) for each in named), key=lambda x: x[0])
        near = (x for x in ranked if not x[0][1] and x[0][2] <= _MOST_NEW_TERMS)
        near = (x for x in near if corpus_averages(x[1][0].formula) or not corpus_averages(self.goal))
        near = (x for x in near if x[1][0].effort < _ON_REQUEST or not x[0][0])
        best = islice(near, 3 * _MOST_LEADS)
        found = ((fact, not rank[0]) for rank, x in best for fact in self._offered(*x, is_apt=True))
        return list({x.formula: (x, is_apt) for x, is_apt in found}.values())

    def _bindings(
        self,
        subjects: Subjects,
        is_due: Callable[[Mapping[str, Any]], object],
        admits: Callable[[Lemma], object] = id,
        most: int = _MOST_INSTANCES,
    ) -> Iterator[tuple[Lemma, Binding]]:
        """The ways to fill in all the names of each lemma that is due and shares a word with the subjects."""
        words = {*_words(" ".join(map(to_text, subjects.terms)))}
        # The distance to a coarsening is written out among the terms.
        words |= {"TV"} & _words(to_text(self.goal))
        # In a step, the laws of any chance are tried over the corpus too.
        words |= {"E[", "Pr["} if words & {"Var[", "E[", "Pr[", *["E_X", "Pr_X"] * self.is_small} else set()

        def is_wanted(entry: Mapping[str, Any]) -> bool:
            its = _words(entry["claim"])
            is_related = not (its and words.isdisjoint(its)) and (
                its & {"^"} <= words or "E_X" in its & words
            )
            return bool(entry["written"] and is_related and is_due(entry))

        for lemma in filter(admits, registered(self.context, is_wanted)):
            if time.monotonic() > self.deadline:
                return
            if (key := (lemma, (most, *subjects.terms))) not in self._matches:
                whole = (x for x in matches(lemma, subjects, {}, self.formulas) if len(x) == len(lemma.names))
                proper = (x for x in whole if _is_proper(lemma, x) and not self._needs_luck(lemma, x))
                found = list(islice(proper, _TO_CHOOSE_FROM * most))
                if len(found) > most:
                    found.sort(key=lambda x: sum(not subjects.has(each) for each in _terms(lemma, x)))
                self._matches[key] = found[:most]
            yield from ((lemma, each) for each in self._matches[key])

    def _needs_luck(self, lemma: Lemma, binding: Binding) -> bool:
        """Whether it asks for an equation of numbers that is not evident, as most ways to pick them do."""
        needs = (x for x in premises(lemma.formula) if getattr(x, "operator", "") == "=" and not _is_plain(x))
        return any(not self._is_evident(algebraic(substituted(x, binding))) for x in needs)

    def _matched(self, subjects: Subjects, effort: int, about: set[object] | None = None) -> Iterator[Fact]:
        """With `about`, only those that speak of a term with one of these meanings, and of no new one."""
        counts = any("count" in _words(to_text(each)) for each in subjects.terms)
        for lemma, binding in self._bindings(subjects, lambda x: effort - 1 <= x["effort"] <= effort):
            terms = _terms(lemma, binding)
            new = sum(not subjects.has(each) for each in terms)
            is_due = (
                lemma.effort + bool(new and lemma.names and (self.is_small or not lemma.source.hint))
                == effort
            )
            fits = is_due and len(terms) > new and new <= _MOST_NEW_TERMS
            # A law that takes a term apart is not used to build one.
            fits = fits and bool(lemma.effort or subjects.has(terms[0]))
            if about:
                fits = fits and not new and not about.isdisjoint(map(meaning, terms))
            elif counts and not lemma.names:
                fits = fits or "count" in _words(to_text(lemma.formula))
            is_apt = all(subjects.has(each) or isinstance(each, s.Size) for each in terms)
            yield from self._offered(lemma, binding, is_apt) if fits else ()

    def _offered(self, lemma: Lemma, binding: Binding, is_apt: bool) -> Iterator[Fact]:
        """None if only luck could meet a premise. An apt instance's quantified ones are hoped for."""

        def show(formula: s.Formula) -> Fact | None:
            said = conclusion(formula)
            is_near = not lemma.takes_any_terms or (self.is_small and not self._of_goal.missing(said))
            varies = said.level is t.WORLD and getattr(said, "operator", "") != "=" and is_near
            is_total = any(said == equal(x, s.ONE) for x in binding.values() if isinstance(x, s.Aggregate))
            is_over_corpus = corpus_averages(said) and not lemma.takes_any_terms
            is_likely = is_test(said) or is_over_corpus or varies or is_total
            is_hoped = is_apt and is_likely and meaning(said) not in self._tests
            return self.promise(formula) if is_hoped or self._is_evident(formula) else None

        def is_far_fetched(premise: s.Formula) -> bool:
            if is_test(premise):
                return premise.free <= {*self.context.named} and meaning(premise) not in self._tests
            is_lucky = getattr(premise, "operator", "") == "=" and not _is_plain(premise)
            return is_lucky or self.context.signs.imply(s.Not(premise))

        fact = instance(lemma, binding, self.context, show)
        found = (_without_premises(each, show) for each in (self._at_named(fact) if fact else ()))
        return (each for each in found if not any(map(is_far_fetched, premises(_bound(each.formula)[1]))))

    def _at_named(self, fact: Fact) -> list[Fact]:
        """In the goal's words; and at each fixed statement, if a quantified premise might hold only there."""
        fact = respelled(fact, self.subjects.terms, self.promise)
        variables, body = _bound(fact.formula)
        if not any(isinstance(x, s.Quantified) and x.free & {*variables} for x in premises(body)):
            return [fact]
        choices = product(self.context.named, repeat=len(variables))
        said = (renamed(body, dict(zip(variables, each, strict=True))) for each in choices)
        return [fact, *(t.by_logic(each, fact, at=self.context.named) for each in said)]

    def _is_evident(self, formula: s.Formula) -> bool:
        """Whether a proof is sure to be found, so that a promise will do."""
        is_known = meaning(formula) in self._meanings or self.context.signs.imply(formula)
        return is_known or is_identity(_bound(formula)[1])

    @cached_property
    def _meanings(self) -> set[object]:
        return {meaning(x.formula) for each in self.context.hypotheses for x in (each, t.in_world(each))}

    @cached_property
    def _tests(self) -> set[object]:
        """The meanings of the quantified parts of the goal and the hypotheses."""
        return {meaning(x) for each in self.formulas for x in walk(each) if isinstance(x, s.Quantified)}


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORDS.findall(text.replace("Mis", "TV")))


def _is_proper(lemma: Lemma, binding: Binding) -> bool:
    """Whether the lemma's terms stay apart. Nor does a law of chance say anything of a constant."""
    terms, least = _terms(lemma, binding), t.CORPUS if lemma.is_over_corpus else t.WORLD
    functions = [x for name, x in binding.items() if isinstance(name, s.Function)]
    is_trite = len({*functions}) < len(functions) or {getattr(x, "body", x) for x in functions} == {s.ONE}
    return (
        len({meaning(x) if lemma.effort == _ON_REQUEST else x for x in terms}) == len(terms)
        and not is_trite
        and all(
            x.level >= least for name, x in binding.items() if is_random(name) and not isinstance(x, s.Set)
        )
    )


@cache
def _weight(lemma: Lemma) -> int:
    """How much a match of its terms tells: 0 for a law of numbers whose operands are mere names."""
    terms = _own_terms(lemma)
    is_law = all(
        isinstance(x, s.Elementary | s.Binary) and all(isinstance(y, s.Scalar) for y in x.children)
        for x in terms
    )
    return 0 if is_law or not lemma.effort else sum(1 for x in terms for _ in walk(x))


def _terms(lemma: Lemma, binding: Binding) -> list[s.Term]:
    """What the lemma's own outermost terms become. In its premises only `ln` and its kin count."""
    return [algebraic(substituted(each, binding)) for each in _own_terms(lemma)]


@cache
def _own_terms(lemma: Lemma) -> list[s.Term]:
    body = _bound(lemma.formula)[1]
    said = (x for x in triggers(conclusion(body), False) if not _is_mere_value(x))
    return list(dict.fromkeys([*said, *(x for x in triggers(body, False) if isinstance(x, s.Elementary))]))


def _is_mere_value(term: s.Term) -> bool:
    return isinstance(term, s.Value) and not term.function.distribution


def _without_premises(fact: Fact, show: Show) -> Fact:
    """Without those that are shown."""
    (variables, body), kept, shown = _bound(fact.formula), [], []
    for premise in premises(body):
        if found := show(closure(premise, variables)):
            shown.append(t.by_logic(premise, t.in_world(found), at=variables))
        else:
            kept.append(premise)
    if not shown:
        return fact
    rest = t.by_logic(implication(kept, conclusion(body)), fact, *shown, at=variables)
    rest = t.generalised(rest, *variables)
    return rest if rest.formula.level is t.WORLD else t.in_every_world(rest)


def _bound(formula: s.Formula) -> tuple[list[s.Variable], s.Formula]:
    """The statements over all of which it is, and what it says of them."""
    variables = []
    while isinstance(formula, s.Quantified) and formula.quantifier == "forall" and formula.domain == s.OMEGA:
        variables.append(formula.variable)
        formula = formula.body
    return variables, formula


def _is_plain(equation: s.Formula) -> bool:
    """Whether it only asks that a term be some number, which is a case worth telling apart."""
    return any(isinstance(side, s.Number) for side in equation.children)
