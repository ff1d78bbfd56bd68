"""The basic model's names, with `count` and `sr`, for a corpus that is drawn at random."""

from dataclasses import replace
from typing import Any

from pybridge.language.signature import Definition
from pybridge.language.syntax import Function, Level, Spelling
from pybridge.models.corpus import definitions as given
from pybridge.models.model import Checker

_EVERY_CORPUS = "(∀ X, X.length = n → Possible D X → {body})"
#: In Lean, n is fixed before the corpus is drawn, and the partition may depend on the corpus.
_LEAN = {"n": "(n : R)", "pPi": "coarsen p (π X p)", "TV": "TV (A X) (coarsen p (π X p))"}


def _respelled(name: str, spelling: Spelling) -> Spelling:
    return replace(spelling, lean=_LEAN.get(name, spelling.lean))


SIGNATURE = replace(
    given.SIGNATURE,
    primitives=(
        *(replace(x, spelling=_respelled(x.name, x.spelling)) for x in given.SIGNATURE.primitives),
        Function(
            "count",
            Level.CORPUS,
            spelling=Spelling("how often a statement occurs in the corpus", lean="timesDrawn R X"),
        ),
    ),
    definitions=(
        *(replace(x, spelling=_respelled(x.name, x.spelling)) for x in given.SIGNATURE.definitions),
        Definition(
            "sr",
            "|{y in O : count(y) = 1}|/n",
            Spelling("the singleton rate", lean="(singletonRate some X : R)"),
        ),
        Definition("Var_X[]", "E_X[(x - E_X[x])^2]", Spelling("the variance"), ("x",)),
    ),
    corpus_averages=True,
)

ASSUMPTIONS = tuple(
    replace(x, spelling=replace(x.spelling, lean=_EVERY_CORPUS.format(body=x.spelling.lean)), everywhere="")
    if x.everywhere
    else x
    for x in given.ASSUMPTIONS
)
STANDING = tuple(each for each in given.STANDING if each.name != "possible")

PROSE = replace(
    given.PROSE,
    title="the model with a random corpus",
    size_rule="A size needs 1 <= K < |Omega|.",
    setting=r"Let $1 \le K < |\Omega|$, and take any prior. $\Pr_X$ and $\mathbb{E}_X$ are over a world $p$ "
    r"from the prior and a corpus $X$ of $n$ independent draws from $p$. What is assumed of a corpus is "
    r"assumed of each one of length $n$ that has positive probability.",
    random=", under any joint law with the world and depending in any way on the corpus",
    notes={
        "g": "Let the model $g$ be any function of the corpus.",
        "pPi": r"Let $\Pi$ be any partition, which may depend on $p$ and $X$.",
        "count": r"The statement $y$ occurs $\mathrm{count}(y)$ times in $X$.",
        "sr": r"The singleton rate $\mathrm{sr}$ is the number of statements that occur exactly once, "
        r"divided by $n$.",
    },
)

#: The library's assumptions as Lean unfolds them.
_UNFOLDED = {
    "RegularFactsAt D X": "forall y, z: y in U -> z in U -> Pr[y in F] = Pr[z in F]",
    "RRegularFactsAt D r X": "forall y in U: Pr[y in F] <= r*(E[|U & F|]/|U|)",
    "RegularProbabilitiesAt D X": "forall y, z: y in U -> z in U -> E[p(y)] = E[p(z)]",
    "RRegularProbabilitiesAt D r X": "forall y in U: E[p(y)] <= r*(E[p(U)]/|U|)",
}
_TESTED = ("sparsityPos", "sparsityLt", "sparse", "finiteSupport", "symmetric")

_AT_A_CORPUS: dict[str, Any] = {
    "at_hand": "{0} X rfl possible",
    "entering_corpus": ("rintro X rfl possible", "let n := X.length"),
}
_PLAIN = replace(
    given.LEAN,
    prover=replace(given.LEAN.prover, some_corpus="Joint.at_some_corpus D n", **_AT_A_CORPUS),
    variables=(
        ("D", "MetaDistribution R Ω", ""),
        ("A", "LanguageModel R Ω", "g"),
        ("K", "Nat", ""),
        ("n", "Nat", ""),
        ("δ", "R", "delta"),
        ("r", "R", "r"),
        ("π", "Corpus Ω → Distribution R Ω → Partition Ω", "pPi"),
    ),
    means={**given.LEAN.means, "Pr_X": "Pr[p ~ D, X ~ p ^ n, {body}]", "E_X": "𝔼[p ~ D, X ~ p ^ n, {body}]"},
    every_corpus=_EVERY_CORPUS,
    modules=("Innovation.Framework.JointMean",),
    checker=Checker(
        "Sampled",
        "Ω _ D A K n π",
        {text: name for text, name in given.LEAN.checker.hypotheses.items() if name in _TESTED},
        computed=("sr",),
        unfolded={_EVERY_CORPUS.format(body=lean): body for lean, body in _UNFOLDED.items()},
    ),
)

LEAN = replace(
    _PLAIN,
    joint=replace(
        given.JOINT,
        prover=replace(given.JOINT.prover, some_corpus="Joint.at_some_corpus D.marginal n", **_AT_A_CORPUS),
        variables=(
            *given.JOINT.variables[:2],
            *_PLAIN.variables[1:-1],
            ("π", "Corpus Ω → World → Partition Ω", "pPi"),
        ),
        means={
            **given.JOINT.means,
            "Pr_X": "(D.PrJoint n fun ω X => {body})",
            "E_X": "(D.expectJoint n fun ω X => {body})",
        },
        every_corpus=given.JOINT.spelled(_EVERY_CORPUS),
        modules=_PLAIN.modules,
        checker=replace(
            _PLAIN.checker,
            binders="Ω _ prior₀ A K n π",
            opening="let World := Distribution R Ω; let D := JointPrior.plain prior₀; ",
        ),
    ),
)
