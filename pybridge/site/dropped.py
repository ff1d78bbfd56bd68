"""What the site says of each hypothesis of a result."""

import re
import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from pybridge import hypotheses
from pybridge.catalogue import Result
from pybridge.hypotheses.table import questions
from pybridge.language import syntax as s
from pybridge.language.analysis import premises, walk
from pybridge.language.printing import to_latex, to_text
from pybridge.language.structure import Structure
from pybridge.models.claim import Claim, Reading
from pybridge.models.explanation import Table
from pybridge.models.reading import read_claim
from pybridge.site.glossary import data
from pybridge.site.picture import Picture, picture_of, rounded
from pybridge.typeset.formulas import Typesetter

Numbers = tuple[tuple[str, dict[str, str]], ...]
"""The rows of a table, each with its label and its cells by their headings. Labels may repeat."""

#: How an assumption fails, where it has no formula whose two sides would show that.
_FAILURES = {
    "symmetric": "Here the prior changes if statements are renamed.",
    "valid-data": "Here the training data gives some mass to a response that is not valid.",
    "plausible": "Here the model gives some mass to a response that is neither valid nor an error.",
}


@dataclass(frozen=True)
class Dropped:
    """All but `status` and `command` is prose."""

    hypothesis: str
    status: str
    verdict: str
    command: str
    picture: Picture | None = None
    why: str = ""
    """Why the hypothesis fails in the counterexample."""
    explanation: str = ""
    numbers: Numbers = ()
    sizes: str = ""


def dropped_hypotheses(results: Iterable[Result]) -> dict[str, list[Dropped]]:
    """By result. An answer in the table counts only if it is to the question that the result poses now."""
    answers = {row.question: row for row in hypotheses.load()}
    found = {
        result.id: [_dropped(result, answers.get(each, each)) for each in questions([result])]
        for result in results
    }
    return {id: rows for id, rows in found.items() if rows}


def _dropped(result: Result, row: hypotheses.HypothesisRow) -> Dropped:
    stated, lettered = row.stated, _in_letters_of(result)
    whole = read_claim(result.claim, assume=result.assumes, names=result.names)
    premise = next((each for each in premises(whole.formula) if to_text(each) == row.dropped), None)
    name = lettered(
        f"${to_latex(premise)}$" if premise else stated.model.assumption(row.dropped).spelling.words
    )
    typed = row.claim
    for fraction, decimal in _decimals(result).items():
        typed = re.sub(rf"(?<![\w/^]){fraction}(?![\d^])", decimal, typed)
    arguments = f"{shlex.quote(typed)} --assume {','.join(row.assumes) or 'none'}{result.flags}"
    if row.status == "not-needed":
        status, verdict = _needless(premise, stated)
        return Dropped(name, status, lettered(verdict), f"innovation prove {arguments}")
    command = f"innovation search {arguments}"
    if row.witness is None or (row.refutation and row.refutation.objection()):
        return Dropped(name, "open", "Whether it is needed is not settled.", command)
    picture = picture_of(row.witness, row.stated)
    sizes = lettered(picture.sizes)
    if stated.has_two_readings:
        sizes += f"; regular at {'every' if row.reading is Reading.EVERY_CORPUS else 'its'} corpus"
        command += f" --regular {row.reading}"
    typeset = Typesetter(whole)

    def prose(*lines: str) -> str:
        return lettered(rounded(" ".join(map(typeset, lines))))

    told = stated.model.explain(row.witness, stated)
    why = _FAILURES.get(row.dropped) or prose(
        "Here", *_why_false(premise or row.dropped, stated, row.witness)
    )
    # The other premises hold, so only the lines about the conclusion are of interest.
    of_premises = tuple(f"{to_text(part)}  is" for each in premises(stated.formula) for part in walk(each))
    explanation = prose(*told.setting, *(line for line in told.failure if not line.startswith(of_premises)))
    verdict = f"The bound fails at {sizes}."
    numbers = _numbers(told.table, prose)
    return Dropped(name, row.status, verdict, command, picture, why, explanation, numbers, sizes)


def _why_false(hypothesis: s.Formula | str, claim: Claim, witness: Structure) -> list[str]:
    """The parts that make a premise, or the assumption of this name, false of the witness."""
    if isinstance(hypothesis, str):
        body = str(claim.model.assumption(hypothesis).body)
        hypothesis = claim.model.formula(f"Pr_X[{body}] = 1" if witness.corpora else body)
    lines = claim.model.explain(witness, claim.with_formula(hypothesis)).failure
    return [line for line in lines if "  is false" in line]


def _needless(premise: s.Formula | None, claim: Claim) -> tuple[str, str]:
    """The status and verdict of a hypothesis without which the claim is proved, where it is defined."""
    bounded = {side for side in premise.children if not isinstance(side, s.Number)} if premise else set()
    conditions = [each for each in claim.provisos if bounded & {*walk(each)}]
    divisors = [each.left for each in conditions if isinstance(each, s.Comparison) and each.operator == "!="]
    match premise:
        case s.Comparison("<" | "<=", s.Number(), term) | s.Comparison(">" | ">=", term, s.Number()):
            if any(term in _factors(divisor) for divisor in divisors):
                return (
                    "defines",
                    f"The formula divides by ${to_latex(term)}$, so it needs this to be defined.",
                )
    where = " and ".join(f"${to_latex(each)}$" for each in conditions)
    return (
        "not-needed",
        f"The bound holds without it{where and ' wherever its formula is defined, which needs '}{where}.",
    )


def _factors(term: s.Node) -> list[s.Node]:
    is_product = isinstance(term, s.Binary) and term.operator == "*"
    return [factor for part in term.children for factor in _factors(part)] if is_product else [term]


def _decimals(result: Result) -> dict[Fraction, str]:
    """The numbers that its statement writes with a point. A claim prints them as fractions."""
    return {Fraction(each): each for each in re.findall(r"\d+\.\d*[1-9]", result.statement)}


def _in_letters_of(result: Result) -> Callable[[str], str]:
    """Rewrites a claim's formulas with the statement's letters, and its decimals in place of fractions."""
    tables = data("letters.toml")
    letters = tables.get(result.source, {}) | tables.get(result.id, {})
    for fraction, decimal in _decimals(result).items():
        letters[rf"\frac{{{fraction.numerator}}}{{{fraction.denominator}}}"] = decimal
    pattern = re.compile("|".join(map(re.escape, letters)) or "(?!)")
    return lambda text: pattern.sub(lambda found: letters[found[0]], text)


def _numbers(table: Table, prose: Callable[[str], str]) -> Numbers:
    """A table would not fit a phone, so each of its rows becomes a list."""
    (kind, *headings), *rows = table
    names = [f"statement {name}" if name.isdigit() else prose(name) for name in headings]
    return tuple(
        (
            prose(f"{kind} {label}" if kind == "class" else label),
            {name: prose(cell) for name, cell in zip(names, cells, strict=True) if cell},
        )
        for label, *cells in rows
    )
