"""A claim as a Lean statement in the library's own definitions.

A proof certificate proves this statement, and a counterexample certificate proves its negation.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from pybridge.language.analysis import asserted, is_numeric, unfold
from pybridge.language.syntax import (
    Comparison,
    Formula,
    Function,
    Name,
    Number,
    Scalar,
    SetName,
    Value,
    Variable,
)
from pybridge.lean.printing import Printer
from pybridge.models.bounded_bodies import with_bounded_bodies
from pybridge.models.claim import Claim, Reading
from pybridge.models.model import LOGARITHMS, LeanSetting

#: What a file must open before it states a claim.
OPEN = "open Innovation Innovation.Arithmetic Lean.Grind Std"
#: The binders that make `R` an ordered field. The names are in full, as Mathlib has a `Field` of its own.
ORDERED_FIELD = (
    "(R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] "
    "[Lean.Grind.OrderedRing R]"
)


@dataclass(frozen=True)
class Statement:
    """`intro` leaves the goal `conclusion`. The variables and hypotheses map names to Lean text."""

    variables: Mapping[str, str]
    hypotheses: Mapping[str, str]
    conclusion: str
    field_binders: str
    """They stand between a theorem's name and its colon, and include the assumptions about numbers alone."""
    imports: tuple[str, ...]
    """The modules that it needs besides the model's own definitions."""
    types: tuple[str, ...]
    """The finite types that it ranges over."""
    formulas: Mapping[str, Formula]
    """Those hypotheses whose text is just that of a formula, or of one at every corpus."""
    assumed: Mapping[str, str]
    """For the hypothesis of each of the claim's assumptions: its name, or else its text in the language."""
    bounded: int
    """So many hypotheses come first, and say that a random number or function is bounded."""

    @property
    def text(self) -> str:
        """On several lines, indented to follow the `field_binders` and a colon."""
        binders = [f"({name} : {kind})" for name, kind in self.variables.items()]
        first = [f"({name} : Type) [FiniteType {name}]" for name in self.types] + binders
        on_top = 3 if len(self.types) == 1 else len(self.types)
        rows = [
            " ".join(["    ∀", *first[:on_top]]),
            " ".join(["     ", *first[on_top:]]) + ",",
            *(f"      {hypothesis} →" for hypothesis in self.hypotheses.values()),
            f"      {self.conclusion}",
        ]
        return "\n".join(rows)

    @property
    def intro(self) -> str:
        return " ".join(["intro", *(f"{name} _" for name in self.types), *self.variables, *self.hypotheses])


def statement_of(claim: Claim, sizes: Mapping[str, int] | None = None) -> Statement:
    """The claim, for every value of everything in it; or at the `sizes`, which are by the axes' symbols."""
    claim = with_bounded_bodies(claim.as_stated, claim)
    model, lean, printer = claim.model, claim.lean, Printer.of(claim.model, claim.names)
    used = {"", *(each.name for each in claim.names if each.spelling.lean)}
    variables = {name: kind for name, kind, needed_by in lean.variables if needed_by in used}
    variables |= {printer.names[each]: _type(each, lean) for each in claim.names if not each.spelling.lean}
    # These stand for the bodies of means: see `with_bounded_bodies`.
    copies = [
        x.spelling.lean.split()[0]
        for x in claim.names
        if isinstance(x, Scalar) and x.varies and x.spelling.lean
    ]
    variables |= dict.fromkeys(copies, f"{lean.prover.worlds} → R")

    def label(name: str) -> str:
        return name + "'" * (f"«{name}»" in variables)

    bounded = list(filter(is_numeric, claim.random))
    hypotheses: dict[str, str | Formula] = {
        label(f"bounded{index}"): _bounded(each, printer) for index, each in enumerate(bounded, 1)
    }
    hypotheses |= {each.name: lean.spelled(each.spelling.lean) for each in claim.standing}
    assumed = {}
    for index, each in enumerate(claim.assumptions, 1):
        name = label(f"given{index}" if each.own else re.sub(r"-(\w)", lambda m: m[1].upper(), each.name))
        spelled = (claim.reading is Reading.EVERY_CORPUS and each.everywhere) or each.spelling.lean
        if not each.of_field:
            hypotheses[name] = (
                asserted(each.formula) if each.formula and not spelled else lean.spelled(spelled)
            )
        assumed[name] = each.name or each.body or ""
    hypotheses |= {label(f"proviso{index}"): each for index, each in enumerate(claim.provisos, 1)}
    for index, (symbol, size) in enumerate((sizes or {}).items(), 1):
        hypotheses[label(f"size{index}")] = Comparison("=", model.term(symbol), Number(Fraction(size)))
    hypotheses |= {f"bounded{name}": f"Bounded {name}" for name in copies}
    formulas = {name: each for name, each in hypotheses.items() if not isinstance(each, str)}
    texts = {name: x if isinstance(x, str) else printer.hypothesis(x) for name, x in hypotheses.items()}
    if template := lean.every_corpus:
        texts |= {name: template.format(body=printer.text(x)) for name, x in formulas.items() if x.level}
    # `↔` binds more loosely than the arrows before it.
    conclusion = asserted(claim.formula)
    text = printer.text(conclusion)
    text = f"({text})" if getattr(unfold(conclusion), "operator", "") == "<->" else text
    instances = [f"[{x.spelling.lean}]" for x in claim.assumptions if x.of_field and x != LOGARITHMS]
    return Statement(
        variables=variables,
        hypotheses=texts,
        conclusion=text,
        field_binders=" ".join([ORDERED_FIELD, *["[ExpLog R]"] * claim.has_logarithms, *instances]),
        imports=(
            *lean.modules,
            *["Innovation.Math.Archimedean"] * bool(instances),
            *["Innovation.Math.Exp.Power"] * claim.has_logarithms,
        ),
        types=lean.types,
        formulas=formulas,
        assumed=assumed,
        bounded=len(bounded),
    )


def _type(name: Name, lean: LeanSetting) -> str:
    statements = lean.types[-1]
    kind = {Scalar: "R", SetName: f"{statements} → Prop", Function: f"{statements} → R"}[type(name)]
    kind = f"Distribution R {statements}" if getattr(name, "distribution", False) else kind
    return " → ".join([*lean.depends_on(name).values(), kind])


def _bounded(name: Name, printer: Printer) -> str:
    """That a random number or function is a bounded function of the world."""
    *indices, world = printer.lean.depends_on(name)
    if isinstance(name, Function):
        printer = printer.binding(y := Variable("y"))
        indices.append(printer.names[y])
    text = printer.text(Value(name, y) if isinstance(name, Function) else name)
    return (
        f"(∀ {' '.join(indices)}, Bounded fun {world} => {text})"
        if indices
        else f"Bounded {printer.names[name]}"
    )
