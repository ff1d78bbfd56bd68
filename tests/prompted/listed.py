"""The prompted model straight from its definitions, one response at a time."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tests.tabulated import NAMED, Tabulated


class Listed(NamedTuple):
    mu: Fraction
    labels: list
    p: list
    q: list


def from_json(witness):
    def column(prompt, read):
        return [read(group) for group in prompt["responses"] for _ in range(group["count"])]

    readers = (lambda g: g["label"], lambda g: Fraction(g["p"]), lambda g: Fraction(g["q"]))
    return [Listed(Fraction(c["mu"]), *(column(c, read) for read in readers)) for c in witness["prompts"]]


def values(prompts):
    assert sum(c.mu for c in prompts) == 1
    assert all(sum(c.p) == sum(c.q) == 1 and min(c.mu, *c.p, *c.q) >= 0 for c in prompts)
    least = min(c.labels.count("error") for c in prompts)
    err = iiv = signed = Fraction(0)
    for c in prompts:
        for label, p, q in zip(c.labels, c.p, c.q, strict=True):
            says_valid = q > Fraction(1, least)
            if label == "error":
                err += c.mu * q
            if says_valid:
                signed += c.mu * (q - p)
            if says_valid != (label == "valid"):
                iiv += c.mu * p / 2
                if label == "error":
                    iiv += c.mu / (2 * c.labels.count("error"))
    most = max(c.labels.count("valid") for c in prompts)
    return {"err": err, "err_iiv": iiv, "gap": abs(signed), "maxV": Fraction(most), "minE": Fraction(least)}


def valuation(prompts):
    return Tabulated({NAMED[name]: value for name, value in values(prompts).items()})


def hypotheses(prompts):
    """Those that hold."""
    responses = [triple for c in prompts for triple in zip(c.labels, c.p, c.q, strict=True)]
    holds = {
        "valid-data": all(label == "valid" for label, p, _ in responses if p),
        "plausible": all(label != "neither" for label, _, q in responses if q),
        "one-prompt": len(prompts) == 1,
        # The rationals are Archimedean, and every term of these tests has a value.
        "archimedean": True,
        "logarithms": True,
        "defined": True,
    }
    return {name for name in holds if holds[name]}


def _distributions(size, units):
    shares = (row for row in product(range(units + 1), repeat=size) if sum(row) == units)
    return [[Fraction(share, units) for share in row] for row in shares]


def grid(valid, errors):
    """Every single prompt whose masses are sixths under the model and halves under the data."""
    labels = ["valid"] * valid + ["error"] * errors + ["neither"] * 2
    for p, q in product(_distributions(len(labels), 2), _distributions(len(labels), 6)):
        yield [Listed(Fraction(1), labels, p, q)]


def random_prompts(random):
    valid_data, plausible = random.random() < 0.6, random.random() < 0.6
    least, count = random.choice([1, 2, 3, 4, 6, 9]), random.choice([1, 2, 3, 5])

    def distribution(allowed, units):
        """In coarse units, so that masses often fall exactly on the threshold."""
        places = [i for i, ok in enumerate(allowed) if ok]
        drawn = random.choices(random.sample(places, random.randint(1, len(places))), k=units)
        return [Fraction(drawn.count(i), units) for i in range(len(allowed))]

    prompts = []
    for mu in distribution([True] * count, 7):
        labels = ["valid"] * random.randint(valid_data, 3) + ["error"] * (least + random.choice([0, 0, 1, 7]))
        labels += ["neither"] * random.randint(0, 4)
        p = distribution([label == "valid" or not valid_data for label in labels], 3)
        q = distribution(
            [label != "neither" or not plausible for label in labels], least * random.randint(1, 4)
        )
        prompts.append(Listed(mu, labels, p, q))
    return prompts


def random_claim(random):
    def term():
        names = random.sample(["err", "err_iiv", "gap", "maxV/minE", "1/minE", "1"], random.randint(1, 3))
        return " + ".join(f"{random.choice([1, 1, 2, -1, '1/2'])}*{name}" for name in names)

    def side():
        shapes = ["{}"] * 5 + ["min({}, {})", "max({}, {})", "({})*({})"]
        return random.choice(shapes).format(term(), term())

    def comparison():
        return f"{side()} {random.choice(['<=', '<', '>=', '>=', '!='])} {side()}"

    last = f"err + {side()} >= err_iiv - {random.choice([-1, 0, 0, 1])}"
    return random.choice([last, f"{comparison()} -> {last}", f"{comparison()} or {last}"])
