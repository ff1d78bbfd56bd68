"""The papers that results come from, and how a result is credited."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pybridge.catalogue.result import Result, Source

LIBRARY_TITLE = "Innovation: lower bounds on hallucination, proved in Lean"


@dataclass(frozen=True)
class Paper:
    key: str
    """Its BibTeX key."""
    short: str
    authors: tuple[str, ...]
    title: str
    venue: str
    year: int
    volume: str = ""
    pages: str = ""
    series: str = ""
    arxiv: str = ""
    doi: str = ""
    address: str = ""
    """Where it is, if it has neither a DOI nor a number on arXiv."""
    in_journal: bool = False
    caveat: str = ""
    """Which text of it we read."""

    def at(self, place: str) -> str:
        """Its year and a place in it, as they stand in brackets after the authors' names."""
        return f"{self.year}, {place}" if place else str(self.year)

    @property
    def url(self) -> str:
        arxiv = self.arxiv and f"https://arxiv.org/abs/{self.arxiv}"
        return arxiv or self.address or f"https://doi.org/{self.doi}"


PAPERS: dict[Source, Paper] = {
    "dasSrivastava": Paper(
        key="das2026innovation",
        short="Das and Srivastava",
        authors=("Nishant P. Das", "Piyush Srivastava"),
        title="Innovation: An Almost Characterization of Hallucination",
        venue="International Conference on Machine Learning",
        year=2026,
        series="Proceedings of Machine Learning Research",
        volume="306",
        pages="23016--23030",
        arxiv="2605.26808",
        caveat="We read the text on arXiv, and not the one in the proceedings.",
    ),
    "kalaiVempala": Paper(
        key="kalai2024calibrated",
        short="Kalai and Vempala",
        authors=("Adam Tauman Kalai", "Santosh S. Vempala"),
        title="Calibrated Language Models Must Hallucinate",
        venue="ACM Symposium on Theory of Computing",
        year=2024,
        pages="160--171",
        doi="10.1145/3618260.3649777",
        arxiv="2311.14648v3",
        caveat="We read version 3 on arXiv, whose numbering we use, and not the text in the proceedings.",
    ),
    "kalaiEtAl": Paper(
        key="kalai2026evaluating",
        short="Kalai, Nachum, Vempala and Zhang",
        authors=("Adam Tauman Kalai", "Ofir Nachum", "Santosh S. Vempala", "Edwin Zhang"),
        title="Evaluating large language models for accuracy incentivizes hallucinations",
        venue="Nature",
        year=2026,
        volume="653",
        pages="1047--1051",
        doi="10.1038/s41586-026-10549-w",
        in_journal=True,
        caveat="We read the published text and its supplement. Our copy of the main text lacks the displayed "
        "formulas, which we took from the supplement and the authors' preprint (arXiv 2509.04664v1).",
    ),
}

_PREPRINT = Paper(
    key="kalai2025why",
    short=PAPERS["kalaiEtAl"].short,
    authors=PAPERS["kalaiEtAl"].authors,
    title="Why Language Models Hallucinate",
    venue="arXiv preprint",
    year=2025,
    arxiv="2509.04664v1",
    in_journal=True,
)

_EARLIER = (
    Paper(
        key="mcallester2003concentration",
        short="McAllester and Ortiz",
        authors=("David McAllester", "Luis Ortiz"),
        title="Concentration Inequalities for the Missing Mass and for Histogram Rule Error",
        venue="Journal of Machine Learning Research",
        year=2003,
        volume="4",
        pages="895--911",
        address="https://www.jmlr.org/papers/v4/mcallester03a.html",
        in_journal=True,
    ),
    Paper(
        key="mcallester2000convergence",
        short="McAllester and Schapire",
        authors=("David McAllester", "Robert E. Schapire"),
        title="On the Convergence Rate of Good-Turing Estimators",
        venue="Conference on Computational Learning Theory",
        year=2000,
        pages="1--6",
        address="https://www.learningtheory.org/colt2000/papers/McAllesterSchapire.pdf",
    ),
    Paper(
        key="berend2013concentration",
        short="Berend and Kontorovich",
        authors=("Daniel Berend", "Aryeh Kontorovich"),
        title="On the concentration of the missing mass",
        venue="Electronic Communications in Probability",
        year=2013,
        volume="18",
        pages="1--7",
        doi="10.1214/ECP.v18-2359",
        in_journal=True,
    ),
    Paper(
        key="chow1970optimum",
        short="Chow",
        authors=("C. K. Chow",),
        title="On optimum recognition error and reject tradeoff",
        venue="IEEE Transactions on Information Theory",
        year=1970,
        volume="16",
        pages="41--46",
        doi="10.1109/TIT.1970.1054406",
        in_journal=True,
    ),
)

WORKS = {paper.key: paper for paper in (*PAPERS.values(), _PREPRINT, *_EARLIER)}
"""Every work that a credit may name, by its BibTeX key."""

_REFERENCE = re.compile(r"\[@([^],]+)(?:, ([^]]+))?\]")

_CREDITS = {
    "printed": "Due to {}.",
    "known": "Due in substance to {}; this form is derived in the library.",
    "corollary": "A corollary, drawn in the library, of an argument of {}.",
    "sharper": "A sharper form of a result of {}; this form is the library's, not theirs.",
    "tightness": "The library's own result, on the tightness of a bound in the setting of {}.",
    "erratum": "The library's own note, which corrects a sentence of {}; their theorems are unaffected.",
    "remark": "The library's own remark, on how to read a statement of {}, which stands as they mean it.",
    "new": "The library's own result, in the setting of {}.",
}


def credit(result: Result) -> str:
    """Whose result it is, and where we read it: prose in which `[@KEY, PLACE]` refers to a work."""
    provers, source = " and to ".join(f"[@{each}]" for each in result.due_to), _source(result)
    if provers or source:
        sentence = _CREDITS[result.standing].format(provers or source)
    else:
        sentence = "A classical result." if result.standing == "known" else "The library's own result."
    stated = "It is stated as in" if result.standing == "printed" else "Compare"
    read = f"{stated} {source}." if provers and result.place else ""
    return " ".join(filter(None, [sentence, read, result.background]))


def _source(result: Result) -> str:
    """The reference to where we read it: the preprint, for what only that has."""
    paper = _PREPRINT if result.preprint_as and not result.printed_as else PAPERS.get(result.source)
    place = result.printed_as or result.preprint_as
    return f"[@{paper.key}{place and ', '}{place}]" if paper else ""


def owed_to(result: Result) -> list[str]:
    """The keys of the works to credit for a use of it, beyond the paper whose setting a claim is in."""
    if result.source == "kalaiVempala" and not result.due_to:
        return [PAPERS[result.source].key]
    return [each.partition(",")[0] for each in result.due_to]


def named(result: Result) -> str:
    """What a printed proof calls it."""
    authors = " and ".join(WORKS[key].short for key in owed_to(result))
    return f"{_label(result)}, after {authors}" if authors else _classical(result) or _label(result)


def _label(result: Result) -> str:
    """Its kind and number. An id with no digit is not a number to a reader, so the title stands for it."""
    return result.name if re.search(r"\d", result.id) else f"the {result.kind.lower()} “{result.title}”"


def _classical(result: Result) -> str:
    """The name by which every reader knows it, if it has one."""
    is_name = result.standing == "known" and result.title.endswith(("inequality", "union bound", "method"))
    return re.sub("^The ", "the ", result.title) * is_name


def referred_to(result: Result) -> str:
    """What a proof in someone's paper calls it, with a reference as in `credit`."""
    is_printed = result.standing == "printed" and result.place
    return _source(result) if is_printed else _classical(result) or f"{_label(result)} of the library"


def keys_in(credit: str) -> list[str]:
    """The BibTeX keys of the works that a credit refers to."""
    return [key for key, _ in _REFERENCE.findall(credit)]


def written(credit: str, prose: Callable[[str], str], reference: Callable[[Paper, str], str]) -> str:
    """A credit in one format, with `reference` to each work and place after the names of its authors."""
    first, *rest = _REFERENCE.split(credit)
    pieces = [prose(first)]
    for key, place, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += [prose(WORKS[key].short), reference(WORKS[key], place or ""), prose(text)]
    return "".join(pieces)
