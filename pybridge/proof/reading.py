"""From the steps and hints that a user types to an `Outline`, and the form in which a certificate keeps one.

>>> from pybridge.models.reading import read_claim
>>> claim = read_claim("E[g(H)] >= g(U)*(1 - K/|U|)")
>>> print(*read_outline(claim, Names(), steps="E[g(H)] ≥ g(U)(1 − k/u), by Theorem 4.2").steps)
E[g(H)] >= g(U)*(1 - k/u) by 4.2
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from pybridge.catalogue import Catalogue
from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, is_random, names, walk_unfolded
from pybridge.language.parser import MAX_LENGTH, read
from pybridge.language.printing import to_text
from pybridge.language.signature import Names
from pybridge.language.vocabulary import plain_name
from pybridge.lean.current import current
from pybridge.models.claim import Claim, names_of
from pybridge.models.reading import claim_from_json, read_claim, refuse_fixed_events
from pybridge.proof.outline import Hint, Outline, OwnLemma, Step

Texts = str | Iterable[str]

MAX_STEPS, MAX_HINTS, MAX_LEMMAS, MAX_LEMMA_DEPTH = 50, 20, 100, 12

_BY = re.compile(r"(?<![\w\\])[Bb]y(?!\w)")
_SORTS: dict[type, tuple[Any, str]] = {
    s.Scalar: (s.Term, "a number"),
    s.SetName: (s.Set, "a set"),
    s.Function: (s.AnyFunction, "a function, such as g or one that a let defines"),
}


def read_outline(
    claim: Claim,
    declared: Names,
    lemmas: Mapping[str, OwnLemma] | None = None,
    steps: Texts = (),
    uses: Texts = (),
    without: Texts = (),
) -> Outline:
    """`lemmas` are those of the user's that a hint may name. Raises `BadInput`, which names the step."""
    typed, offered, withheld = _listed(steps), _listed(uses), _listed(without)
    if not (typed or offered or withheld):
        return Outline()
    if len(typed) > MAX_STEPS:
        raise BadInput(f"there are {len(typed)} steps; the limit is {MAX_STEPS}. Make a lemma of some")
    reader, read_steps = _Reader(claim, declared, lemmas or {}, withheld), []
    for number, text in enumerate(typed, 1):
        try:
            read_steps.append(reader.step(text))
        except BadInput as fault:
            raise BadInput(f"step {number}: {fault}") from None
    hints = reader.hints(offered, {})
    outline = Outline(tuple(read_steps), hints, reader.without, tuple(reader.named.values()))
    if outline.depth > MAX_LEMMA_DEPTH or len(outline.every_lemma) > MAX_LEMMAS:
        raise BadInput(f"it rests on too many lemmas; the limit is {MAX_LEMMAS}, and {MAX_LEMMA_DEPTH} deep")
    return outline


def lemma_names(steps: Texts = (), uses: Texts = (), **_: object) -> set[str]:
    """All that these may name as lemmas, found without reading a formula."""
    hints = [*_listed(uses), *(hint for text in _listed(steps) for hint in _BY.split(text, 1)[1:])]
    parts = [part.strip() for text in hints for part in (text, *_parted(text[:MAX_LENGTH]))]
    return {*parts, *(part.partition("(")[0].strip() for part in parts)}


def _listed(texts: Texts) -> list[str]:
    listed = [texts] if isinstance(texts, str) else list(texts)
    if not all(isinstance(each, str) for each in listed):
        raise BadInput("a step, and the name of a lemma, is text")
    return listed


def _parted(text: str) -> Iterator[str]:
    """At the commas that stand outside all brackets."""
    depth = start = 0
    for mark in re.finditer(r"[()\[\]{}]|(?<!\\),", text):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == "," and not depth:
            yield text[start : mark.start()].strip()
            start = mark.end()
    yield text[start:].strip()


class _Reader:
    def __init__(self, claim: Claim, declared: Names, lemmas: Mapping[str, OwnLemma], without: list[str]):
        self.claim, self.lemmas, self.catalogue = claim, lemmas, current("facts")
        self.vocabulary = claim.model.vocabulary.with_names(declared)
        withheld = (name for text in without for name in _parted(text))
        self.without = tuple(dict.fromkeys(self.catalogue.find(name).id for name in withheld))
        self.named: dict[str, OwnLemma] = {}

    def step(self, text: str) -> Step:
        said, *hints = [text] if "by" in self.vocabulary.own else _BY.split(text, 1)
        if not said.strip():
            raise BadInput("it has no formula")
        formula = inner = self.vocabulary.read(said.rstrip().removesuffix(",") if hints else said)
        self.check(formula)
        bound = {}
        while isinstance(inner, s.Quantified) and inner.quantifier == "forall":
            bound[inner.variable.name], inner = inner.variable, inner.body
        return Step(formula, self.hints(hints, bound))

    def check(self, node: Any) -> None:
        """The theorem ranges over the claim's names alone, so no other would have a value."""
        refuse_fixed_events(node)
        optional = {name for *_, name in self.claim.lean.variables}
        for name in names(node):
            if (name.own or name.name in optional) and name not in self.claim.names:
                raise BadInput(
                    f"{name.name} is in neither the claim nor its assumptions; a let can define it"
                )

    def hints(self, texts: list[str], bound: Mapping[str, s.Node]) -> tuple[Hint, ...]:
        if any(len(text) > MAX_LENGTH for text in texts):
            raise BadInput(f"a hint is too long; the limit is {MAX_LENGTH} characters")
        parts = [
            x for text in texts for x in ([text.strip()] if text.strip() in self.lemmas else _parted(text))
        ]
        if len(parts) > MAX_HINTS:
            raise BadInput(f"too many lemmas are named at once; the limit is {MAX_HINTS}")
        return tuple(dict.fromkeys(self.hint(part, bound) for part in parts))

    def hint(self, text: str, bound: Mapping[str, s.Node]) -> Hint:
        call = None if text in self.lemmas else re.fullmatch(r"([^(]*)\((.*)\)", text, re.DOTALL)
        name, terms = self.lemma(call[1].strip() if call else text), {}
        for part in _parted(call[2]) if call else ():
            head, is_given, body = part.partition("=")
            if not (is_given and body.strip()) or "(" in head or (key := plain_name(head)) in terms:
                raise BadInput(f"give each name of {name} once, as in {name}(t = 2*eps); not {part[:60]!r}")
            terms[key] = read(body.strip(), self.vocabulary, bound)
            self.check(terms[key])
        if terms:
            forms = [self.lemmas[name].claim] if name in self.lemmas else _forms(name, self.catalogue)
            # The form that has the most of these names tells best what is wrong.
            forms.sort(key=lambda form: len(terms.keys() - _open_names(form).keys()))
            if all(faults := [next(_misfits(form, terms), "") for form in forms]) and faults:
                raise BadInput(f"{name} {faults[0]}")
        return Hint(name, tuple(terms.items()))

    def lemma(self, name: str) -> str:
        if name in self.lemmas:
            return self.named.setdefault(name, self.lemmas[name]).name
        if not name:
            raise BadInput("the name of a lemma is missing")
        try:
            result = self.catalogue.find(name)
        except BadInput as fault:
            own = f"Your own are {', '.join(self.lemmas)[:200]}." if self.lemmas else "Your own needs a file."
            raise BadInput(f"{fault} A lemma is such a result, or an earlier claim. {own}") from None
        if not (result.claim or any(each["result"] == result.id for each in self.catalogue.facts)):
            raise BadInput(f"{result.name} is no lemma: the claim language cannot express it")
        if result.id in self.without:
            raise BadInput(f"{result.id} is named as a lemma, and withheld by `without`")
        return result.id


def _forms(id: str, catalogue: Catalogue) -> list[Claim]:
    """The claims that a catalogued id stands for."""
    result, forms = catalogue.find(id), []
    stated = [
        (x["claim"], x.get("given", ()), Names.from_json(x)) for x in catalogue.facts if x["result"] == id
    ]
    for text, assumed, declared in [(result.claim, result.assumes, result.names), *stated]:
        with suppress(BadInput):
            forms.append(read_claim(text, assume=assumed, names=declared))
    return forms


def _open_names(lemma: Claim) -> dict[str, s.Name]:
    """Those for which a hint may put terms."""
    return {each.name: each for each in lemma.names if each.own or each.name == "g"}


def _misfits(lemma: Claim, terms: Mapping[str, s.Node]) -> Iterator[str]:
    """Why the lemma does not take these terms. What it holds fixed under a chance must stay so."""
    offered, said = _open_names(lemma), (lemma.formula, *lemma.hypotheses)
    has_chance = any(isinstance(x, s.Probability | s.Expectation) for y in said for x in walk_unfolded(y))
    for key, term in terms.items():
        if not (name := offered.get(key)):
            yield f"has no name {key}; " + (
                f"it has {', '.join(offered)}" if offered else "it takes no terms"
            )
            continue
        sort, words = _SORTS[type(name)]
        if not isinstance(term, sort):
            yield f"needs {words} for {key}, not {to_text(term)}"
        most = s.Level.CORPUS if has_chance else s.Level.WORLD
        if corpus_averages(*said):
            most = s.Level.CORPUS if getattr(name, "distribution", False) else s.Level.FIXED
        if term.level > most and not is_random(name):
            varies = f"{to_text(term)} varies with the {term.level.name.lower()}"
            yield f"holds {key} fixed under its chances and means, and {varies}"


def outline_to_json(outline: Outline) -> dict[str, Any]:
    """With each lemma once, after those that it uses. It is empty for an empty outline."""

    def own(each: Outline) -> dict[str, Any]:
        texts = {key: list(map(str, getattr(each, key))) for key in ("steps", "uses", "without")}
        return {key: x for key, x in {**texts, "let": names_of(*each.written).lets}.items() if x}

    lemmas = [
        {"name": x.name, **x.claim.to_json(), "sizes": x.sizes, "outline": own(x.outline)}
        for x in outline.every_lemma
    ]
    return own(outline) | ({"lemmas": lemmas} if lemmas else {})


def outline_from_json(claim: Claim, data: Mapping[str, Any]) -> Outline:
    """The inverse of `outline_to_json`, for a header that anyone may have edited."""
    lemmas: dict[str, OwnLemma] = {}

    def own(claim: Claim, typed: Mapping[str, Any]) -> Outline:
        declared = names_of(claim.formula, *claim.hypotheses) | Names(lets=typed.get("let", {}))
        return read_outline(
            claim, declared, lemmas, *(typed.get(x, ()) for x in ("steps", "uses", "without"))
        )

    try:
        data = json.loads(json.dumps(data).replace("^1/", "^(1)/"))
        for each in data.get("lemmas", [])[:MAX_LEMMAS]:
            lemma, name, sizes = claim_from_json(each), each["name"], each["sizes"]
            axes = {axis.symbol for axis in lemma.model.axes}
            if not (name.isprintable() and all(x in axes and type(n) is int for x, n in sizes.items())):
                raise TypeError
            lemmas[name] = OwnLemma(name, lemma, sizes, own(lemma, each["outline"]))
        return own(claim, data)
    except (LookupError, TypeError, AttributeError):
        raise BadInput("the steps in its header are damaged") from None
