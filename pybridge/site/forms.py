"""How the results hang together: the forms of one bound, and what is known of their tightness."""

import re
from collections.abc import Sequence

from pybridge.catalogue import Result
from pybridge.lean.export import reachable

_SENTENCE = re.compile(r"(?:\$\$.+?\$\$|\$.+?\$|[^$])+?(?:\. |$)")


class Forms:
    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        self.by_id = {result.id: result for result in results}

    def naming(self, relation: str, result: Result) -> list[Result]:
        """The results whose field `relation`, such as `sharpens`, names this one."""
        return [other for other in self.results if result.id in getattr(other, relation)]

    def named(self, ids: Sequence[str]) -> list[Result]:
        return [self.by_id[id] for id in ids if id in self.by_id]

    def sharper(self, result: Result) -> list[Result]:
        return self.naming("sharpens", result)

    def tightness(self, result: Result) -> list[Result]:
        return self.naming("tightens", result)

    def best(self, result: Result) -> list[Result]:
        """Of all the forms of this bound, those that none sharpens. Empty if it has no other form."""

        def neighbours(id: str) -> list[str]:
            one = self.by_id[id]
            others = [*self.named(one.sharpens + one.varies), *self.sharper(one), *self.naming("varies", one)]
            return [other.id for other in others]

        family = self.named(reachable([result.id], neighbours))
        return [form for form in family if not self.sharper(form)] if len(family) > 1 else []

    def of_paper(self, source: str, *standings: str) -> list[Result]:
        found = [each for each in self.results if each.source == source and each.standing in standings]
        return sorted(found, key=_printed_order)


def label(result: Result) -> str:
    """What a reader of the paper calls it, and its id if that is something else."""
    if result.id.startswith(result.kind.lower()):
        return result.id
    place = result.printed_as or result.place
    numbered = result.standing == "printed" and re.match(r"\w+ \S*\d", place) and place != result.name
    return f"{place[0].upper()}{place[1:]} ({result.id})" if numbered else result.name


def beside(result: Result, shown: Result) -> str:
    """Its statement for a reader who has just read that of `shown`, less the setting that both have."""
    known = _SENTENCE.findall(shown.statement)
    *setting, last = _SENTENCE.findall(result.statement)
    return "".join([*(each for each in setting if each not in known or "$$" in each), last])


def _printed_order(result: Result) -> tuple[bool, str]:
    """Numbers with a section, as in 4.2, run through the paper. Others are counted kind by kind."""
    place = result.printed_as or result.preprint_as
    section = re.search(r"\b\w\.\d", place)
    kinds = ("Theorem", "Corollary", "Lemma", "Observation")
    kind = next((index for index, name in enumerate(kinds) if place.startswith(name)), len(kinds))
    return not result.printed_as, f"0{section[0]}" if section else f"1{kind}{place}"
