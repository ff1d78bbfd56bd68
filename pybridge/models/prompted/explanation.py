"""A witness of the second paper's model, as a table that can be added up by hand."""

from fractions import Fraction
from itertools import accumulate

from pybridge.language.analysis import walk
from pybridge.language.evaluation import Statement, Valuation
from pybridge.language.printing import to_text
from pybridge.language.syntax import Defined
from pybridge.models.claim import Claim
from pybridge.models.explanation import Explanation, Table, cell, failure, own_value, world_columns
from pybridge.models.prompted.meaning import is_one_prompt, structure
from pybridge.models.prompted.witness import Group, Label, PromptedWitness, iiv_weight

_HEADER = ("responses", "data", "model", "accepted", "err", "err_iiv")


def explain(claim: Claim, witness: PromptedWitness) -> Explanation:
    values, several = Valuation(structure(witness)), len(witness.prompts) > 1
    sizes = [block.size for block in values.structure.blocks]
    spans = [
        f"{end - size}..{end - 1}" if size > 1 else f"{end - 1}"
        for size, end in zip(sizes, accumulate(sizes), strict=True)
    ]
    own = list(witness.blocks[0].own) if witness.blocks else []
    rows = []
    for number, prompt in enumerate(witness.prompts, 1):
        for group in prompt.groups:
            weight = prompt.mu * group.count
            among = f" among {spans[group.block]}" * (len(witness.blocks) > 1)
            cells = (
                f"prompt {number}: " * several + _name(group) + among,
                group.p,
                group.q,
                "yes" if witness.accepts(group) else "no",
                weight * group.q * (group.label is Label.ERROR),
                weight * iiv_weight(prompt, group) * witness.misclassifies(group),
                *(own_value(witness.blocks[group.block].own[name]) for name in own),
            )
            rows.append(list(map(str, cells)))
    threshold = Fraction(1, witness.fewest_errors)
    setting = [
        _prompts(witness),
        "The table gives the mass of each single response, and each row's part of err and of err_iiv.",
        f"The classifier accepts the responses to which the model gives more than {threshold}.",
    ]
    if any(isinstance(part, Defined) and part.name == "gap" for part in walk(claim.formula)):
        model, data = witness.accepted_masses()
        setting.append(f"In all, those have mass {model} under the model and {data} under the data.")
    if columns := world_columns(claim.formula):
        for index in values.worlds:
            found = ", ".join(f"{to_text(column)}: {cell(values, column, index)}" for column in columns)
            setting.append(f"For prompt {index + 1}: {found}.")
    failing = claim.failing_worlds(values)[0]

    def place(y: Statement) -> str:
        return f"one of responses {spans[y.block]}" if sizes[y.block] > 1 else f"response {spans[y.block]}"

    lines = failure(claim, values, failing, f"prompt {failing + 1}" * several, place)
    return Explanation(setting, Table((*_HEADER, *own), rows), lines)


def _name(group: Group) -> str:
    return f"{group.count} {group.label}" + "s" * (group.label is Label.ERROR and group.count > 1)


def _prompts(witness: PromptedWitness) -> str:
    *first, last = (str(prompt.mu) for prompt in witness.prompts)
    shuffled = any(len(prompt.groups) > len(witness.blocks) > 0 for prompt in witness.prompts)
    note = " Each stands for all the ways to place its rows among the responses, equally likely." * shuffled
    if not first:
        return "There is one prompt." if is_one_prompt(witness) else f"There is one kind of prompt.{note}"
    return (
        f"There are {len(witness.prompts)} prompts, with probabilities {', '.join(first)} and {last}.{note}"
    )
