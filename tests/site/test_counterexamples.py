"""What a result's page says of each of its hypotheses, over all results."""

import re
import shlex
from collections import Counter
from fractions import Fraction

import pytest

from pybridge.catalogue import find, load
from pybridge.hypotheses.table import questions
from pybridge.models.reading import read_claim
from pybridge.site.dropped import dropped_hypotheses


@pytest.fixture(scope="module")
def cards():
    return dropped_hypotheses(load().results)


@pytest.fixture(scope="module")
def examples(cards):
    return [(id, card) for id, items in cards.items() for card in items if card.status == "needed"]


def number(cell):
    return Fraction(cell.strip("$≈"))


def test_each_distribution_on_statements_adds_up(examples):
    totals = []
    for id, card in examples:
        for label, cells in card.numbers:
            masses = [cell for name, cell in cells.items() if name.startswith("statement ")]
            if masses and re.match(r"\$(g|p_)", label):
                totals.append((id, sum(map(number, masses))))
        if posteriors := [cells["posterior"] for _, cells in card.numbers if "posterior" in cells]:
            totals.append((id, sum(map(number, posteriors))))
    assert len(totals) > len(examples)
    # A long fraction is shown to four digits.
    assert [(id, total) for id, total in totals if abs(total - 1) > Fraction(1, 1000)] == []


def test_each_table_of_responses_adds_up_and_agrees_with_its_text(examples):
    tables = [(id, card) for id, card in examples if "model" in card.numbers[0][1]]
    assert {"reduction", "reduction-sharp", "reduction-nonsense"} <= {id for id, _ in tables}
    for id, card in tables:
        masses = Counter()
        for label, cells in card.numbers:
            prompt, count = re.match(r"(prompt \d+: )?(\d+)", label).groups()
            masses.update({(prompt, name): int(count) * number(cells[name]) for name in ("data", "model")})
        assert set(masses.values()) == {1}, id
        err = sum(number(cells[r"$\mathrm{err}$"]) for _, cells in card.numbers)
        assert err == number(re.search(r"the left side is (\S+),", card.explanation)[1]), id


def test_each_counterexample_says_how_the_hypothesis_fails(examples):
    assert [id for id, card in examples if not re.match("Here (the|.* is false)", card.why)] == []
    assert "$|F| \\le K$ is false" in next(card.why for id, card in examples if id == "4.2")


def test_a_counterexample_has_the_letters_of_its_statement(cards, examples):
    assert "2.42" in next(card.explanation for card in cards["monofact"] if card.explanation)
    for id, card in examples:
        assert not re.search(r"mathrm\{gap\}|\\frac\{121\}\{50\}|\\max\|V", card.explanation), id
        own = [*find(id).sets, *find(id).names.lets]
        shown = {name for name in own if re.search(rf"\b{name}\b", f"{card.explanation} {card.numbers}")}
        defining = " ".join([find(id).statement, *find(id).notes])
        assert all(re.search(rf"\b{name}\b", defining) for name in shown), id


def test_each_command_asks_the_question_of_its_row_with_the_statements_decimals(cards):
    assert "2.42*sqrt" in cards["good-turing"][0].command
    for id, items in cards.items():
        for card, row in zip(items, questions([find(id)]), strict=True):
            claim = read_claim(shlex.split(card.command)[2], assume=row.assumes, names=find(id).names)
            assert claim.formula == row.stated.formula, card.command


@pytest.mark.parametrize("id", ["good-turing", "monofact", "monofact-facts", "singleton-bound"])
def test_a_hypothesis_that_keeps_a_denominator_from_zero_is_not_called_needless(cards, id):
    by_name = {card.hypothesis: card for card in cards[id]}
    assert [by_name[name].status for name in (r"$0 < \gamma$", r"$n \ge 1$")] == ["defines"] * 2
    assert r"\ln(2/\gamma)" in by_name[r"$\gamma \le 1$"].verdict.replace("4/", "2/")
