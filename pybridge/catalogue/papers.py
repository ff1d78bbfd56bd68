"""The papers that results come from, and how a result is credited."""

from dataclasses import dataclass, replace

from pybridge.catalogue.result import Result, Source

LIBRARY_TITLE = "Innovation: why language models hallucinate, proved in Lean"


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
    in_journal: bool = False
    caveat: str = ""
    """What we have not seen of it."""

    @property
    def url(self) -> str:
        return f"https://doi.org/{self.doi}" if self.doi else f"https://arxiv.org/abs/{self.arxiv}"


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
    ),
    "kalaiVempala": Paper(
        key="kalai2024calibrated",
        short="Kalai and Vempala",
        authors=("Adam Tauman Kalai", "Santosh S. Vempala"),
        title="Calibrated Language Models Must Hallucinate",
        venue="ACM Symposium on Theory of Computing",
        year=2024,
        arxiv="2311.14648",
        caveat="We have not seen its text: its results are stated as others report them.",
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
        caveat="We have seen its supplement and the authors' preprint (arXiv 2509.04664), and not the "
        "journal's main text, which may say some things otherwise.",
    ),
}

_PREPRINT = replace(
    PAPERS["kalaiEtAl"],
    key="kalai2025why",
    title="Why Language Models Hallucinate",
    venue="arXiv preprint",
    year=2025,
    volume="",
    pages="",
    doi="",
    arxiv="2509.04664",
)

_CREDITS = {
    "printed": "Due to {}.",
    "known": "Due in substance to {}; this form is derived in the library.",
    "sharper": "A sharper form of a result of {}; this form is the library's, not theirs.",
    "tightness": "The library's own result, on the tightness of a bound in the setting of {}.",
    "erratum": "The library's own note, which corrects a sentence of {}; their theorems are unaffected.",
    "remark": "The library's own remark, on how to read a statement of {}, which stands as they mean it.",
    "new": "The library's own result, in the setting of {}.",
}


def paper_of(result: Result) -> Paper | None:
    """The text to cite: the preprint, for what we have seen only there."""
    return _PREPRINT if result.preprint_as and not result.printed_as else PAPERS.get(result.source)


def credit(result: Result, reference: str = "") -> str:
    """One sentence on whose result it is. `reference` follows the authors' names."""
    if result.source not in PAPERS:
        return "A classical result." if result.standing == "known" else "The library's own result."
    return _CREDITS[result.standing].format(PAPERS[result.source].short + reference)
