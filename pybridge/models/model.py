"""What a model supplies. Nothing outside its folder asks which model a claim is in."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pybridge.language.analysis import is_random
from pybridge.language.evaluation import Undecided, Valuation
from pybridge.language.signature import Signature
from pybridge.language.structure import Structure
from pybridge.language.syntax import Formula, Name, Spelling, Term
from pybridge.models.prose import Prose
from pybridge.models.reserved import RESERVED_NAMES
from pybridge.models.sizes import Given, Size, describe

if TYPE_CHECKING:
    from pybridge.language.vocabulary import Vocabulary
    from pybridge.models.claim import Claim
    from pybridge.models.explanation import Explanation

W = TypeVar("W")


@dataclass(frozen=True)
class Assumption:
    """A hypothesis of a claim. It holds with probability 1.

    One that is about the whole prior has no `body`, and `Model.fault` judges it. A `--given` has no name.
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
    of_plain_case: bool = False
    """`Model.plain_case` meets it at every size, so it need not be evaluated there."""
    implies: tuple[str, ...] = ()
    """Comparisons that follow from it, by which a proviso may go without saying."""


#: Every model has it. Pinsker's constant needs it.
ARCHIMEDEAN = Assumption(
    "archimedean",
    None,
    Spelling("an Archimedean field, such as the reals", lean="Innovation.Archimedean R"),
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
    witness: str = "Witness"
    """The Lean type of a witness. Any other than this one comes with `Model.lean_fields`."""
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
    at_hand: str = "{0}"
    """An assumption's library form, from its form `everywhere`."""


@dataclass(frozen=True)
class LeanSetting:
    """How a statement about the model is written. `{world}` and `{body}` are filled in."""

    types: tuple[str, ...]
    """The finite types that it ranges over. The statements are the last."""
    variables: tuple[tuple[str, str, str], ...]
    """Each with its type, and the name whose use calls for it, or "" if it is always there."""
    world: str
    probability: str
    expectation: str
    surely: str
    checker: Checker
    prover: Proving
    corpus_probability: str = ""
    corpus_expectation: str = ""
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


class Model(ABC, Generic[W]):
    """`W` is the type of its witnesses."""

    name: ClassVar[str]
    title: ClassVar[str]
    signature: ClassVar[Signature]
    assumptions: ClassVar[Sequence[Assumption]]
    default_assumptions: ClassVar[frozenset[str]]
    standing: ClassVar[Sequence[Assumption]]
    """Hypotheses of every claim that has their parameters. The names are those that a Lean proof uses."""
    facts: ClassVar[Sequence[str]]
    """What else is true of the primitives, besides that a distribution is one. Together with `standing`,
    these describe the model's structures exactly, unless the model says otherwise in `witness`."""
    axes: ClassVar[Sequence[Axis]]
    derived_sizes: ClassVar[Mapping[str, str]] = {}
    """Other sizes that a claim may put conditions on, each in terms of the axes."""
    typical_sizes: ClassVar[Mapping[str, str]] = {}
    """Likewise for sizes that vary with the world: a value that each can have. They only guide the sweep."""
    has_finite_worlds: ClassVar[bool] = False
    """Then the body of every mean is bounded."""
    size_rule: ClassVar[str]
    """A sentence that says which sizes are skipped."""
    conditioned_on: ClassVar[str]
    """What `Pr` and `E` are given, in LaTeX."""
    lean: ClassVar[LeanSetting]
    prose: ClassVar[Prose]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<the {self.name} model>"

    def __reduce__(self) -> tuple[Callable[[str], Model[Any]], tuple[str]]:
        from pybridge.models import model_named

        return model_named, (self.name,)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        from pybridge.language.vocabulary import Vocabulary
        from pybridge.models import MODELS

        signatures = [model.signature for model in MODELS]
        elsewhere = {each.name for x in signatures for each in (*x.primitives, *x.definitions)}
        return Vocabulary(self.signature, elsewhere, RESERVED_NAMES.get(self.name, ()))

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

    @property
    def has_readings(self) -> bool:
        return any(each.everywhere for each in self.assumptions)

    @abstractmethod
    def sweep(self, claim: Claim, given: Sequence[Given], numbers: Sequence[int]) -> dict[Size, bool]:
        """The sizes to search, also around `numbers`, each with whether it is only a large probe."""

    @abstractmethod
    def rank(self, size: Size) -> tuple[float, ...]:
        """Sizes are searched in this order."""

    @abstractmethod
    def regimes(self, claim: Claim) -> Sequence[str]:
        """A formula that says which sizes exist; then some for those at which the model is not degenerate."""

    def describe(self, claim: Claim, searched: Sequence[Size]) -> list[str]:
        return describe(searched, [axis.symbol for axis in self.axes])

    @abstractmethod
    def covers(self, claim: Claim) -> str:
        """What is searched at each size."""

    def plain_case(self, size: Size) -> Structure | None:
        """One that meets most assumptions and premises, to show at once that a claim is not vacuous."""
        return None

    def holds_everywhere(self, witness: W) -> bool:
        """Whether what it meets at one corpus it meets at every corpus."""
        return False

    @abstractmethod
    def structure(self, witness: W) -> Structure: ...

    def valuation(self, witness: W) -> Valuation:
        return Valuation(self.structure(witness))

    def lean_fields(self, witness: W, claim: Claim) -> Mapping[str, object]:
        """Of `Checker.witness`, as numbers, fractions, lists and tuples. Without them it is the structure."""
        return {}

    @abstractmethod
    def witness(self, structure: Structure, claim: Claim) -> W:
        """The inverse of `structure`, for an engine that knows only the signature."""

    @abstractmethod
    def fault(self, witness: W, claim: Claim) -> str | None:
        """Why the witness is malformed, or fails what an assumption says besides its body."""

    @abstractmethod
    def to_json(self, witness: W) -> dict[str, Any]:
        """For `--json`."""

    def to_stored(self, witness: W) -> dict[str, Any]:
        """For a certificate's header."""
        return self.to_json(witness)

    @abstractmethod
    def from_stored(self, data: Mapping[str, Any]) -> W: ...

    @abstractmethod
    def explain(self, witness: W, claim: Claim) -> Explanation: ...

    @abstractmethod
    def simplify(self, witness: W, refutes: Callable[[W], bool]) -> W:
        """A witness that is easier to check by hand."""

    def objection(self, witness: W, claim: Claim) -> str | None:
        """Why the witness does not refute the claim, by exact evaluation; `None` if it does."""
        if fault := self.fault(witness, claim):
            return fault
        try:
            return claim.objection(self.valuation(witness))
        except Undecided as error:
            return str(error)
