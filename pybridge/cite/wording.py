"""A claim and its counterexample, in the prose that citations and the site are written in."""

import re
from collections.abc import Iterable, Iterator

from pybridge.cite.citation import Table
from pybridge.engines.summaries import CORPUS_QUANTITIES, PARTITION_QUANTITIES, PROMPTED_QUANTITIES, Summary
from pybridge.language.analysis import denominators, depends_on_world, quantities, walk
from pybridge.language.printing import to_latex, to_text
from pybridge.language.syntax import Formula, Number, Term
from pybridge.models.claim import Reading
from pybridge.models.explanation import Explanation

#: A table is cut into pieces of so many characters and rows, so that each fits a page.
_WIDTH, _ROWS = 66, 30
_NUMBER = r"-?\d+(?:/\d+)?"
ASSUMPTIONS = {
    "sparse": "$K$-sparsity",
    "regular-facts": "Regular Facts",
    "r-regular-facts": "$r$-Regular Facts",
    "regular-probabilities": "Regular Probabilities",
    "valid-data": "training data that is always valid",
    "plausible": "a model that gives only valid responses and errors",
    "one-prompt": "a single prompt",
}
_READINGS = {Reading.AT_CORPUS: "at the corpus $X$", Reading.EVERY_CORPUS: "at every corpus"}


def stated(claim: Formula, assumptions: Iterable[str], reading: Reading) -> str:
    """The claim with all that the claim language leaves unsaid."""
    names = list(assumptions)
    regularity = [ASSUMPTIONS[name] for name in names if name != "sparse"]
    properties = ["is $K$-sparse"] * ("sparse" in names)
    properties += [f"has {' and '.join(regularity)} {_READINGS[reading]}"] * bool(regularity)
    used = quantities(claim)
    sentences = [r"Let $1 \le K < |\Omega|$, and let $X$ be a corpus of positive probability."]
    if Summary.R in used or "r-regular-facts" in names:
        sentences.append(r"Let $r \ge 1$.")
    if properties:
        sentences.append(f"Suppose that the prior {' and '.join(properties)}.")
    free = ["every model $g$"]
    free += [r"every number $\delta$"] * (Summary.DELTA in used)
    free += [r"every partition $\Pi$, which may depend on $p$"] * bool(used & PARTITION_QUANTITIES)
    surely = ", with posterior probability 1" * depends_on_world(claim)
    return " ".join([*sentences, f"Then for {' and '.join(free)}{proviso(claim)}{surely},", display(claim)])


def stated_prompted(claim: Formula, assumptions: Iterable[str]) -> str:
    """The same for the second paper's model."""
    sentences = [
        r"Let each prompt $c$ have valid responses $V_c$ and a disjoint, nonempty set of errors $E_c$.",
        r"The classifier accepts a response whose mass under the model is above $1/\min_c |E_c|$.",
    ]
    if Summary.GAP in quantities(claim):
        sentences.append(rf"Write ${to_latex(Summary.GAP)}$ for its miscalibration.")
    if assumed := [ASSUMPTIONS[name] for name in assumptions]:
        sentences.append(f"Assume {', and '.join(assumed)}.")
    return " ".join([*sentences, f"Then{proviso(claim)},", display(claim)])


def proviso(claim: Formula) -> str:
    return ", where no denominator is zero" * any(not isinstance(d, Number) for d in denominators(claim))


def display(claim: Formula) -> str:
    return f"$${to_latex(claim)}.$$"


def explained(claim: Formula, explanation: Explanation) -> tuple[str, tuple[Table, ...]]:
    """The explanation that `search` prints, with its formulas typeset."""
    formulas = {
        to_text(node): to_latex(node)
        for node in walk(claim)
        if isinstance(node, Term | Formula) and not isinstance(node, Number)
    }
    formulas |= {to_text(each): to_latex(each) for each in (*CORPUS_QUANTITIES, *PROMPTED_QUANTITIES)}
    formulas |= {"g": "g", "p": "p"}
    known = "|".join(map(re.escape, sorted(formulas, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])(?:p(\d+)|({known})( = {_NUMBER})?|(-\d[\d/]*))(?![\w(])")

    def formula(found: re.Match[str]) -> str:
        world, name, value, negative = found.groups()
        return f"$p_{{{world}}}$" if world else f"${negative or formulas[name] + (value or '')}$"

    def typeset(text: str) -> str:
        return pattern.sub(formula, " ".join(text.split()))

    tables = [tuple(tuple(map(typeset, row)) for row in piece) for piece in _pieces(explanation)]
    return " ".join(map(typeset, [*explanation.setting, *explanation.failure])), tuple(tables)


def _pieces(explanation: Explanation) -> Iterator[Table]:
    """Each piece repeats the headings and the first column."""
    heading, body = explanation.table.header, explanation.table.rows
    widths = [3 + max(map(len, column)) for column in zip(heading, *body, strict=True)]
    groups = [[0]]
    for column in range(1, len(heading)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], column]) > _WIDTH:
            groups.append([0])
        groups[-1].append(column)
    for top in range(0, len(body), _ROWS):
        for group in groups:
            yield tuple(tuple(row[i] for i in group) for row in (heading, *body[top : top + _ROWS]))
