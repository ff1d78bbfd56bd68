"""What a model supplies. Nothing outside its folder asks which model a claim is in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from pkgutil import resolve_name
from typing import Any, cast

from pybridge.language.analysis import asserted, is_random
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.parser import read
from pybridge.language.signature import Signature
from pybridge.language.structure import Structure
from pybridge.language.syntax import Formula, Name, Quantity, Spelling, Term
from pybridge.language.vocabulary import Vocabulary
from pybridge.models.explanation import Explanation
from pybridge.models.prose import Prose
from pybridge.models.reserved import RESERVED_NAMES
from pybridge.models.simplify import simplify
from pybridge.models.sizes import Given, Size
from pybridge.models.witness import Stated, malformations


@dataclass(frozen=True)
class Assumption:
    """A hypothesis of a claim. It holds with probability 1.

    One that is about the whole prior has no `body`, and `Model.faults` judges it. A `--given` has no name.
    `spelling.lean`, if there is one, is the library's form of it, and need not unfold to the body.
    """

    name: str
    body: str | None
    spelling: Spelling = field(default_factory=Spelling)
    everywhere: str = ""
    """The library's form under the reading `every-corpus`, if that reading changes it."""
    own: bool = False
    of_every_witness: bool = False
    """It has no body, and a search need do nothing to meet it."""
    formula: Formula | None = field(default=None, hash=False)
    """The body once it is read, as it is in every `Claim`."""
    of_field: bool = False
    """It is about the numbers alone, so Lean has it as an instance beside those of the ordered field."""
    implies: tuple[str, ...] = ()
    """Comparisons that follow from it, by which a proviso may go without saying."""


#: Every model has it. Pinsker's constant needs it.
ARCHIMEDEAN = Assumption(
    "archimedean",
    None,
    Spelling("an Archimedean field (such as the reals)", lean="Innovation.Archimedean R"),
    of_every_witness=True,
    of_field=True,
)
#: A proof adds it if it uses a logarithm or a root, and the claim has none.
LOGARITHMS = Assumption(
    "logarithms",
    None,
    Spelling("a field with exp and ln, such as the reals", lean="ExpLog R"),
    of_every_witness=True,
    of_field=True,
)
#: Every model has this too. It assumes the obligations of the claim and of its other assumptions.
DEFINED = Assumption("defined", None, Spelling("that every term is defined"), of_every_witness=True)


@dataclass(frozen=True)
class Axis:
    """A size that the search fixes: its flag, and what it is in the language."""

    flag: str
    symbol: str


@dataclass(frozen=True)
class Checker:
    """The model's part of the checker of counterexamples, which is in `Innovation/Witness/{name}/Check.lean`.

    It knows the primitives of each sort by their order in the signature.
    """

    name: str
    binders: str
    """What its theorem `refutes` ranges over, before the user's names."""
    hypotheses: Mapping[str, str]
    """By their Lean text, those that it has a test of."""
    unfolded: Mapping[str, str] = field(default_factory=dict)
    """By their Lean text, those that it evaluates: each with a formula that Lean unfolds it to."""
    opening: str = ""
    """Defines those of the statement's variables that the `binders` lack."""
    computed: tuple[str, ...] = ()
    """Definitions whose values it has as its first parameters."""


@dataclass(frozen=True)
class Proving:
    """For a proof from the definitions. The model's file in `Innovation/Prover/Models` has the lemmas."""

    worlds: str
    """Their type."""
    chance: str
    """The model's `Pr` and `E`, as a `Prover.Chance`."""
    lemmas: Mapping[str, str]
    """By name, a proof of an assumption's body from its library form `{0}`; by text, one of a fact."""
    finite: str = ""
    """The rule by which that chance has finite support if the prior has."""
    at_hand: str = "{0}"
    """An assumption's library form at the corpus in hand, from its form for every corpus."""
    implied: Sequence[tuple[str, str, Sequence[str]]] = ()
    """A hypothesis by its label, with the rule that derives it from others. `!` means at every corpus."""
    zeros: Sequence[str] = ()
    """Terms that are 0 with probability 1."""
    some_corpus: str = ""
    entering_corpus: Sequence[str] = ()
    """Of a random corpus: the rule by which any possible one will do, and the tactics that fix it."""


@dataclass(frozen=True)
class LeanSetting:
    """How a statement about the model is written. `{world}` and `{body}` are filled in."""

    types: tuple[str, ...]
    """The finite types that it ranges over. The statements are the last."""
    variables: tuple[tuple[str, str, str], ...]
    """Each with its type, and the name whose use calls for it, or "" if it is always there."""
    world: str
    means: Mapping[str, str]
    """By its word in the language, such as `Pr` or `E_X`, how each kind of mean is written."""
    surely: str
    checker: Checker
    prover: Proving
    every_corpus: str = ""
    """If the corpus is not fixed: a hypothesis that depends on it."""
    modules: tuple[str, ...] = ()
    """What a statement needs, besides what the prover imports."""
    joint: LeanSetting | None = None
    """The setting of a claim with random names, if the worlds of this one cannot carry them."""
    respellings: Mapping[str, str] = field(default_factory=dict)
    """How the model's names and assumptions are written here: a regular expression, and its replacement."""

    def of(self, names: Iterable[Name]) -> LeanSetting:
        """The setting of a claim that has these names."""
        return self.joint if self.joint and any(map(is_random, names)) else self

    def spelled(self, text: str) -> str:
        for pattern, replacement in self.respellings.items():
            text = re.sub(pattern, replacement, text)
        return text

    def depends_on(self, name: Name) -> dict[str, str]:
        """The variables of which one of the user's names is a function, with their types."""
        corpus = {"X": "Corpus Ω"} if self.every_corpus and name.varies else {}
        return corpus | ({self.world: self.prover.worlds} if is_random(name) else {})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model:
    """A signature, definitions and wording, with what is particular to its sizes and its witnesses.

    `pybridge.models` has each model under its name in capitals.
    """

    name: str
    signature: Signature
    assumptions: Sequence[Assumption]
    default_assumptions: frozenset[str]
    standing: Sequence[Assumption]
    """Hypotheses of every claim that has their parameters. The names are those that a Lean proof uses."""
    facts: Sequence[str]
    """What else is true of the primitives, besides that a distribution is one. Together with `standing`,
    these describe the model's structures exactly, unless the model says otherwise in `faults`."""
    has_finite_worlds: bool = False
    """Then the body of every mean is bounded."""
    lean: LeanSetting
    prose: Prose

    axes: Sequence[Axis]
    derived_sizes: Mapping[str, str] = field(default_factory=dict)
    """Other sizes that a claim may put conditions on, each in terms of the axes."""
    typical_sizes: Mapping[str, str] = field(default_factory=dict)
    """Likewise for sizes that vary with the world: a value that each can have. They only guide the sweep."""
    sweep: Callable[[Stated, Sequence[Given], Sequence[int]], dict[Size, bool]]
    """The sizes to search, also around a claim's numbers, each with whether it is only a large probe."""
    rank: Callable[[Size], tuple[float, ...]]
    """Sizes are searched in this order."""
    regimes: Callable[[Stated], Sequence[str]]
    """A formula that says which sizes exist; then some for those at which the model is not degenerate."""
    covers: Callable[[Stated], str]
    """What is searched at each size."""
    describe: Callable[[Stated, Sequence[Size]], list[str]]
    """Lines that name exactly the sizes that were searched."""

    faults: Callable[[Structure, Stated], Iterator[str]]
    """How a witness breaks the model's rules, or an assumption, in ways that no formula says."""
    valuation: Callable[[Structure], Valuation] = Valuation
    witness: Callable[[Structure], Structure] = lambda structure: structure
    """A structure that an engine found from the signature alone, in the model's usual form."""
    plain_case: Callable[[Size], Structure | None] = lambda size: None
    """A structure that meets most assumptions and premises, to show at once that a claim is not vacuous."""
    explain: Callable[[Structure, Stated], Explanation]
    """A witness, for a person to check by hand."""
    to_json: Callable[[Structure, Stated], dict[str, Any]]
    """A witness, for `--json`."""
    to_stored: Callable[[Structure, Stated], dict[str, Any]]
    """A witness, for a certificate's header."""
    from_stored: Callable[[Mapping[str, Any]], Structure]
    """The inverse of `to_stored`."""

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> tuple[Any, ...]:
        """A model goes to the worker by name, as the one there remembers what it has read."""
        return resolve_name, (f"pybridge.models:{self!r}",)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        elsewhere = {name for names in RESERVED_NAMES.values() for name in names}
        return Vocabulary(self.signature, read, elsewhere, RESERVED_NAMES.get(self.name, ()))

    @cache  # noqa: B019
    def formula(self, text: str) -> Formula:
        """One of the workbench's own texts, read once."""
        return self.vocabulary.read(text)

    @cache  # noqa: B019
    def assumption(self, name: str) -> Assumption:
        """One of the model's own, read."""
        (found,) = (each for each in self.assumptions if each.name == name)
        return replace(found, formula=self.formula(found.body)) if found.body else found

    @cache  # noqa: B019
    def term(self, text: str) -> Term:
        return self.vocabulary.term(text)

    @cached_property
    def axis_terms(self) -> list[Quantity]:
        return [cast(Quantity, self.term(axis.symbol)) for axis in self.axes]

    def at_size(self, size: Sequence[int]) -> Valuation:
        """For a term or a formula of the axes alone."""
        return Valuation.of(dict(zip(self.axis_terms, map(Fraction, size), strict=True)))

    @property
    def has_readings(self) -> bool:
        return any(each.everywhere for each in self.assumptions)

    def objection(self, witness: Structure, claim: Stated) -> str | None:
        """Why the witness does not refute the claim, by exact evaluation; `None` if it does."""
        # What varies with a random corpus is in the rows.
        names = [*(x for x in self.signature.primitives if not x.own), *claim.names]
        names = [x for x in dict.fromkeys(names) if not (witness.corpora and x.varies and x.name != "p")]
        if fault := next(chain(malformations(witness, names), self.faults(witness, claim)), None):
            return fault
        values, rules = self.valuation(witness), [x.body for x in self.standing if x.body] + list(self.facts)
        rules = [x for x in rules if all(y in claim.names for y in self.formula(x).names if y.own)]
        try:
            broken = next((x for x in rules if not values.truth(asserted(self.formula(x)))), None)
            return f"{broken} fails" if broken else claim.objection(values)
        except Undecided as error:
            return str(error)

    def simplify(self, witness: Structure, refutes: Callable[[Structure], bool]) -> Structure:
        """A witness that is easier to check by hand. One that is symmetric stays so."""

        def accept(candidate: Structure) -> Structure | None:
            usual = self.witness(candidate)
            return usual if usual.symmetric >= witness.symmetric and refutes(usual) else None

        # The search over corpora tries simple witnesses first.
        return witness if witness.corpora else simplify(witness, accept)
