"""The lemmas of `Innovation/Prover/Joint.lean`, in the claim language, and where each may help."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from pybridge.engines.sampled import linear
from pybridge.language import syntax as s
from pybridge.language.analysis import corpus_averages, substitute, walk
from pybridge.language.signature import parameter
from pybridge.models.sampled import SAMPLED

SINGLETON_RATE, MISSING_MASS, DRAWS = map(SAMPLED.term, ("sr", "p(U)", "n"))
#: For a premise, where nothing cancels.
USUAL_FACTORS = (s.ONE, SAMPLED.term("1 - K/|Omega|"))
_FACTOR = Fraction(121, 50)


@dataclass(frozen=True)
class Step:
    """A formula with its Lean proof. `words` are for a reader; without them the step goes without saying."""

    formula: s.Formula
    proof: tuple[str, ...]
    words: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    needs: tuple["Step", ...] = ()


@dataclass(frozen=True)
class Lemma:
    """`s` and `t` stand for any terms."""

    text: str
    lean: str
    source: str = ""
    result: str = ""

    def at(self, **terms: s.Term) -> Step:
        formula = substitute(SAMPLED.formula(self.text), {parameter(name): x for name, x in terms.items()})
        words = (f"{self.source}, {{}}.",) * bool(self.source)
        return Step(formula, (f"exact {self.lean}",), words, (self.result,) * bool(self.result))


_TAIL = "n > 0 and s >= 0 and exp(-(n*s^2))*2 <= t -> Pr_X[{}] >= 1 - t"
_GOOD_TURING = "By the Good-Turing bound in each world", "good-turing"
_BIAS = "By Good's identity in each world"

SIZES = Lemma("1 <= K and K + 1 <= |Omega| and 0 <= n", "Joint.sizes K_pos K_lt")
_TAILS = {
    1: Lemma(_TAIL.format("sr <= p(U) + (1/n + 2.42*s)"), "Joint.goodTuring_below", *_GOOD_TURING),
    -1: Lemma(_TAIL.format("p(U) <= sr + 2.42*s"), "Joint.goodTuring_above", *_GOOD_TURING),
}
_MARKOV = Lemma(
    "t > 0 -> Pr_X[t*p(U) < K/(n + 1)] >= 1 - t",
    "Joint.markov_missingMass K_pos sparse",
    "By Markov's inequality, as a fact adds at most 1/(n + 1) to the mean missing mass",
    "large-corpus",
)
_SHRINKS = Lemma(
    "E_X[p(U)] <= K/(n + 1)",
    "Joint.mean_missingMass sparse",
    "As a fact adds at most 1/(n + 1) to the mean missing mass in each world",
    "large-corpus",
)
_BIASES = (
    Lemma("n > 0 -> E_X[p(U)] <= E_X[sr]", "Joint.missingMass_le_rate", _BIAS),
    Lemma("n > 0 -> E_X[sr] <= E_X[p(U)] + 1/n", "Joint.rate_le_missingMass", _BIAS),
)
_FUNCTIONS = {
    "sqrt": Lemma("t >= 0 -> sqrt(t) >= 0 and sqrt(t)^2 = t", "Joint.root_facts"),
    "ln": Lemma("t >= 3 -> ln(t) >= 1", "Joint.one_le_log"),
    "exp": Lemma("0 < exp(t)", "exp_pos _"),
}
ROOT_ABOVE_STEP = Lemma("n > 0 and 1 <= n^2*t -> 1/n <= sqrt(t)", "Joint.step_le_root")
_EXP_MONO = Lemma("s <= t -> exp(s) <= exp(t)", "exp_le_exp.2")
_EXP_LOG = Lemma("s > 0 and ln(s) <= t -> exp(-t)*s <= 1", "Joint.exp_neg_le")

#: What is true at every corpus, with its Lean proof.
OF_THE_RATE = {"0 <= sr": "(Joint.singletonRate_range X).1", "sr <= 1": "(Joint.singletonRate_range X).2"}
OF_SINGLETONS = {
    "sr*n <= |O|": "(Joint.singletons_seen X).1",
    "2*|O| <= n + sr*n": "(Joint.singletons_seen X).2",
}
OF_COUNTS = {
    "forall y in O: 1 <= count(y)": "(Joint.count_seen X)",
    "forall y in U: count(y) = 0": "(Joint.count_unseen X)",
    "count(Omega) = n": "(Joint.count_total X)",
}


def functions_in(node: s.Node) -> list[s.Elementary]:
    """Its roots, logarithms and exponentials that are free of the corpus."""
    found = (x for x in walk(node) if isinstance(x, s.Elementary) and not x.level and not x.free)
    return list(dict.fromkeys(found))


def about(atom: s.Term) -> Iterator[Step]:
    """What goes without saying of a term that algebra does not take apart."""
    if isinstance(atom, s.Elementary) and atom.function in _FUNCTIONS:
        yield _FUNCTIONS[atom.function].at(t=atom.operand)
    elif isinstance(atom, s.CorpusAverage) and isinstance(atom.body, s.Formula):
        both = s.Connective("and", s.Comparison("<=", s.ZERO, atom), s.Comparison("<=", atom, s.ONE))
        yield Step(both, ("exact Joint.chance_range",))


def of_means(is_sparse: bool) -> list[Step]:
    return [each.at() for each in (*_BIASES, *[_SHRINKS] * is_sparse)]


def good_turing(
    bound: s.Comparison, event: s.Formula, allowed: s.Term, sides: Sequence[int]
) -> Iterator[list[Step]]:
    """At each deviation and level that the bound suggests. Side 1 keeps `sr` from being large, -1 small."""
    parameters = [x for x in dict.fromkeys(walk(event)) if isinstance(x, s.Scalar) and x.own]
    roots = [x for x in functions_in(event) if x.function == "sqrt"]
    exponentials = [x for x in functions_in(allowed) if x.function == "exp"]
    logarithms = [x for x in functions_in(bound) if x.function == "ln"]
    for factor in (1, 1 / _FACTOR):
        for deviation in (linear.times(s.Number(Fraction(factor)), x) for x in roots or parameters):
            exponent = s.Binary("*", DRAWS, s.Power(deviation, 2))
            levels = [(_twice_over(x.operand), _EXP_LOG.at(s=x.operand, t=exponent)) for x in logarithms]
            for each in exponentials:
                link = _EXP_MONO.at(s=s.Negative(exponent), t=each.operand)
                levels.append((linear.times(s.Number(Fraction(2)), each), link))
            for level, link in levels:
                yield [replace(_TAILS[side].at(s=deviation, t=level), needs=(link,)) for side in sides]


def _twice_over(term: s.Term) -> s.Term:
    match term:
        case s.Binary("/", s.Number(top), bottom) if top:
            return linear.times(s.Number(2 / top), bottom)
        case s.Number(value) if value:
            return s.Number(2 / value)
    return s.Binary("/", s.Number(Fraction(2)), term)


def markov(event: s.Formula, allowed: s.Term) -> Iterator[list[Step]]:
    """At the whole chance of failure that is allowed, and at each summand of it."""
    parts = [linear.written({term: x}) for term, x in linear.summands(allowed).items() if x > 0]
    levels = sorted(dict.fromkeys([allowed, *parts]), key=lambda level: level not in walk(event))
    return ([_MARKOV.at(t=level)] for level in levels if not corpus_averages(level))
