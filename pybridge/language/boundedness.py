"""When the body of a mean is bounded. Only a quotient, a logarithm or a power can spoil that, near 0."""

from collections.abc import Iterable, Iterator

from pybridge.language import syntax as s
from pybridge.language.analysis import depends_on_world, walk
from pybridge.language.signs import Signs, summands

_MOST_THRESHOLDS = 4


def risks(body: s.Node) -> Iterator[s.Term]:
    """The parts of a body that may grow without bound as the world varies."""
    match body:
        case _ if not depends_on_world(body) or not isinstance(body, s.Term):
            pass
        case s.DefinedTerm():
            yield from () if body.total else risks(body.body)
        case s.Binary("*", x, s.Elementary("ln", t)) if t == x or _is_ratio(t, x):
            # x*ln(x) tends to 0 with x.
            yield from risks(x)
        case _:
            if isinstance(body, s.Raised) or getattr(body, "function", getattr(body, "operator", "")) in (
                "ln",
                "/",
            ):
                yield body
            yield from (each for child in body.children for each in risks(child))


def _is_ratio(term: s.Term, x: s.Term) -> bool:
    """Whether it is x over something that the world does not change, or the reverse."""
    is_quotient = isinstance(term, s.Binary) and term.operator == "/"
    return is_quotient and [each for each in term.children if depends_on_world(each)] == [x]


def _operand(risk: s.Term) -> s.Term:
    """What must stay away from 0."""
    assert isinstance(risk, s.Binary | s.Elementary)
    return risk.right if isinstance(risk, s.Binary) else risk.operand


def is_harmless(risk: s.Term, signs: Signs, counting: bool) -> bool:
    """By its form. `counting` allows the argument that there are only finitely many sets of facts."""
    # What is known of the world in hand says nothing of those under the mean.
    signs = signs.up_to(s.Level.CORPUS)

    def is_away(term: s.Term) -> bool:
        if not depends_on_world(term) or isinstance(term, s.Size) or (counting and not _reads_masses(term)):
            return True
        match term:
            case s.DefinedTerm():
                return is_away(term.body)
            case s.Binary("*", left, right):
                return is_away(left) and is_away(right)
            case s.Binary("/", inner, _) | s.Negative(inner) | s.Power(inner, _):
                return is_away(inner)
            case s.Binary("+" | "max" as how, left, right):
                return any(
                    is_away(a) and signs.of(a) == {1} and (how == "max" or -1 not in signs.of(b))
                    for a, b in ((left, right), (right, left))
                )
        return isinstance(term, s.Elementary) and term.function == "exp"

    return (isinstance(risk, s.Raised) and -1 not in signs.of(risk.exponent)) or is_away(_operand(risk))


def _reads_masses(term: s.Node) -> bool:
    """Whether it depends on the world other than through which statements lie in which sets."""
    return depends_on_world(term) and (
        isinstance(term, s.Function | s.Scalar)
        or (isinstance(term, s.Term) and any(map(_reads_masses, term.unfolded_children())))
    )


def sufficient(risk: s.Term, known: Iterable[s.Formula]) -> Iterator[s.Formula]:
    """Each of these bounds the risk. The thresholds are guessed from the `known` comparisons."""
    operand = _operand(risk)
    if isinstance(risk, s.Binary):
        yield s.Connective(
            "and", *(s.Comparison("<=", x, operand) for x in (risk.left, s.Negative(risk.left)))
        )
    compared = (
        x for each in known for x in walk(each) if isinstance(x, s.Comparison) and depends_on_world(x)
    )
    sides = [*summands((1, operand)), *(side for each in compared for side in (each.left, each.right))]
    steady = [
        x for x in dict.fromkeys(sides) if not depends_on_world(x) and x.free <= operand.free and x != s.ZERO
    ]
    for each in steady[:_MOST_THRESHOLDS]:
        for least in (each, s.Binary("-", s.ONE, each)):
            yield s.Connective("and", s.Comparison("<", s.ZERO, least), s.Comparison("<=", least, operand))
