"""BibTeX for the cited papers and for the library."""

from collections.abc import Iterable

from pybridge.catalogue.papers import LIBRARY_TITLE, Paper
from pybridge.cite.release import describe, library_key
from pybridge.origin import Origin


def to_bibtex(papers: Iterable[Paper], origin: Origin) -> str:
    return "\n".join([*map(_paper, dict.fromkeys(papers)), _library(origin)])


def _paper(paper: Paper) -> str:
    return _entry(
        "article" if paper.in_journal else "inproceedings",
        paper.key,
        {
            "author": " and ".join(paper.authors),
            "title": f"{{{paper.title}}}",
            "journal" if paper.in_journal else "booktitle": paper.venue,
            "series": paper.series,
            "volume": paper.volume,
            "pages": paper.pages,
            "year": str(paper.year),
            "doi": paper.doi,
            "url": paper.address,
            "note": paper.arxiv and f"arXiv:{paper.arxiv}",
        },
    )


def _library(origin: Origin) -> str:
    # BibTeX may break a line anywhere, and LaTeX would read a bare percent sign as a comment.
    address = (origin.repository or "").replace("%", r"\%")
    return _entry(
        "misc",
        library_key(origin),
        {
            "author": "{The Innovation project}",
            "title": f"{{{LIBRARY_TITLE}}}",
            "howpublished": address and rf"\url{{{address}}}",
            "year": origin.year or "",
            "note": f"Lean 4 library, {describe(origin)}",
        },
    )


def _entry(kind: str, key: str, fields: dict[str, str]) -> str:
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"
