"""From exact values to a term, with no search and no Lean."""

from fractions import Fraction

import pytest

from pybridge.language.printing import to_text
from pybridge.models.reading import read_claim
from pybridge.sharpen.piecewise import joined, separating
from pybridge.sharpen.points import Space
from pybridge.sharpen.result import Bound
from pybridge.sharpen.synthesis import shortest_terms, tidied, value_at

SPACE = Space(read_claim("E[g(H)] >= c*r*g(U)", allow_unknown=True))
GENERIC = [(23, 431, 17, "97/61"), (25, 439, 18, "131/83"), (79, 101, 11, "89/37"), (43, 127, 7, "71/67")]


def term(text):
    return SPACE.claim.model.term(text)


def points(text, places=GENERIC):
    made = [SPACE.point((u + o, o, k + o), {"r": Fraction(r)}) for k, u, o, r in places]
    for point in made:
        point.bound = Bound(point.size, candidate=value_at(term(text), point.values))
    return made


@pytest.mark.parametrize(
    "written",
    [
        "1/2",
        "1/K",
        "|O|/|Omega|",
        "u/(u + 1)",
        "1 - 2*k/u",
        "(1 - k/u)^3",
        "1 - r*k/(u + r - 1)",
        "(u - k)/(r*k + u - k)",
        "-(k/u)",
    ],
)
def test_a_term_is_written_as_a_person_would(written):
    data = [(x.values, x.bound.candidate) for x in points(written)]
    (found,) = shortest_terms(data, *SPACE.leaves, 10)
    assert tidied(found[0]) == term(written), to_text(tidied(found[0]))


@pytest.mark.parametrize("second", [(15, 717, 7, "30/6191"), (15, 715, 5, "58/11933")])
def test_a_longer_term_that_fits_by_chance_is_passed_over(second):
    # At these points K is also 2*(k - 4), or k + 5.
    data = [(x.values, x.bound.candidate) for x in points("1 - r*K", [(13, 701, 5, "65/13023"), second])]
    (found,) = shortest_terms(data, *SPACE.leaves, 10)
    assert tidied(found[0]) == term("1 - r*K"), to_text(tidied(found[0]))


def test_values_with_no_pattern_have_no_term():
    values = [Fraction(10**9 + 7, 998244353), Fraction(15485863, 32452843)]
    data = [(x.values, value) for x, value in zip(points("1"), values, strict=False)]
    assert list(shortest_terms(data, *SPACE.leaves, 10)) == []


@pytest.mark.parametrize(
    ("written", "pieces"),
    [
        ("max(0, 1 - r*k/u)", ["1 - r*k/u", "0"]),
        ("min(1/2, k/u)", ["k/u", "1/2"]),
        ("min(k/u, 1/2)*(1 - min(k/u, 1/2))", ["k/u*(1 - k/u)", "1/4"]),
    ],
)
def test_pieces_are_joined(written, pieces):
    found = joined([[term(x)] for x in pieces], points(written), SPACE.leaves[1])
    elsewhere = points(written, [(1, 9, 2, "2"), (8, 9, 0, "3/2"), (4, 9, 1, "1")])
    assert all(value_at(found, x.values) == x.bound.candidate for x in elsewhere), to_text(found)


def test_a_condition_leaves_out_the_exceptions_and_little_else():
    missed = points("1", [(0, 7, 3, "5/4")])
    assert list(map(to_text, separating(SPACE, points("1"), missed))) == ["k >= 1"]
