"""A claim in words, with all that the claim language leaves unsaid."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, names, walk_unfolded
from pybridge.language.printing import to_latex
from pybridge.models.claim import Claim, Reading
from pybridge.models.model import Assumption

_READINGS = {Reading.AT_CORPUS: " at the corpus $X$", Reading.EVERY_CORPUS: " at every corpus"}
#: About as much LaTeX as fills a line.
_LINE = 190


def formula(claim: Claim, node: s.Node | None = None) -> str:
    return to_latex(node or claim.formula, claim.model.conditioned_on)


def setting(claims: Sequence[Claim]) -> str:
    """The model, the names and the named assumptions of some claims of one model."""
    prose = claims[0].model.prose
    mentioned = {x.name for claim in claims for x in (*claim.names, *_definitions(claim)) if not x.own}
    notes = [note for name, note in prose.notes.items() if name in mentioned]
    return " ".join([prose.setting, *notes, *own_setting(claims)])


def own_setting(claims: Sequence[Claim]) -> Iterator[str]:
    """The sentences that a reader who knows the model still needs."""
    first, items = claims[0], claims[0].model.prose.items
    kinds = {
        s.Scalar: "any number",
        s.SetName: f"any set of {items}",
        s.Function: f"any function from {items} to numbers",
    }
    if own := list(dict.fromkeys(name for claim in claims for name in claim.names if name.own)):
        phrases = [f"${formula(first, x)}$ {'be ' * (x == own[0])}{kinds[type(x)]}" for x in own]
        yield f"Let {_listed(phrases)}."
    if any(claim.has_logarithms for claim in claims):
        yield r"The numbers are the reals, or any ordered field with $\ln$, $\exp$ and square roots."
    formulas = (each for claim in claims for each in (claim.formula, *claim.hypotheses))
    written = (part for each in formulas for part in walk_unfolded(each))
    if any(isinstance(x, s.Aggregate) and x.operator != "sum" and x.domain != s.OMEGA for x in written):
        yield "A maximum or a minimum over the empty set is $0$."
    # What the library names is the paper's own notation.
    defined = dict.fromkeys(x for claim in claims for x in _definitions(claim) if not x.spelling.lean)
    if defined:
        yield f"Write {_listed([_definition(first, each) for each in defined])}."
    named = {x.name: x.formula for claim in claims for x in claim.assumptions if _is_defined_here(x)}
    for name, body in named.items():
        yield f"Assumption `{name}` says that{_surely(first, body)} {_display(first, body)}"


def conditional(claim: Claim, sizes: Mapping[str, int] | None = None, further: Sequence[str] = ()) -> str:
    """The assumptions and the conclusion, for a reader who has had the `setting`."""
    fixed = [f"${formula(claim, claim.model.term(name))} = {size}$" for name, size in (sizes or {}).items()]
    standing = [x.formula for x in claim.standing if x.formula and any(y.own for y in names(x.formula))]
    conditions = [*further, *fixed, *(f"${formula(claim, each)}$" for each in standing), *_assumptions(claim)]
    opening = f"Assume {_listed(conditions)}. Then" if conditions else "With no further assumption"
    provisos = [f"${formula(claim, each)}$" for each in claim.provisos if not _is_plain(each)]
    defined = f", provided that {_listed(provisos)}" if provisos else ""
    surely = _surely(claim, claim.formula) or "," * bool(defined or not conditions)
    return f"{opening}{defined}{surely} {_display(claim, claim.formula)}"


def assumed(claim: Claim) -> str:
    """For a cell of a table."""
    items = [each.name or f"${formula(claim, each.formula)}$" for each in claim.assumptions]
    return ", ".join(items) or "nothing"


def _is_plain(proviso: s.Formula) -> bool:
    """Whether it goes without saying, as that K + 1 is not 0 does."""

    def least(term: s.Term) -> Fraction | None:
        match term:
            case s.Number(value) if value >= 0:
                return value
            case s.Size() | s.Scalar(own=False) | s.Mass(s.Function(distribution=True)):
                return Fraction(0)
            case s.Binary("+" | "*", left, right):
                if (a := least(left)) is not None and (b := least(right)) is not None:
                    return a + b if term.operator == "+" else a * b
        return None

    if isinstance(proviso, s.Surely):
        return _is_plain(proviso.event)
    return isinstance(proviso, s.Comparison) and proviso.right == s.ZERO and bool(least(proviso.left))


def _is_defined_here(assumption: Assumption) -> bool:
    return bool(assumption.name and assumption.formula) and not (
        assumption.spelling.lean and assumption.spelling.words
    )


def _assumptions(claim: Claim) -> Iterable[str]:
    for each in claim.assumptions:
        if _is_defined_here(each):
            yield f"`{each.name}`"
        elif each.name:
            yield (each.spelling.words or each.name) + _READINGS[claim.reading] * bool(each.everywhere)
        else:
            yield f"${formula(claim, each.formula)}$ {_surely(claim, each.formula).strip(', ')}".strip()


def _definitions(claim: Claim) -> list[s.DefinedTerm | s.DefinedFormula | s.DefinedSet]:
    """Those without arguments, each after those that it uses."""
    own = [each.formula for each in claim.assumptions if each.formula and not each.spelling.lean]
    parts = [part for each in (*own, claim.formula) for part in reversed(list(walk_unfolded(each)))]
    return [
        x for x in parts if isinstance(x, s.DefinedTerm | s.DefinedFormula | s.DefinedSet) and not x.arguments
    ]


def _definition(claim: Claim, defined: s.DefinedTerm | s.DefinedFormula | s.DefinedSet) -> str:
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


def _listed(items: Sequence[str]) -> str:
    *first, last = items
    return f"{', '.join(first)}{',' * (len(first) > 1)} and {last}" if first else last
