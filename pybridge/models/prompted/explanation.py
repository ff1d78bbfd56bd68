"""A witness of the prompted model, as a table that can be added up by hand."""

from fractions import Fraction

from pybridge.grouping import in_a_phrase
from pybridge.language import syntax as s
from pybridge.language.analysis import walk
from pybridge.language.evaluation import Placed, Valuation
from pybridge.language.printing import to_text
from pybridge.language.structure import Structure
from pybridge.models.explanation import (
    Explanation,
    cell,
    failure,
    pointwise,
    shown,
    spans,
    world_columns,
)
from pybridge.models.prompted.stored import label, size_of
from pybridge.models.witness import Stated

_HEADER = ("responses", "data", "model", "accepted", "err", "err_iiv")


def explain(witness: Structure, claim: Stated) -> Explanation:
    values, several, names = Valuation(witness), len(witness.classes) > 1, spans(witness, "response")
    own, threshold = pointwise(claim, *s.Level), 1 / witness.numbers["minE"]
    rows, model, data = [], Fraction(0), Fraction(0)
    for number, prompt in enumerate(witness.classes, 1):
        for part in prompt.parts:
            at, weight = {**witness.blocks[part.block].values, **part.values}, prompt.weight * part.count
            accepted, plural = at["phat"] > threshold, "s" * (bool(at["E_c"]) and part.count > 1)
            among = f" among {names[part.block].partition(' ')[2]}" * (len(names) > 1)
            misclassified = (at["p"] + at["E_c"] / size_of(prompt, "E_c")) / 2 * (accepted != bool(at["V_c"]))
            cells = at["p"], at["phat"], "yes" if accepted else "no", weight * at["phat"] * at["E_c"]
            name = f"prompt {number}: " * several + f"{part.count} {label(part)}{plural}{among}"
            rows.append([name, *map(str, cells), str(weight * misclassified), *(shown(x, at) for x in own)])
            model, data = model + weight * at["phat"] * accepted, data + weight * at["p"] * accepted
    setting = [
        _prompts(witness),
        "The table gives the mass of each single response, and each row's part of err and of err_iiv.",
        f"The classifier accepts the responses to which the model gives more than {threshold}.",
    ]
    if any(isinstance(part, s.Defined) and part.name == "gap" for part in walk(claim.formula)):
        setting.append(f"In all, those have mass {model} under the model and {data} under the data.")
    for index in values.worlds if (columns := world_columns(claim)) else ():
        found = ", ".join(f"{to_text(column)}: {cell(values, column, index)}" for column in columns)
        setting.append(f"For prompt {index + 1}: {found}.")

    def place(y: Placed) -> str:
        return "one of " * (witness.blocks[y.block].size > 1) + names[y.block]

    failing = claim.failing_worlds(values)[0]
    lines = failure(claim, values, failing, f"prompt {failing + 1}" * several, place)
    return Explanation(setting, [(*_HEADER, *(each.name for each in own)), *rows], lines)


def _prompts(witness: Structure) -> str:
    chances = [str(prompt.weight) for prompt in witness.classes]
    shuffled = any(len(prompt.parts) > len(witness.blocks) for prompt in witness.classes)
    note = " Each stands for all the ways to place its rows among the responses, equally likely." * shuffled
    if len(chances) == 1:
        return f"There is one {'kind of ' * shuffled}prompt.{note}"
    return f"There are {len(chances)} prompts, with probabilities {in_a_phrase(chances)}.{note}"
