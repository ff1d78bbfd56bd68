"""A claim in words, with all that the claim language leaves unsaid."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pybridge.grouping import grouped, in_a_phrase
from pybridge.language import syntax as s
from pybridge.language.analysis import definitions, depends_on_world, is_random, names, walk, walk_unfolded
from pybridge.language.definedness import Condition
from pybridge.language.printing import to_latex
from pybridge.models.claim import Claim, Reading
from pybridge.models.model import DEFINED, Assumption, Model

_READINGS = {Reading.AT_CORPUS: " at the corpus $X$", Reading.EVERY_CORPUS: " at every corpus"}
#: About the least LaTeX that fills a line.
_LINE = 130


def formula(claim: Claim, node: s.Node | None = None) -> str:
    return to_latex(node or claim.formula, claim.model.prose.conditioned_on)


def setting(claims: Sequence[Claim]) -> str:
    """The model, the names and the named assumptions of some claims of one model."""
    prose = claims[0].model.prose
    mentioned = {x.name for claim in claims for x in (*claim.names, *_definitions(claim)) if not x.own}
    notes = [note for name, note in prose.notes.items() if name in mentioned]
    return " ".join([prose.setting, *notes, *own_setting(claims)])


def own_setting(claims: Sequence[Claim]) -> Iterator[str]:
    """The sentences that a reader who knows the model still needs."""
    first, items = claims[0], claims[0].model.prose.items
    own = list(dict.fromkeys(name for claim in claims for name in claim.names if name.own))
    for random in (False, True):
        kinds = grouped(
            (_kind(x, first.model), f"${formula(first, x)}$") for x in own if is_random(x) == random
        )
        if phrases := [f"{listed(x)} {'each ' * (len(x) > 1)}be {kind}" for kind, x in kinds.items()]:
            yield f"Let {'; let '.join(phrases)}{first.model.prose.random * random}."
    if any(claim.has_logarithms for claim in claims):
        yield r"The numbers are the reals, or any ordered field with $\ln$, $\exp$ and square roots."
    yield from _conventions([x for claim in claims for x in (claim.formula, *claim.hypotheses)], items)
    # What the library names is the paper's own notation.
    defined = dict.fromkeys(x for claim in claims for x in _definitions(claim) if not x.spelling.lean)
    if defined:
        yield f"Write {listed([_definition(first, each) for each in defined])}."
    named = {x.name: x.formula for claim in claims for x in claim.assumptions if _is_defined_here(x)}
    for name, body in named.items():
        yield f"Assumption `{name}` says that{_surely(first, body)} {_display(first, body)}"


def _conventions(written: Sequence[s.Node], items: str) -> Iterator[str]:
    parts = (part for each in written for part in walk_unfolded(each))
    if any(isinstance(x, s.Aggregate) and x.operator != "sum" and x.domain != s.OMEGA for x in parts):
        yield "A maximum or a minimum over the empty set is $0$."
    shown = (*written, *(x.body for x in definitions(*written) if x.own))
    seen = [part for each in shown for part in walk(each) if isinstance(part, s.Defined)]
    if any(x.name == s.APPLICATION and isinstance(x.arguments[1], s.Set) for x in seen):
        yield f"At a set of {items}, a function stands for its sum over that set."
    if any(x.name == "coarsen" and not x.own for x in seen):
        yield r"Write $\operatorname{coarsen}(f, w)$ for $f$ averaged over each set on which $w$ is constant."


def further_notation(claim: Claim, written: Sequence[s.Node]) -> list[str]:
    """The sentences for the notation that these have, and the claim does not."""
    said = set(own_setting([claim]))
    new = [x for x in definitions(*written) if x not in _definitions(claim) and not x.spelling.lean]
    defined = [_definition(claim, x) for x in new if x.own or not x.arguments]
    further = [x for x in _conventions(written, claim.model.prose.items) if x not in said]
    return [*further, f"Write {listed(defined)}."] if defined else further


def conditional(claim: Claim, sizes: Mapping[str, int] | None = None) -> str:
    """The assumptions and the conclusion, for a reader who has had the `setting`."""
    fixed = [f"${formula(claim, claim.model.term(name))} = {size}$" for name, size in (sizes or {}).items()]
    standing = [x.formula for x in claim.standing if x.formula and any(y.own for y in names(x.formula))]
    conditions = [*fixed, *(f"${formula(claim, each)}$" for each in standing), *_assumptions(claim)]
    opening = f"Assume {listed(conditions)}. Then" if conditions else "With no further assumption"
    steady, varying = (
        [f"${formula(claim, x)}$" for x in claim.provided if depends_on_world(x) == varies]
        for varies in (False, True)
    )
    defined = f", provided that {listed(steady)}" if steady else ""
    surely = _surely(claim, claim.formula) or "," * bool(defined or not conditions)
    surely += f" wherever {listed(varying)}," if varying else ""
    return f"{opening}{defined}{surely} {_display(claim, claim.formula)}"


def assumed(claim: Claim) -> str:
    """For a cell of a table."""
    items = [each.name or f"${formula(claim, each.formula)}$" for each in claim.assumptions]
    return ", ".join(items) or "nothing"


def _is_defined_here(assumption: Assumption) -> bool:
    return bool(assumption.name and assumption.formula) and not (
        assumption.spelling.lean and assumption.spelling.words
    )


def _assumptions(claim: Claim) -> Iterable[str]:
    for each in claim.assumptions:
        if _is_defined_here(each):
            yield f"`{each.name}`"
        elif each == DEFINED:
            yield from dict.fromkeys(_obligation(claim, x.condition) for x in claim.obligations)
        elif each.name:
            yield (each.spelling.words or each.name) + _READINGS[claim.reading] * bool(each.everywhere)
        else:
            yield _assumed(claim, each.formula)


def _assumed(claim: Claim, node: s.Formula | None) -> str:
    return f"${formula(claim, node)}$ {_surely(claim, node).strip(', ')}".strip()


def _obligation(claim: Claim, condition: Condition) -> str:
    if condition.mean:
        return f"that ${formula(claim, condition.mean.children[0])}$ is bounded where it is reached"
    return _assumed(claim, condition.formula)


def _kind(name: s.Name, model: Model) -> str:
    items, varies = model.prose.items, "random" if is_random(name) else "fixed"
    if name.varies is s.Level.CORPUS and model.signature.corpus_averages:
        return f"any distribution on {items} that is a function of the corpus"
    if isinstance(name, s.SetName) or getattr(name, "distribution", False):
        return f"any {varies} {'set of' if isinstance(name, s.SetName) else 'distribution on'} {items}"
    if isinstance(name, s.Function):
        return f"any {'bounded random' if is_random(name) else 'fixed'} function from {items} to numbers"
    return "any bounded random number" if is_random(name) else "any number"


def _definitions(claim: Claim) -> list[s.Defined[Any]]:
    """The user's, and the model's that have no arguments, each after those that it uses."""
    own = [each.formula for each in claim.assumptions if each.formula and not each.spelling.lean]
    return [x for x in definitions(*own, claim.formula) if x.own or not x.arguments]


def _definition(claim: Claim, defined: Any) -> str:
    relation = "$ for $" if isinstance(defined, s.DefinedFormula) else " = "
    return f"${formula(claim, defined)}{relation}{formula(claim, defined.body)}$"


def _surely(claim: Claim, node: s.Formula | None) -> str:
    return f", {claim.model.prose.surely}," if node and depends_on_world(node) else ""


def _display(claim: Claim, node: s.Formula | None) -> str:
    text = formula(claim, node)
    if len(text) > _LINE and isinstance(node, s.Connective) and node.operator == "->":
        bare = formula(claim, node.right)
        if rest := next(filter(text.endswith, (rf"\left({bare}\right)", f"({bare})", bare)), ""):
            return rf"$$\begin{{gathered}} {text.removesuffix(rest)} \\ {{}} {rest}. \end{{gathered}}$$"
    return f"$${text}.$$"


def listed(items: Sequence[str]) -> str:
    return in_a_phrase(items, before_last=", and " if len(items) > 2 else " and ")
