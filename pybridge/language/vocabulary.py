"""The names in scope: a model's, and the user's. A definition is read when it is first used."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, cast

from pybridge.errors import BadInput
from pybridge.language import syntax as s
from pybridge.language.signature import (
    FORMS,
    KEYWORDS,
    PARAMETERS,
    UNKNOWN,
    Definition,
    Names,
    Signature,
    parameter,
)
from pybridge.language.spelling import GREEK, ClaimError, respell

MAX_NAME = 40
MAX_NESTED_DEFINITIONS = 20
MAX_PARAMETERS = 6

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


def _definition(head: str, body: str) -> Definition:
    """The user's, whose head is a name such as `S`, or has parameters as `bkl(a, b)` does."""
    match = re.fullmatch(r"([^()]*)\(([^()]*)\)\s*", head)
    name, *parameters = map(plain_name, (match[1], *match[2].split(",")) if match else (head,))
    if len({name, *parameters}) <= len(parameters) or len(parameters) > MAX_PARAMETERS:
        raise BadInput(f"{name} must have different names for its arguments; the limit is {MAX_PARAMETERS}")
    if taken := [each for each in parameters if each.lower() in _RESERVED or each in ("E", "X")]:
        raise BadInput(f"{taken[0]} is a word of the language; choose another name")
    return Definition(name, body, parameters=tuple(parameters))


def _declared(names: Names) -> list[s.Name | Definition]:
    random = set(map(plain_name, names.random))
    fixed: list[s.Name] = [
        *(parameter(plain_name(name)) for name in names.params),
        *(s.SetName(plain_name(name), own=True) for name in names.sets),
        *(s.Function(plain_name(name), own=True) for name in names.functions),
        *(
            s.Function(plain_name(x), s.Level.CORPUS, own=True, distribution=True)
            for x in names.distributions
        ),
    ]
    lets = [_definition(*each) for each in names.lets.items()]
    if defined := random & {each.name for each in lets}:
        raise BadInput(f"{min(defined)} cannot be random: it varies just as its definition does")
    fixed += [x for x in PARAMETERS if x.name in random - {each.name for each in fixed}]
    if missing := random - {each.name for each in fixed}:
        raise BadInput(
            f"{min(missing)} cannot be random unless it is declared, "
            "by --set, --function, --distribution or --param"
        )
    return [*(replace(x, varies=s.Level.WORLD) if x.name in random else x for x in fixed), *lets]


class Vocabulary:
    """`parse` is `parser.read`, which in turn looks names up here.

    `elsewhere` has the names of the other models, which are never read as products of letters.

    A user's name hides any of the model's that is not `reserved`. By default all of them are.
    """

    def __init__(
        self,
        signature: Signature,
        parse: Callable[..., s.Node],
        elsewhere: Collection[str],
        reserved: Collection[str],
    ) -> None:
        self.signature, self._parse, self._elsewhere = signature, parse, elsewhere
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
        self._lets: dict[str, Definition] = {}

    def with_names(self, names: Names) -> "Vocabulary":
        """This one, with the user's own names."""
        if not (declared := _declared(names)):
            return self
        result = Vocabulary(self.signature, self._parse, self._elsewhere, self._reserved)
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
        formula = self._parse(text, self, formula=True, allow_unknown=allow_unknown, whole=whole)
        assert isinstance(formula, s.Formula)
        return formula

    def term(self, text: str) -> s.Term:
        """For the workbench's own texts."""
        term = self._parse(text, self, allow_unknown=True)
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
            self._lets[word] = entry
            entry = self._entries[word] = (
                self._general(entry) if entry.parameters else self._define(entry, ())
            )
        return entry

    def forms(self, word: str) -> list[Definition]:
        return [form for count in {count for _, count in self._forms} if (form := self.form(word, count))]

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
            body = self._parse(definition.body, self, local, allow_unknown=True)
        except ClaimError as error:
            if own and not error.reason.startswith("in the definition"):
                error.args = (f"in the definition of {name}: {error}",)
            raise
        finally:
            self._reading.pop()
        if isinstance(body, s.Variable) or (own and arguments and isinstance(body, s.AnyFunction)):
            raise BadInput(f"{name} must stand for a set, a number or a formula")
        kinds = {s.AnyFunction: s.DefinedFunction, s.Term: s.DefinedTerm, s.Set: s.DefinedSet}
        kind: Any = next((x for sort, x in kinds.items() if isinstance(body, sort)), s.DefinedFormula)
        # The library's own forms, such as TV, take distributions alone.
        is_spelled = all(getattr(x, "distribution", False) for x in arguments if isinstance(x, s.AnyFunction))
        spelling = definition.spelling if is_spelled else s.Spelling(definition.spelling.words)
        kind = s.DefinedFunction if definition.is_function else kind
        return cast(s.Node, kind(name, body, tuple(arguments), own, definition.total, spelling))

    def instance(self, general: s.Defined[Any], arguments: Sequence[s.Node]) -> s.Node:
        """One of the user's definitions, at these arguments."""
        defined: Any = self._define(self._lets[general.name], arguments)
        return replace(defined, general=general)  # type: ignore[no-any-return]

    def _general(self, definition: Definition) -> s.Node:
        """At its own parameters. Each is a number only if it must be, and a capital is a set if it can be."""
        members, faults = partial(s.SetName, own=True), []
        sorts = ([members] * x[0].isupper() + [s.Variable, parameter] for x in definition.parameters)
        for chosen in sorted(product(*sorts), key=lambda each: each.count(parameter)):
            arguments: list[Any] = [sort(x) for sort, x in zip(chosen, definition.parameters, strict=True)]
            try:
                general = self._define(definition, arguments)
            except ClaimError as fault:
                # A fault in another definition would be met again for every choice.
                if fault.text != definition.body:
                    raise
                faults.append(fault)
                continue
            if isinstance(general, s.DefinedTerm) and chosen == (s.Variable,):
                total = s.Aggregate("sum", arguments[0], s.OMEGA, general.body)
                return s.DefinedFunction(general.name, total, own=True, general=general)
            return general
        raise max(faults, key=lambda fault: fault.position)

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
