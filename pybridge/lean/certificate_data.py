"""A witness and a claim as data for the checker, in the vocabulary of `Innovation/Witness/Data.lean`."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm

from pybridge.engines.summaries import Assumed, Summary
from pybridge.language.analysis import children, depends_on_world, rewrite
from pybridge.language.syntax import (
    Expectation,
    Formula,
    Negative,
    Node,
    Not,
    Number,
    Power,
    Probability,
    Quantity,
    Surely,
)
from pybridge.lean.printing import numeral
from pybridge.models.claim import Claim, Reading
from pybridge.models.corpus.orbits import Shape, shape_of
from pybridge.models.corpus.witness import Witness

_QUANTITIES = {
    Summary.HALLUCINATION: "hallucination",
    Summary.INNOVATION: "innovation",
    Summary.MISSING_MASS: "missingMass",
    Summary.COARSE_MISSING_MASS: "coarseMissingMass",
    Summary.MISCALIBRATION: "miscalibration",
    Summary.TOTAL_VARIATION: "totalVariation",
    Summary.SPARSITY: "sparsity",
    Summary.CORPUS_SIZE: "corpusSize",
    Summary.SEEN: "seen",
    Summary.UNSEEN: "unseen",
    Summary.OMEGA: "omega",
    Summary.DELTA: "delta",
    Summary.R: "r",
}
_LEAVES = {quantity: f".of .{name}" for quantity, name in _QUANTITIES.items()}
_ASSUMPTIONS = {
    Assumed.SPARSE: ".sparse",
    Assumed.REGULAR_FACTS: ".regularFacts",
    Assumed.R_REGULAR_FACTS: ".rRegularFacts",
    Assumed.REGULAR_PROBABILITIES: ".regularProbabilities",
}
_OPERATORS = {
    **{"+": "add", "-": "sub", "*": "mul", "/": "div", "min": "min", "max": "max"},
    **{"<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt"},
    **{"and": "and", "or": "or", "->": "implies"},
}
_UNARY = {
    Negative: "neg",
    Not: "not",
    Surely: "surely",
    Probability: "probability",
    Expectation: "expectation",
}


def witness_fields(witness: Witness) -> str:
    """What follows `def witness : Witness where`."""
    denominator = lcm(
        *(block.g.denominator for block in witness.blocks),
        *(c.posterior.denominator for c in witness.classes),
        *(part.p.denominator for c in witness.classes for part in c.parts),
    )

    def scaled(mass: Fraction) -> int:
        return int(mass * denominator)

    shapes: dict[Shape, int] = {}
    classes = []
    for world_class in witness.classes:
        parts = ", ".join(
            f"⟨{x.block}, {x.count}, {scaled(x.p)}, {'none' if x.cell is None else f'some {x.cell}'}⟩"
            for x in world_class.parts
            if x.p or x.cell is not None
        )
        shape = shapes.setdefault(shape_of(world_class), len(shapes)) if witness.symmetric else 0
        classes.append(f"⟨{scaled(world_class.posterior)}, [{parts}], {shape}⟩")
    blocks = [f"⟨{i}, {b.size}, {str(b.seen).lower()}, {scaled(b.g)}⟩" for i, b in enumerate(witness.blocks)]
    fields = {
        "sparsity": witness.sparsity,
        "n": witness.n,
        "delta": witness.params.get("delta"),
        "r": witness.params.get("r"),
        "denominator": denominator,
        "blocks": table("⟨number, size, seen, g⟩", blocks),
        "classes": table("⟨posterior, [⟨block, count, p, cell⟩, ...], shape⟩", classes),
        "shapes": len(shapes) or None,
    }
    return "\n".join(f"  {name} := {value}" for name, value in fields.items() if value is not None)


def claim_fields(claim: Claim) -> str:
    """What follows `def claim : Witness.Claim where`. It unfolds to `statement_of(claim)`."""
    formula = _asserted(claim.formula)
    for proviso in reversed(claim.provisos):
        formula = f".implies ({_asserted(proviso)}) <|\n    {formula}"
    rows = [f"  assumptions := [{', '.join(_ASSUMPTIONS[Assumed(a.name)] for a in claim.assumptions)}]"]
    if claim.reading is Reading.EVERY_CORPUS and claim.has_two_readings:
        rows.append("  everyCorpus := true")
    return "\n".join([*rows, f"  formula :=\n    {formula}"])


def with_numerals(node: Node) -> Node:
    return rewrite(node, lambda part: numeral(part.value) if isinstance(part, Number) else part)


def table(heading: str, rows: list[str]) -> str:
    return f"[\n    -- {heading}\n    " + ",\n    ".join(rows) + "]"


def _asserted(formula: Formula) -> str:
    body = tree(with_numerals(formula))
    return f".surely ({body})" if depends_on_world(formula) else body


def tree(node: Node, leaves: Mapping[Quantity, str] = _LEAVES) -> str:
    """The claim with each operation by its name. Its numbers must be natural: see `with_numerals`."""
    match node:
        case _ if isinstance(node, Quantity):
            return leaves[node]
        case Number(value):
            return f".num {value}"
        case Power(base, exponent):
            return f".pow ({tree(base, leaves)}) {exponent}"
        case Negative() | Not() | Probability() | Expectation() | Surely():
            name = _UNARY[type(node)]
        case _:
            name = _OPERATORS[getattr(node, "operator", "")]
    return f".{name}" + "".join(f" ({tree(child, leaves)})" for child in children(node))
