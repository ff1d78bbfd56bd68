"""Random claims of the open language, each with its own meaning on listed worlds.

The meaning is built beside the text, and shares no code with the parser or with exact evaluation.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, permutations, product
from random import Random
from typing import Any, NamedTuple

from pybridge.language.structure import Block, Part, Structure, WorldClass
from pybridge.models.reading import claim_from_json

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge}
CONNECTIVES = {
    "and": lambda a, b, at: a(at) and b(at),
    "or": lambda a, b, at: a(at) or b(at),
    "->": lambda a, b, at: not a(at) or b(at),
    "<->": lambda a, b, at: a(at) == b(at),
}
NUMBERS = ("0", "1", "2", "1/2", "1/3", "2/3", "1/4")


@dataclass(frozen=True)
class Scene:
    """`names` has numbers, sets as frozensets, functions as tuples, and bound statements."""

    names: dict[str, Any]
    worlds: list[tuple[Fraction, dict[str, Any]]] = field(default_factory=list)

    def binding(self, names):
        return replace(self, names=self.names | names)

    def mean(self, meaning):
        return sum(weight * meaning(self.binding(world)) for weight, world in self.worlds)


class Phrase(NamedTuple):
    """Its meaning stops at the first false guard. A zero denominator that is reached raises an error."""

    text: str
    meaning: Callable[[Scene], Any]


def name(text):
    return Phrase(text, lambda at: at.names[text])


def apply(template, function, *parts):
    text = template.format(*(part.text for part in parts))
    return Phrase(text, lambda at: function(*[part.meaning(at) for part in parts]))


def connect(word, first, second):
    return Phrase(
        f"({first.text} {word} {second.text})", partial(CONNECTIVES[word], first.meaning, second.meaning)
    )


def number(value):
    return Phrase(f"({value})", lambda _: Fraction(value))


def bind(template, y, domain, body, gather):
    """`gather` gets the body's value at each statement of the domain."""

    def meaning(at):
        return gather({x: body.meaning(at.binding({y: x})) for x in domain.meaning(at)})

    return Phrase(template.format(y=y, domain=domain.text, body=body.text), meaning)


def distance(first, second):
    return sum(abs(a - b) for a, b in zip(first, second, strict=True)) / 2


def coarsened(masses, labels):
    cells = [[x for x, other in zip(masses, labels, strict=True) if other == label] for label in labels]
    return tuple(sum(cell) / len(cell) for cell in cells)


@dataclass(frozen=True)
class Words:
    model: str
    numbers: tuple[str, ...]
    sets: tuple[str, ...]
    functions: tuple[str, ...]
    assumptions: dict[str, Callable[[Scene], bool]]


def _even(at, value):
    return len({at.mean(lambda w, y=y: value(w.names, y)) for y in at.names["U"]}) <= 1


CORPUS = Words(
    "corpus",
    ("K", "eps", "n"),
    ("U", "F", "H", "F", "H", "O", "T", "Omega"),
    ("g", "g", "g", "p", "p", "w", "pPi"),
    {
        "sparse": lambda at: len(at.names["F"]) <= at.names["K"],
        "regular-facts": lambda at: _even(at, lambda names, y: y in names["F"]),
        "regular-probabilities": lambda at: _even(at, lambda names, y: names["p"][y]),
    },
)
#: Claims that see a world only through its facts.
SUPPORTS = replace(CORPUS, numbers=("K", "eps"), functions=("g",))
PROMPTED = Words(
    "prompted",
    ("maxV", "minE", "eps"),
    ("V_c", "E_c", "T", "Omega"),
    ("p", "phat", "phat", "w"),
    {"valid-data": lambda at: all(y in at.names["V_c"] for y, x in enumerate(at.names["p"]) if x)},
)


class Writer:
    def __init__(self, random: Random, words: Words) -> None:
        self.random, self.words, self.choice = random, words, random.choice

    def set(self, depth, bound):
        kind = self.choice(["name"] * 5 + ["operation", "operation", "filter"]) if depth > 0 else "name"
        if kind == "name":
            return name(self.choice(self.words.sets))
        if kind == "filter":
            return self.binder("{{{y} in {domain} : {body}}}", self.formula, depth, bound, _where_true)
        forms = [("({} & {})", operator.and_), ("({} \\ {})", operator.sub), ("union({}, {})", operator.or_)]
        return apply(*self.choice(forms), self.set(depth - 1, bound), self.set(0, bound))

    def binder(self, template, body, depth, bound, gather):
        y = self.choice("yzx")
        return bind(template, y, self.set(depth - 2, bound), body(depth - 1, (*bound, y)), gather)

    def quantity(self, depth, bound):
        function = name(self.choice(self.words.functions))
        if bound and self.random.random() < 0.6:
            return apply("{}({})", operator.getitem, function, name(self.choice(bound)))
        members = self.set(depth, bound)
        kind = self.choice(["mass"] * 4 + ["size", "size", "name", "number", "distance"])
        if kind == "distance" and self.words is CORPUS:
            return name(self.choice(["Mis", "TV"]))
        if kind == "mass":
            return apply("{}({})", lambda f, ys: sum((f[y] for y in ys), Fraction(0)), function, members)
        if kind == "size":
            return apply("(|{}|)", lambda ys: Fraction(len(ys)), members)
        return name(self.choice(self.words.numbers)) if kind == "name" else number(self.choice(NUMBERS))

    def average(self, depth, bound):
        kind = self.choice(["Pr", "Pr", "Pr", "E", "E", "given", "Var"])
        body = (self.term if kind in ("E", "Var") else self.formula)(depth - 1, bound)
        if kind == "given":
            given = self.formula(0, bound)
            both = connect("and", given, body).meaning
            return Phrase(
                f"Pr[{body.text} | {given.text}]", lambda at: at.mean(both) / at.mean(given.meaning)
            )
        if kind == "Var":
            square = apply("", operator.mul, body, body).meaning
            return Phrase(f"Var[{body.text}]", lambda at: at.mean(square) - at.mean(body.meaning) ** 2)
        return Phrase(f"{kind}[{body.text}]", lambda at: at.mean(body.meaning))

    def term(self, depth, bound=()):
        kinds = ["quantity", "average", "average", "arithmetic", "arithmetic", "aggregate", "extreme"]
        kind = self.choice(kinds) if depth > 0 else "quantity"
        if kind in ("quantity", "average"):
            return getattr(self, kind)(depth, bound)
        if kind == "aggregate":
            word, gather = self.choice([("sum", sum), ("sum", sum), ("max", max), ("min", min)])
            template = word + "({y} in {domain}, {body})"
            return self.binder(
                template, self.term, depth, bound, lambda x: gather([*x.values()] or [Fraction(0)])
            )
        left, right = self.term(depth - 1, bound), self.term(depth - 2, bound)
        if kind == "extreme":
            forms = [("min({}, {})", min), ("max({}, {})", max), ("abs({} - {})", lambda a, b: abs(a - b))]
            return apply(*self.choice(forms), left, right)
        sign = self.choice("++--*/")
        return apply(f"({{}} {sign} {{}})", ARITHMETIC[sign], left, right)

    def formula(self, depth, bound=()):
        kinds = ["compare"] * 3 + ["member"] * 3 * bool(bound) + ["same"] * (len(set(bound)) > 1)
        kind = self.choice(kinds + ["connective", "quantified", "quantified"] * (depth > 0))
        if kind == "member":
            return apply(
                "{} in {}", lambda y, ys: y in ys, name(self.choice(bound)), self.set(depth - 1, bound)
            )
        if kind == "same":
            sign = self.choice(["=", "!="])
            return apply(
                f"{{}} {sign} {{}}", RELATIONS[sign], *map(name, self.random.sample(sorted(set(bound)), 2))
            )
        if kind == "connective":
            word = self.choice(list(CONNECTIVES))
            sides = self.formula(depth - 1, bound), self.formula(depth - 1, bound)
            return connect(word, *sides)
        if kind == "quantified":
            word, gather = self.choice([("forall", all), ("exists", any)])
            template = f"({word} {{y}} in {{domain}}: {{body}})"
            return self.binder(template, self.formula, depth, bound, lambda x: gather(x.values()))
        sign = self.choice(["<", "<=", "<=", ">=", ">=", "=", "!="])
        return apply(
            f"{{}} {sign} {{}}", RELATIONS[sign], self.term(depth, bound), self.term(depth - 1, bound)
        )


def _where_true(values):
    return frozenset(y for y, holds in values.items() if holds)


@dataclass(frozen=True)
class Sample:
    words: Words
    formula: Phrase
    assume: tuple[str, ...] = ()
    given: tuple[Phrase, ...] = ()

    def claim(self):
        texts = {"claim": self.formula.text, "given": [each.text for each in self.given]}
        own = {"sets": ["T"], "functions": ["w"], "model": self.words.model}
        return claim_from_json({**texts, **own, "assume": self.assume})

    def truths(self, scene):
        """The claim's value in each world, or `None` where it has none; nothing if an assumption fails."""
        meanings = [*(self.words.assumptions[x] for x in self.assume), *(x.meaning for x in self.given)]
        found = []
        with suppress(ZeroDivisionError):
            for _, world in scene.worlds if all(scene.mean(x) == 1 for x in meanings) else ():
                found.append(None)
                with suppress(ZeroDivisionError):
                    found[-1] = self.formula.meaning(scene.binding(world))
        return found

    def is_refuted_by(self, scene):
        return False in self.truths(scene)


def random_sample(random, words):
    writer = Writer(random, words)
    assume = tuple(
        each
        for each, chance in zip(words.assumptions, (0.6, 0.5, 0.15), strict=False)
        if random.random() < chance
    )
    given = tuple(writer.formula(2) for _ in range(random.choice([0, 0, 1])))
    return Sample(words, writer.formula(random.choice([2, 3])), assume, given)


def listed(structure, words):
    """The structure with its statements and its worlds listed one by one."""
    blocks = [block for block in structure.blocks for _ in range(block.size)]
    omega = frozenset(range(len(blocks)))

    def tabulate(rows):
        columns = {key: tuple(row[key] for row in rows) for key in rows[0]}
        return {x: _where_true(dict(enumerate(ys))) if x in words.sets else ys for x, ys in columns.items()}

    names = {"Omega": omega, **structure.numbers, **tabulate([block.values for block in blocks])}
    if words.model == "corpus":
        names["U"] = omega - names["O"]
    worlds = []
    for each in structure.classes:
        pools = (
            [index for index, part in enumerate(each.parts) if part.block == block for _ in range(part.count)]
            for block in range(len(structure.blocks))
        )
        orders = list(product(*(sorted(set(permutations(pool))) for pool in pools)))
        for order in orders if each.weight else ():
            parts = [each.parts[index] for pool in order for index in pool]
            world = tabulate([part.values for part in parts])
            if words.model == "corpus":
                p, facts = world["p"], _where_true(dict(enumerate(world["p"])))
                coarse = coarsened(p, [(y,) if x.cell is None else x.cell for y, x in enumerate(parts)])
                world |= {"F": facts, "H": omega - facts, "pPi": coarse, "TV": distance(names["g"], coarse)}
                world["Mis"] = distance(names["g"], coarsened(p, names["g"]))
            worlds.append((each.weight / len(orders), world))
    return Scene(names, worlds)


def random_structure(random, size, worlds=3, alone=False):
    """Of the basic model. With `alone`, each block is one statement."""

    def cut(total, alone=False):
        ends = [end for end in range(1, total) if alone or random.random() < 0.4] + [total] * bool(total)
        return [end - start for start, end in zip([0, *ends], ends, strict=False)]

    def masses(counts, least):
        shares = [max(low, random.choice([0, 0, 1, 1, 2])) for low in least]
        shares[random.randrange(len(shares))] += not any(shares)
        return [Fraction(x, sum(map(operator.mul, shares, counts))) for x in shares]

    omega, seen, sparsity = size
    sizes = cut(seen, alone) + cut(omega - seen, alone)
    is_seen = [end <= seen for end in accumulate(sizes)]
    own = ({"T": Fraction(random.randint(0, 1)), "w": Fraction(random.randint(-1, 2))} for _ in sizes)
    rows = zip(sizes, is_seen, masses(sizes, [0] * len(sizes)), own, strict=True)
    blocks = tuple(Block(n, {"O": Fraction(o), "g": g, **values}) for n, o, g, values in rows)
    classes = {}
    for _ in range(random.randint(1, worlds)):
        pieces = [(block, count) for block, n in enumerate(sizes) for count in cut(n)]
        p = masses([count for _, count in pieces], [is_seen[block] for block, _ in pieces])
        keys = [(block, x) for (block, _), x in zip(pieces, p, strict=True)]
        cells = {key: random.choice([None, 0, 1]) for key in keys}
        parts = tuple(
            Part(key[0], n, {"p": key[1]}, cells[key]) for key, (_, n) in zip(keys, pieces, strict=True)
        )
        # A world has one partition.
        classes[tuple(sorted(key for key, (_, n) in zip(keys, pieces, strict=True) for _ in range(n)))] = (
            parts
        )
    weights = masses([1] * len(classes), [1] * len(classes))
    numbers = {"K": sparsity, "n": seen * random.randint(1, 2), "eps": random.choice(NUMBERS)}
    numbers = {key: Fraction(x) for key, x in numbers.items()}
    return Structure(numbers, blocks, tuple(map(WorldClass, weights, classes.values())))
