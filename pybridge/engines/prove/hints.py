"""From what the user names after `by` to a lemma: a proved claim as a rule, and terms for its names."""

from collections.abc import Mapping, Sequence

from pybridge.engines.prove.arithmetic.formulas import algebraic
from pybridge.engines.prove.context import Context
from pybridge.engines.prove.lemmas import CONDITIONS, HOLE, Binding, Lemma, as_function
from pybridge.language import syntax as s
from pybridge.language.analysis import applied
from pybridge.lean.printing import Printer
from pybridge.lean.statement import statement_of
from pybridge.models.bounded_bodies import with_bounded_bodies, with_copies
from pybridge.models.claim import Reading
from pybridge.proof import tree as t
from pybridge.proof.outline import Hint, OwnLemma


def as_binding(lemma: Lemma, hint: Hint, copies: Mapping[s.Node, s.Node]) -> Binding | None:
    """`None` unless this form of the lemma has each of the hint's names, and of the right sort."""
    names, binding = {each.name: each for each in lemma.names}, dict[s.Name, s.Node]()
    for typed, term in hint.terms:
        name, term = names.get(typed), with_copies(copies, term)
        sort = {s.Scalar: s.Term, s.SetName: s.Set, s.Function: s.AnyFunction}.get(type(name))
        if not (name and sort and isinstance(term, sort)):
            return None
        is_distribution = all(getattr(each, "distribution", False) for each in (name, term))
        is_function = isinstance(term, s.AnyFunction) and not is_distribution
        binding[name] = as_function(algebraic(applied(term, HOLE)), HOLE) if is_function else algebraic(term)
    return binding


def as_lemma(rule: str, own: OwnLemma, conditions: Sequence[str], context: Context) -> Lemma | None:
    """The claim, given Lean's theorem that states it; `None` if that assumes what the context lacks."""
    claim, here = own.claim.assuming(*conditions), context.claim
    stated, statement = with_bounded_bodies(claim.as_stated, claim), statement_of(claim, own.sizes)
    if claim.lean.types != here.lean.types or (claim.lean.every_corpus and not here.lean.every_corpus):
        return None
    printer = Printer.of(claim.model, stated.names)
    variables = {printer.text(x).strip("(").split()[0]: x for x in stated.names if x.own or x.name == "g"}
    # With no random names here, the worlds hold nothing but p.
    prior = {(True, False): "(JointPrior.plain D)", (False, True): "D.marginal"}.get(
        (bool(claim.random), bool(here.random)), "D"
    )
    fixed = {"World": "_", "D": prior, "π": "_"}
    arguments: list[s.Name | s.Formula | t.Reason | str] = [t.Given(x) for x in ("R", *statement.types)]
    for each in statement.variables:
        arguments.append(variables.get(each) or (t.Given(fixed[each]) if each in fixed else each))
    is_everywhere = claim.lean.every_corpus or claim.reading is Reading.EVERY_CORPUS
    for label, text in statement.hypotheses.items():
        formula = statement.formulas.get(label) or (
            claim.model.formula("1 <= r") if label == "r_ge" else None
        )
        if formula:
            arguments.append(
                t.AtEveryCorpus(formula) if claim.lean.every_corpus and formula.level else formula
            )
        elif label.startswith("bounded"):
            arguments.append("bounded")
        elif (
            is_everywhere
            and label in context.stated
            and (here.lean.every_corpus or here.reading is claim.reading)
        ):
            arguments.append(context.stated[label])
        elif label in context.library and not (is_everywhere and "At " not in text and "egular" in text):
            arguments.append(label)
        else:
            return None
    inherited = tuple(
        x for x in CONDITIONS if claim.assumes(x) or (x == "logarithms" and claim.has_logarithms)
    )
    source = t.Reference(hint=Hint(own.name), conditions=inherited)
    return Lemma(rule, algebraic(stated.formula), dict.fromkeys(variables.values(), ""), arguments, source)
