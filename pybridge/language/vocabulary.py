"""The names in scope: a model's, and the user's. A definition is read when it is first used."""

import re
from collections.abc import Collection, Iterable, Sequence

from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.parser import read
from pybridge.language.signature import FORMS, PARAMETERS, UNKNOWN, Definition, Names, Signature, parameter
from pybridge.language.spelling import GREEK, ClaimError, respell
from pybridge.language.tokens import KEYWORDS

MAX_NAME = 40
MAX_NESTED_DEFINITIONS = 20

_FORMS = {(form.name.lower(), len(form.parameters)): form for form in FORMS}
#: No user may declare these, in any letter case. The list never grows: a user's name hides a later word.
_RESERVED = {
    *("iff", "implies", "or", "and", "not", "in", "forall", "exists", "ln", "log", "exp", "sqrt", "min"),
    *("max", "sum", "union", "indicator", "pr", "prob", "omega", "abs", "supp", "tv", "kl", "entropy"),
}


def plain_name(typed: str) -> str:
    """A name as a claim would read it: `ε` is `eps`, and `w_{1}` is `w_1`."""
    name = re.sub(r"\s*_\s*(?:\{\s*(\w+)\s*\}|(\w))", r"_\1\2", respell(typed[: 4 * MAX_NAME]).text.strip())
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*", name) or len(name) > MAX_NAME:
        raise BadInput(
            f"{typed[:MAX_NAME]!r} is not a name: use letters, digits and _, with a letter first; "
            f"the limit is {MAX_NAME} characters"
        )
    return "eps" if name == "epsilon" else name


class Vocabulary:
    """`elsewhere` has the names of the other models, which are never read as products of letters.

    A user's name hides any of the model's that is not `reserved`. By default all of them are.
    """

    def __init__(
        self, signature: Signature, elsewhere: Collection[str] = (), reserved: Collection[str] = ()
    ) -> None:
        self.signature, self._elsewhere = signature, elsewhere
        self._parent: Vocabulary | None = None
        self._entries: dict[str, s.Node | Definition] = {
            **{each.name: each for each in (*PARAMETERS, UNKNOWN, *signature.primitives)},
            **{each.name: each for each in signature.definitions if not each.parameters},
            "Omega": s.OMEGA,
        }
        self._reserved = reserved or {*self._entries, *signature.refused}
        forms = (each for each in signature.definitions if each.parameters)
        self._forms = _FORMS | {(each.name.lower(), len(each.parameters)): each for each in forms}
        # A word may be typed in any case, but no letter: `Delta` is not `delta`, nor `v_c` `V_c`.
        words = (x for x in self._entries if x not in GREEK and not re.fullmatch(r".(_.|hat)?", x))
        self._folded = {name.lower(): name for name in words}
        self._reading: list[str] = []

    def with_names(self, names: Names) -> "Vocabulary":
        """This one, with the user's own names."""
        declared: list[s.Name | Definition] = [
            *(parameter(plain_name(name)) for name in names.params),
            *(s.SetName(plain_name(name), own=True) for name in names.sets),
            *(s.Function(plain_name(name), own=True) for name in names.functions),
            *(Definition(plain_name(name), body) for name, body in names.lets.items()),
        ]
        if not declared:
            return self
        result = Vocabulary(self.signature, self._elsewhere, self._reserved)
        result._parent, result._entries = self, {}
        for each in declared:
            if result._entries.setdefault(each.name, each) != each:
                raise BadInput(f"{each.name} is declared twice")
            known = self._entries.get(each.name)
            refused = each.name in self.signature.refused and each.name in self._reserved
            if each.name.lower() in _RESERVED or each.name in ("E", "X") or refused:
                raise BadInput(f"{each.name} is a word of the language; choose another name")
            # The model's `r` is at least 1, and a declared number is any number.
            if (
                each.name in self._reserved
                and (known != each or each.name == "r")
                and known not in PARAMETERS
            ):
                raise BadInput(f"{each.name} already has a meaning; choose another name")
        # Declaring `delta` changes nothing: the model's own has a spelling, which equality ignores.
        result._entries = {name: x for name, x in result._entries.items() if self._entries.get(name) != x}
        return result

    def read(self, text: str, *, allow_unknown: bool = False, whole: bool = False) -> s.Formula:
        """The formula that `text` spells, or `BadInput`. Only `sharpen` allows the unknown `c`."""
        formula = read(text, self, formula=True, allow_unknown=allow_unknown, whole=whole)
        assert isinstance(formula, s.Formula)
        return formula

    def term(self, text: str) -> s.Term:
        """For the workbench's own texts."""
        term = read(text, self, allow_unknown=True)
        assert isinstance(term, s.Term)
        return term

    def find(self, word: str) -> s.Node | None:
        word = "eps" if word == "epsilon" else word
        if word not in self._entries:
            if self._parent:
                # In another letter case too, a hidden name would be printed as the user's.
                found = self._parent.find(word)
                return None if getattr(found, "name", "") in self._entries else found
            return self.find(self._folded[word.lower()]) if word.lower() in self._folded else None
        entry = self._entries[word]
        if isinstance(entry, Definition):
            entry = self._entries[word] = self._define(entry, ())
        return entry

    def is_form(self, word: str) -> bool:
        return any(self.form(word, count) for _, count in self._forms)

    def can_be_hidden(self, word: str) -> bool:
        """Whether the word means nothing, or is built in and not reserved."""
        found = self.find(word)
        return not (isinstance(found, s.Name | s.Defined) and (found.own or found.name in self._reserved))

    def is_taken(self, word: str) -> bool:
        return word in self._elsewhere or word in self.words or self.find(word) is not None

    @property
    def own(self) -> Collection[str]:
        return self._entries if self._parent else ()

    @property
    def words(self) -> list[str]:
        forms = [form.name for form in self._forms.values() if form.name.isidentifier()]
        return [*self._entries, *(self._parent.words if self._parent else forms)]

    def form(self, name: str, count: int) -> Definition | None:
        form = self._forms.get((name.lower(), count))
        return None if form and self._parent and {name, form.name} & self._entries.keys() else form

    def apply(self, form: Definition, arguments: Sequence[s.Node]) -> s.Node:
        # The user's names must not reach into the body.
        return self._parent.apply(form, arguments) if self._parent else self._define(form, arguments)

    def _define(self, definition: Definition, arguments: Sequence[s.Node]) -> s.Node:
        name, own = definition.name, self._parent is not None
        if own and name in self._reading:
            raise BadInput(f"{name} is defined by itself: {' -> '.join([*self._reading, name])}")
        if own and len(self._reading) > MAX_NESTED_DEFINITIONS:
            raise BadInput(f"abbreviations are nested too deeply; the limit is {MAX_NESTED_DEFINITIONS}")
        local = dict(zip(definition.parameters, arguments, strict=True))
        self._reading.append(name)
        try:
            body = read(definition.body, self, local, allow_unknown=True)
        except ClaimError as error:
            if own and not error.reason.startswith("in the definition"):
                error.args = (f"in the definition of {name}: {error}",)
            raise
        finally:
            self._reading.pop()
        details = name, body, tuple(arguments), own, definition.total, definition.spelling
        if isinstance(body, s.Function | s.Variable):
            raise BadInput(f"{name} must stand for a set, a number or a formula")
        if isinstance(body, s.Term):
            return s.DefinedTerm(*details)  # type: ignore[arg-type]
        return (s.DefinedSet if isinstance(body, s.Set) else s.DefinedFormula)(*details)  # type: ignore[arg-type]

    def advice(self, word: str, bound: Iterable[str]) -> str:
        """What to do about a word that is no name."""
        if word in self.signature.refused:
            return self.signature.refused[word]
        known = [*self.words, *bound, "Pr", "Prob", "Var", *KEYWORDS]
        slips = [] if word in GREEK else [name for name in known if _is_slip(word, name)]
        if slips:
            return f"did you mean {slips[0].replace('Prob', 'Pr')}?"
        return "declare it with --param, --set, --function or --let, or bind it as in `forall y in U: ...`"


def _is_slip(word: str, name: str) -> bool:
    """Another case, two letters swapped, or one dropped or doubled. Others may mean something else."""
    if word.lower() == name.lower():
        return name not in GREEK or word.isupper()
    swapped = (name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(len(name) - 1))
    dropped = (name[:i] + name[i + 1 :] for i in range(1, len(name)) if name[i].islower())
    doubled = (name[:i] + name[i] + name[i:] for i in range(len(name)))
    return len(word) > 2 and word in (*swapped, *dropped, *doubled)
