"""Lean's checker on the open language, against `language/evaluation.py`."""

from dataclasses import dataclass, replace
from fractions import Fraction as Q
from random import Random

import pytest

from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.signature import Definition, Names
from pybridge.language.structure import WorldClass
from pybridge.lean.certificate import Counterexample, lean_objections
from pybridge.models.corpus import CORPUS
from pybridge.models.model import Assumption
from pybridge.models.prompted import PROMPTED
from pybridge.models.reading import read_claim
from tests.generators.counterexamples import past_best_factor, symmetric
from tests.generators.structures import block_of, having, part_of, prompts_of, with_values, witness_of
from tests.generators.witnesses import random_symmetric_witness, random_witness, split

NAMES = Names(sets=("T",), functions=("w",), lets={"All": "Omega"})
#: For each model: its numbers, its sets and its functions.
WORDS = {
    CORPUS: ("K n k delta Mis TV TV(p,g)", "O U F F H", "g p p pPi"),
    PROMPTED: ("maxV minE err err_iiv gap TV(p,phat)", "V_c E_c", "p phat"),
}


@dataclass(frozen=True)
class Texts:
    """Random texts of at most a given depth, about the `bound` statements."""

    random: Random
    words: tuple[str, str, str]
    bound: tuple[str, ...] = ()

    def fill(self, depth, leaves, branches):
        """In a template `y` is a bound statement, and a slot that ends in `_` is under the `new` binder."""
        usable = [each for each in (branches if depth else leaves) if self.bound or "{y}" not in each]
        new = self.random.choice("xyz")
        numbers, sets, functions = (each.split() for each in self.words)
        pick, inner = self.random.choice, replace(self, bound=(*self.bound, new))

        class Slots(dict):
            def __missing__(_, key):
                scope, lower = (
                    inner if key.endswith("_") else self,
                    depth - 1 - (depth > 1 and pick([0, 0, 1])),
                )
                return {
                    "t": lambda: scope.term(lower),
                    "f": lambda: scope.formula(lower),
                    "S": lambda: scope.members(min(max(lower, 0), pick([0, 1, 2]))),
                    "y": lambda: pick(self.bound),
                    "N": lambda: pick([*numbers, "eps", "2", "(-1/3)"]),
                    "A": lambda: pick([*sets, "T", "Omega", "All"]),
                    "F": lambda: pick([*functions, "w"]),
                    "r": lambda: pick(["<", "<=", "=", "!=", ">=", ">"]),
                }[key[0]]()

        return pick(usable).format_map(Slots(new=new))

    def term(self, depth):
        loops = [f"{name}({{new}} in {{S}}, {{t_}})" for name in ("sum", "sum", "max", "min")]
        others = "({t}+{t}) ({t}-{t}) ({t}*{t}) ({t}/(1+({t})^2)) min({t},{t}) abs({t}) indicator({f})"
        branches = [*loops, *others.split(), "|{S}|", "{F}({S})", *["Pr[{f}]", "E[{t}]"] * 2]
        return self.fill(depth, ["{N}", "|{A}|", "{F}({A})", *["{F}({y})"] * 6], branches)

    def formula(self, depth):
        leaves = [
            "{F}({A}) {r} 1/2",
            "{y} = {y}",
            "{F}({y}) {r} {F}({y})",
            "{F}({y}) > 0",
            *["{y} in {A}"] * 3,
        ]
        links = [f"({{f}} {link} {{f}})" for link in ("and", "or", "->", "<->")]
        loops = [f"({name} {{new}} in {{S}}: {{f_}})" for name in ("forall", "exists")]
        return self.fill(depth, leaves, [*links, *loops, "(not {f})", "{t} {r} {t}", "{y} in {S}"])

    def members(self, depth):
        return self.fill(
            depth, ["{A}"], ["({S} & {S})", "({S} \\ {S})", "union({S}, {S})", "{{{new} in {S} : {f_}}}"]
        )


def own(random):
    return {"T": random.random() < 0.5, "w": Q(random.randint(-2, 3), 2)}


def in_corpus(random, largest):
    plain = random_witness(random, largest) if largest else random_symmetric_witness(random)
    blocks = tuple(with_values(block, **own(random)) for block in plain.blocks)
    return having(replace(plain, blocks=blocks), eps=Q(-2, 7))


def prompted(random, largest):
    blocks = [
        {"size": random.randint(1, largest or 1), "own": own(random)} for _ in range(random.randint(2, 3))
    ]
    weights, prompts = [1, *(random.randint(0, 2) for _ in range(random.randint(0, 2)))], []
    for weight in weights:
        groups = [
            [
                count,
                random.choice(["valid", "error", "neither"]),
                random.randint(0, 2),
                random.randint(0, 2),
                index,
            ]
            for index, block in enumerate(blocks)
            for count in split(random, block["size"])
        ]
        groups[0][1:4] = "error", 1, 1
        p, q = (sum(x[0] * x[column] for x in groups) for column in (2, 3))
        prompts.append((Q(weight, sum(weights)), *((n, x, Q(a, p), Q(b, q), i) for n, x, a, b, i in groups)))
    return prompts_of(*prompts, blocks=blocks, params={"eps": Q(-2, 7)})


def read(text, model=CORPUS, **options):
    return read_claim(text, **{"assume": (), "names": NAMES, "models": [model], **options})


def pinning(random, model, witness):
    """Random terms with their values, where those are short enough to type."""
    values, texts, equations = Valuation(witness), Texts(random, WORDS[model]), []
    pair = replace(texts, bound=("x", "y"))
    while len(equations) < 4:
        two_bound = f"sum(x in Omega, sum(y in Omega, {random.choice(['E[{}]', '{}']).format(pair.term(2))}))"
        text = f"E[{random.choice([texts.term(3), two_bound])}]"
        try:
            value = values.value(read(f"{text} = 0", model).formula.left)
        except Undecided:
            continue
        equations += [(text, value)] * (len(str(value)) < 50)
    return equations


def test_lean_gives_random_terms_the_values_that_python_does():
    random, right, wrong = Random(12), [], []
    for model, make in [(CORPUS, in_corpus), (PROMPTED, prompted)]:
        for largest in [0, 3, 3, 4, 4, 10**6] * 2:
            witness = make(random, largest)
            equations = pinning(random, model, witness)
            denial = " or ".join(f"{text} != {value}" for text, value in equations)
            right.append(Counterexample(read(denial, model), witness))
        wrong.append(Counterexample(read("{} != {} + 10^-30".format(*equations[0]), model), witness))
    assert [each.objection() for each in right] == [None] * len(right)
    said = lean_objections(right + wrong, timeout=600)
    assert said[: len(right)] == [None] * len(right)
    assert all("`decide` proved" in fault for fault in said[len(right) :])


def test_lean_reads_a_whole_statement_as_the_claim_that_was_typed():
    """A proof has this same statement, and no tree for the kernel to compare it with."""
    random, examples = Random(5), []
    for model, make in [(CORPUS, in_corpus), (PROMPTED, prompted)]:
        for link in ("and", "or", "->", "<->"):
            witness, texts, found = make(random, 3), Texts(random, WORDS[model]), []
            while not found:
                claim, given = (f"{texts.formula(1)} {link} {texts.formula(1)}" for _ in range(2))
                example = Counterexample(read(claim, model, given=given), witness)
                found = [example] * (example.objection() is None)
            examples += found
    assert lean_objections(examples, timeout=600) == [None] * len(examples)


#: With one more definition and one more named assumption, and no Lean for either.
EXTENDED = replace(
    CORPUS,
    signature=replace(
        CORPUS.signature, definitions=(*CORPUS.signature.definitions, Definition("recall", "g(F & U)"))
    ),
    assumptions=(Assumption("few-unseen", "|F & U| < K"), *CORPUS.assumptions),
)


def case(text, witness, model=CORPUS, **options):
    return Counterexample(read(text, model, **options), witness)


MILLION = symmetric(10**6, 2, 2).witness
PAIR = "forall y, z in U: y != z -> Pr[y in F and z in F] {} 2/(|U|*(|U| - 1))"
TOPIC = replace(
    MILLION,
    blocks=tuple(with_values(b, T=b.size == 2, w=b.size) for b in MILLION.blocks),
    numbers={**MILLION.numbers, "eps": Q(1, 2)},
)
#: The two unseen statements of no mass are alike, but only one shares a cell with the seen one.
SPLIT = witness_of(
    1,
    1,
    (block_of(1, True, Q(1)), block_of(2, False, Q(0))),
    (WorldClass(Q(1), (part_of(0, 1, Q(1), 0), part_of(1, 1, Q(0), 0), part_of(1, 1, Q(0)))),),
)
VALID, ERROR = (1, "valid", 1, 1), (1, "error", 0, 0)
SHUFFLED = prompts_of((1, VALID, ERROR), blocks=[{"size": 2}])
UNLIKELY = prompts_of((1, VALID, ERROR), (0, (2, "valid", 0, "1/2"), (1, "error", 1, 0)))

AWKWARD = ("Type", "fun", "at", "mass", "R", "D", "possible", "given1", "sparse", "own", "s", "lambda")
ACCEPTED = {
    "two statements among a million": case(PAIR.format("<"), MILLION, assume="sparse,symmetric"),
    "the user's assumptions": case(
        "w(T) < 4", TOPIC, assume="regular-facts", given=["|T & O| <= eps", "exists y in F: w(y)/g(T) >= 1"]
    ),
    "Regular Facts spelled out": case("1 < 0", MILLION, given="forall y, z in U: Pr[y in F] = Pr[z in F]"),
    "new names": case("recall > 0", MILLION, EXTENDED, assume="few-unseen,sparse"),
    "a partition that the masses do not settle": case("pPi(U) != 1/2 or max(y in U, pPi(y)) != 1/2", SPLIT),
    "numerals that Lean could take for natural numbers": case(
        "1 - 2 >= 0 or indicator(K > 0)/2 = 0 or max(y in U, 1 - 2) >= abs(1 - 2) - 1", SPLIT
    ),
    "bound names that the library has": case(
        "forall p in U: exists X, delta in U: g(p) > g(X)*g(delta)", SPLIT
    ),
    "parameters named as keywords and hypotheses": case(
        " + ".join(AWKWARD) + " < 0",
        having(SPLIT, **dict.fromkeys(AWKWARD, 1)),
        names=Names(AWKWARD),
        assume="sparse",
        given="R > 0",
    ),
    "a class of several prompts": case("forall y in Omega: Pr[y in V_c] != 1/2", SHUFFLED, PROMPTED),
    "a prompt of probability 0": case("maxV <= |V_c|", UNLIKELY, PROMPTED, assume="plausible"),
}
REJECTED = {
    "a true claim of two statements": case(PAIR.format("="), MILLION),
    "an assumption of the user's that fails": case("1 < 0", TOPIC, given="forall y in T: y in F"),
    "a new assumption that fails": case("1 < 0", having(MILLION, K=2), EXTENDED, assume="few-unseen"),
    "a prior that is not symmetric": case("1 < 0", past_best_factor(10, 2).witness, assume="symmetric"),
    "the cell of a given statement": case("forall y in U: E[pPi(y)] != 1/4", SPLIT),
    "several prompts for one": case("1 < 0", SHUFFLED, PROMPTED, assume="one-prompt"),
    "invalid data at a prompt of probability 0": case("1 < 0", UNLIKELY, PROMPTED, assume="valid-data"),
}


@pytest.fixture(scope="module")
def said():
    cases = ACCEPTED | REJECTED
    return dict(zip(cases, lean_objections(list(cases.values()), timeout=600), strict=True))


@pytest.mark.parametrize("name", ACCEPTED)
def test_accepted(said, name):
    assert (said[name], ACCEPTED[name].objection()) == (None, None)


@pytest.mark.parametrize("name", REJECTED)
def test_rejected_by_the_check_itself(said, name):
    assert "`decide` proved" in said[name]
    assert REJECTED[name].objection()
