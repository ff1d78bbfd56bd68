"""A claim as a Lean statement in the library's own definitions.

A proof certificate proves this statement, and a counterexample certificate proves its negation.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from pybridge.claims.analysis import (
    PARTITION_QUANTITIES,
    denominators,
    depends_on_world,
    quantities,
    rewrite,
    walk,
)
from pybridge.claims.assumptions import Assumption, Reading, in_order
from pybridge.claims.syntax import (
    Binary,
    Comparison,
    Connective,
    Expectation,
    Formula,
    Negative,
    Node,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
)
from pybridge.errors import BadInput
from pybridge.language import analysis
from pybridge.language.syntax import Function, Scalar, SetName
from pybridge.lean.printing import Printer
from pybridge.models.claim import Claim

#: What a file must open before it states a claim.
OPEN = "open Innovation Innovation.Arithmetic Lean.Grind Std"
#: The binders that make `R` an ordered field. The names are in full, as Mathlib has a `Field` of its own.
ORDERED_FIELD = (
    "(R : Type) [Lean.Grind.Field R] [LE R] [LT R] [Std.IsLinearOrder R] [Std.LawfulOrderLT R] "
    "[Lean.Grind.OrderedRing R]"
)

QUANTITIES: Mapping[Quantity, str] = {
    Quantity.HALLUCINATION: "(A X).mass (H p)",
    Quantity.INNOVATION: "(A X).mass (U X)",
    Quantity.MISSING_MASS: "p.mass (U X)",
    Quantity.COARSE_MISSING_MASS: "(coarsen p (π p)).mass (U X)",
    Quantity.MISCALIBRATION: "Mis (A X) p",
    Quantity.TOTAL_VARIATION: "TV (A X) (coarsen p (π p))",
    Quantity.SPARSITY: "(K : R)",
    Quantity.CORPUS_SIZE: "(X.length : R)",
    Quantity.SEEN: "(card (O X) : R)",
    Quantity.UNSEEN: "(card (U X) : R)",
    Quantity.OMEGA: "(size Ω : R)",
    Quantity.DELTA: "δ",
    Quantity.R: "r",
}
#: Everything that a claim can range over besides Ω, in the order in which a statement binds it.
VARIABLES = {
    "D": "MetaDistribution R Ω",
    "A": "LanguageModel R Ω",
    "X": "Corpus Ω",
    "K": "Nat",
    "δ": "R",
    "r": "R",
    "π": "Distribution R Ω → Partition Ω",
}
_MODEL_QUANTITIES = frozenset(
    {Quantity.HALLUCINATION, Quantity.INNOVATION, Quantity.MISCALIBRATION, Quantity.TOTAL_VARIATION}
)
#: For each assumption: the name that a proof gives it, and what it says at one corpus and at all.
_ASSUMPTIONS = {
    Assumption.SPARSE: ("sparse", "Sparse D K", "Sparse D K"),
    Assumption.REGULAR_FACTS: ("regularFacts", "RegularFactsAt D X", "RegularFacts D"),
    Assumption.R_REGULAR_FACTS: ("rRegularFacts", "RRegularFactsAt D r X", "RRegularFacts D r"),
    Assumption.REGULAR_PROBABILITIES: (
        "regularProbabilities",
        "RegularProbabilitiesAt D X",
        "RegularProbabilities D",
    ),
}

_IMPLIES, _OR, _AND, _RELATION, _SUM, _PRODUCT, _SIGN, _POWER, _APPLICATION, _ATOM = range(10)
_LEVELS = {"->": _IMPLIES, "or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_SYMBOLS = {"->": "→", "or": "∨", "and": "∧", "<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(frozen=True)
class Statement:
    """`intro` leaves the goal `conclusion`. The variables and hypotheses map names to Lean text."""

    variables: Mapping[str, str]
    hypotheses: Mapping[str, str]
    conclusion: str
    types: tuple[str, ...] = ("Ω",)
    """The finite types that it ranges over."""

    @property
    def text(self) -> str:
        """On several lines, indented to follow `theorem NAME ORDERED_FIELD :`."""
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


def statement(
    claim: Formula, assumptions: Iterable[Assumption], reading: Reading = Reading.AT_CORPUS
) -> Statement:
    """The claim, for every Ω, K < |Ω|, prior, model and possible corpus that meet the assumptions."""
    assumed = in_order(set(assumptions))
    used = quantities(claim) | ({Quantity.R} if Assumption.R_REGULAR_FACTS in assumed else set())
    if foreign := sorted(quantity.value for quantity in used - QUANTITIES.keys()):
        raise BadInput(f"{', '.join(foreign)} has no meaning in the first paper's model")
    triggers = {"A": _MODEL_QUANTITIES, "δ": {Quantity.DELTA}, "r": {Quantity.R}, "π": PARTITION_QUANTITIES}
    variables = {
        name: kind for name, kind in VARIABLES.items() if name not in triggers or used & triggers[name]
    }

    hypotheses = {"K_pos": "1 ≤ K", "K_lt": "K < size Ω", "possible": "Possible D X"}
    if "r" in variables:
        hypotheses["r_ge"] = "1 ≤ r"
    for assumption in assumed:
        name, at_corpus, everywhere = _ASSUMPTIONS[assumption]
        hypotheses[name] = everywhere if reading is Reading.EVERY_CORPUS else at_corpus
    for index, proviso in enumerate(provisos(claim), 1):
        hypotheses[f"nonzero{index}"] = asserted(proviso)
    return Statement(variables, hypotheses, asserted(claim))


def provisos(claim: Formula) -> list[Formula]:
    """A claim is asserted only where these are: that each denominator is not 0."""
    return [Comparison("!=", term, Number(Fraction(0))) for term in denominators(claim)]


def asserted(formula: Formula) -> str:
    """The formula outside `Pr` and `E`, where what it says of the world must hold with probability 1."""
    return f"Surely[p ~ D, {to_lean(formula)} | X]" if depends_on_world(formula) else to_lean(formula)


def with_numerals(node: Node) -> Node:
    """The same tree, with each number written in natural numbers, `-` and `/`, as Lean reads it."""

    def spell(part: Node) -> Node:
        if not isinstance(part, Number):
            return part
        size = Number(Fraction(abs(part.value.numerator)))
        top = Negative(size) if part.value < 0 else size
        return (
            top if part.value.denominator == 1 else Binary("/", top, Number(Fraction(part.value.denominator)))
        )

    return rewrite(node, spell)


def to_lean(node: Node, names: Mapping[Quantity, str] = QUANTITIES, *, argument: bool = False) -> str:
    """A term of type `R` or a proposition, about the world `p`. An `argument` is bracketed if it needs it."""
    return _Printer(names).show(with_numerals(node), _ATOM if argument else _IMPLIES)


@dataclass(frozen=True)
class _Printer:
    names: Mapping[Quantity, str]

    def show(self, node: Node, least: int) -> str:
        text, level = self.layout(node)
        return text if level >= least else f"({text})"

    def layout(self, node: Node) -> tuple[str, int]:
        """The text, and how tightly Lean binds its outermost operator."""
        show = self.show
        match node:
            case Quantity():
                name = self.names[node]
                return name, _ATOM if " " not in name or name.endswith(": R)") else _APPLICATION
            case Number(value):
                return str(value), _ATOM
            case Negative(operand):
                return "-" + show(operand, _POWER), _SIGN
            case Power(base, exponent):
                return f"{show(base, _ATOM)} ^ {exponent}", _POWER
            case Probability(body) | Expectation(body):
                name = "Pr" if isinstance(node, Probability) else "𝔼"
                world = "p" if depends_on_world(body) else "_"
                return f"{name}[{world} ~ D, {show(body, _IMPLIES)} | X]", _ATOM
            case Binary("min" | "max" as name, left, right):
                return f"{name}Of {show(left, _ATOM)} {show(right, _ATOM)}", _APPLICATION
            case Comparison(relation, left, right):
                # Lean would take a comparison of bare numerals to be about natural numbers.
                typed = any(isinstance(part, Quantity | Probability | Expectation) for part in walk(node))
                first = show(left, _SUM) if typed else f"({show(left, _SUM)} : R)"
                return f"{first} {_SYMBOLS.get(relation, relation)} {show(right, _SUM)}", _RELATION
            case Not(operand):
                return "¬" + show(operand, _ATOM), _RELATION
        level, to_right = _LEVELS[node.operator], isinstance(node, Connective)
        symbol = _SYMBOLS.get(node.operator, node.operator)
        return (
            f"{show(node.left, level + to_right)} {symbol} {show(node.right, level + (not to_right))}",
            level,
        )


def statement_of(claim: Claim, sizes: Mapping[str, int] | None = None) -> Statement:
    """The claim, for every value of everything in it; or at the `sizes`, which are by the axes' symbols."""
    model, printer = claim.model, Printer.of(claim.model, claim.names)
    used, statements = {"", *(each.name for each in claim.names if each.spelling.lean)}, model.lean.types[-1]
    variables = {name: kind for name, kind, needed_by in model.lean.variables if needed_by in used}
    kinds = {Scalar: "R", SetName: f"{statements} → Prop", Function: f"{statements} → R"}
    variables |= {printer.names[each]: kinds[type(each)] for each in claim.names if not each.spelling.lean}

    hypotheses = {each.name: each.spelling.lean for each in claim.standing}
    everywhere = claim.reading == Reading.EVERY_CORPUS
    for index, each in enumerate(claim.assumptions, 1):
        label = f"given{index}" if each.own else re.sub(r"-(\w)", lambda m: m[1].upper(), each.name)
        spelled = (everywhere and each.everywhere) or each.spelling.lean
        hypotheses[label] = spelled or printer.hypothesis(analysis.asserted(cast(Any, each.formula)))
    for index, proviso in enumerate(claim.provisos, 1):
        hypotheses[f"nonzero{index}"] = printer.hypothesis(proviso)
    for index, (symbol, size) in enumerate((sizes or {}).items(), 1):
        hypotheses[f"size{index}"] = f"{printer.text(model.term(symbol))} = {size}"
    hypotheses = {name + "'" * (f"«{name}»" in variables): text for name, text in hypotheses.items()}
    return Statement(variables, hypotheses, printer.text(analysis.asserted(claim.formula)), model.lean.types)
