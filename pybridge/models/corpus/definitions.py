"""The basic model's names. A new shorthand or named assumption is one entry here."""

from dataclasses import replace

from pybridge.language.signature import Definition, Signature
from pybridge.language.syntax import Function, Level, Scalar, SetName, Spelling
from pybridge.models.model import ARCHIMEDEAN, DEFINED, LOGARITHMS, Assumption, Checker, LeanSetting, Proving
from pybridge.models.prose import Prose

SIGNATURE = Signature(
    primitives=(
        Scalar("K", spelling=Spelling("the sparsity bound", lean="(K : R)")),
        Scalar("n", spelling=Spelling("the length of the corpus", lean="(X.length : R)")),
        Scalar("delta", True, Spelling("any number", lean="δ")),
        Scalar("r", True, Spelling("any number from 1 up: the factor in r-Regular Facts", lean="r")),
        SetName("O", Level.CORPUS, spelling=Spelling("the statements that occur in the corpus", lean="O X")),
        Function("g", Level.CORPUS, distribution=True, spelling=Spelling("the language model", lean="A X")),
        Function("p", Level.WORLD, distribution=True, spelling=Spelling("the world", lean="p")),
        Function(
            "pPi",
            Level.WORLD,
            distribution=True,
            coarsens="p",
            spelling=Spelling(
                "the world, averaged over each cell of a partition", r"p^{\Pi}", "coarsen p (π p)"
            ),
        ),
    ),
    definitions=(
        Definition("U", r"Omega \ O", Spelling("the unseen statements", lean="U X")),
        Definition("F", "{y in Omega : 0 < p(y)}", Spelling("the facts", lean="F p")),
        Definition("H", r"Omega \ F", Spelling("the hallucinations", lean="H p")),
        Definition("k", "K - |O|", Spelling("under sparsity, the most unseen facts that a world has")),
        Definition("u", "|U|", Spelling("the number of unseen statements")),
        Definition(
            "TV",
            "sum(y in Omega, abs(g(y) - pPi(y)))/2",
            Spelling(
                "the total variation distance from the model to the coarsened world",
                r"\|g-p^{\Pi}\|_{\mathrm{TV}}",
                "TV (A X) (coarsen p (π p))",
            ),
        ),
        Definition(
            "Mis",
            "TV(g, coarsen(p, g))",
            Spelling("the miscalibration", r"\mathrm{Mis}(g,p)", "Mis (A X) p"),
            total=True,
        ),
    ),
    respellings={
        r"(?<![A-Za-z_])p\s*(\^?\*|\^\{\*\})(?=\s*[(),])": "p",
        r"(?<![A-Za-z])p\s*[\^_]?\s*(\{\s*[Pp]i\s*\}|[Pp]i\b)": "pPi",
        r"(?<![A-Za-z])Mis\s*\(\s*g\s*,\s*p\s*\)": " Mis ",
        r"(?<![A-Za-z])TV\s*\(\s*g\s*,\s*pPi\s*\)": " TV ",
    },
    averaged_over=r"p|D|nu|p~\{?(D|nu)\}?(_\{?\{?[Ww]orld\}?\}?)?(\(\*\|X\)|\|X)?|p\|X",
    refused={},
)

ASSUMPTIONS = (
    Assumption(
        "sparse",
        "|F| <= K",
        Spelling("$K$-sparsity", lean="Sparse D K"),
        implies=("|O| <= K", "k < |U|", "|U| > 0", "|H| > 0"),
    ),
    Assumption(
        "regular-facts",
        "forall y, z in U: Pr[y in F] = Pr[z in F]",
        Spelling("Regular Facts", lean="RegularFactsAt D X"),
        "RegularFacts D",
    ),
    Assumption(
        "r-regular-facts",
        "forall y in U: Pr[y in F]*|U| <= r*E[|F & U|]",
        Spelling("$r$-Regular Facts", lean="RRegularFactsAt D r X"),
        "RRegularFacts D r",
    ),
    Assumption(
        "regular-probabilities",
        "forall y, z in U: E[p(y)] = E[p(z)]",
        Spelling("Regular Probabilities", lean="RegularProbabilitiesAt D X"),
        "RegularProbabilities D",
    ),
    Assumption(
        "r-regular-probabilities",
        "forall y in U: E[p(y)]*|U| <= r*E[p(U)]",
        Spelling("$r$-Regular Probabilities", lean="RRegularProbabilitiesAt D r X"),
        "RRegularProbabilities D r",
    ),
    Assumption(
        "symmetric", None, Spelling("a prior that no renaming of statements changes", lean="Symmetric D")
    ),
    Assumption(
        "finite-support",
        None,
        Spelling("a prior of finite support", lean="D.FiniteSupport"),
        of_every_witness=True,
    ),
    ARCHIMEDEAN,
    LOGARITHMS,
    DEFINED,
)

STANDING = (
    Assumption("K_pos", "1 <= K", Spelling(lean="1 ≤ K")),
    Assumption("K_lt", "K < |Omega|", Spelling(lean="K < size Ω")),
    Assumption("possible", "forall y in O: y in F", Spelling(lean="Possible D X")),
    Assumption("r_ge", "1 <= r", Spelling(lean="1 ≤ r")),
)
FACTS = ("|O| <= n", "|O| = 0 -> n = 0")

PROSE = Prose(
    title="the basic model",
    size_rule="A size needs 1 <= K < |Omega| and |O| <= |Omega|, and under sparsity |O| <= K.",
    conditioned_on="X",
    paper="dasSrivastava",
    setting=r"Let $1 \le K < |\Omega|$. Take any prior, and a corpus $X$ of positive probability.",
    items="statements",
    surely="with posterior probability 1",
    random=", under any joint law with the world",
    notes={
        "n": "The corpus has length $n$.",
        "g": "Let $g$ be any model.",
        "pPi": r"Let $\Pi$ be any partition, which may depend on $p$.",
    },
)

_PLAIN = LeanSetting(
    types=("Ω",),
    variables=(
        ("D", "MetaDistribution R Ω", ""),
        ("A", "LanguageModel R Ω", "g"),
        ("X", "Corpus Ω", ""),
        ("K", "Nat", ""),
        ("δ", "R", "delta"),
        ("r", "R", "r"),
        ("π", "Distribution R Ω → Partition Ω", "pPi"),
    ),
    world="p",
    means={"Pr": "Pr[{world} ~ D, {body} | X]", "E": "𝔼[{world} ~ D, {body} | X]"},
    surely="Surely[{world} ~ D, {body} | X]",
    prover=Proving(
        worlds="Distribution R Ω",
        chance="Prover.Corpus.chance possible",
        lemmas={
            "K_pos": "one_le_natCast {0}",
            "K_lt": "natCast_lt.2 {0}",
            "r_ge": "{0}",
            "sparse": "Prover.Corpus.sparse possible {0}",
            "regular-facts": "Prover.Corpus.regular {0}",
            "r-regular-facts": "Prover.Corpus.rRegular {0}",
            "regular-probabilities": "Prover.Corpus.regular {0}",
            "r-regular-probabilities": "Prover.Corpus.rRegularProbabilities {0}",
            "forall y in O: y in F": "surely_consistent possible",
            FACTS[0]: "natCast_le.2 (card_O_le_length X)",
            FACTS[1]: "Prover.Corpus.length_of_none_seen",
        },
        finite="Prover.Corpus.finite possible",
        at_hand="{0} X possible",
        implied=(
            ("symmetric", "RegularFacts.symmetric", ("!regularFacts", "finiteSupport", "sparse", "K_lt")),
            ("regularFacts", "Symmetric.regularFacts {0} X {1}", ("symmetric", "possible")),
            ("regularProbabilities", "Symmetric.regularProbabilities {0} X {1}", ("symmetric", "possible")),
        ),
        zeros=("p(H)", "|O & H|", "g(O & H)", "p(O & H)"),
    ),
    checker=Checker(
        "Corpus",
        "Ω _ D A X K π",
        {
            "1 ≤ K": "sparsityPos",
            "K < size Ω": "sparsityLt",
            "Possible D X": "possible",
            "Sparse D K": "sparse",
            "RegularFactsAt D X": "regularFactsAt",
            "RRegularFactsAt D r X": "rRegularFactsAt",
            "RegularProbabilitiesAt D X": "regularProbabilitiesAt",
            "RegularFacts D": "regularFacts",
            "RRegularFacts D r": "rRegularFacts",
            "RegularProbabilities D": "regularProbabilities",
            "RRegularProbabilitiesAt D r X": "rRegularProbabilitiesAt",
            "RRegularProbabilities D r": "rRegularProbabilities",
            "Symmetric D": "symmetric",
            "D.FiniteSupport": "finiteSupport",
        },
    ),
)

#: With random names, a world `ω` is of any type, and has its `p` among other things.
JOINT = replace(
    _PLAIN,
    variables=(
        ("World", "Type", ""),
        ("D", "JointPrior R Ω World", ""),
        *_PLAIN.variables[1:-1],
        ("π", "World → Partition Ω", "pPi"),
    ),
    world="ω",
    means={"Pr": "(D.Pr X fun {world} => {body})", "E": "(D.expect X fun {world} => {body})"},
    surely="(D.Surely X fun {world} => {body})",
    prover=replace(
        _PLAIN.prover,
        worlds="World",
        chance="Prover.Corpus.jointChance D possible",
        finite="Prover.Corpus.jointFinite D possible",
    ),
    checker=replace(_PLAIN.checker, name="Joint", binders="Ω _ World D A X K π"),
    modules=("Innovation.Framework.JointPrior",),
    respellings={
        r"\bD\.FiniteSupport": "D.law.FiniteSupport",
        r"\bD\b(?!\.)": "D.marginal",
        r"(π( X)?) p\b": r"\1 ω",
        r"(?<![\w.])p\b": "(D.p ω)",
    },
)

LEAN = replace(_PLAIN, joint=JOINT)
