"""Citations in LaTeX, for any engine, with amsmath and amssymb."""

import re
from collections.abc import Sequence

from pylatexenc.latexencode import unicode_to_latex

from pybridge.catalogue.papers import Paper, written
from pybridge.catalogue.prose import Style
from pybridge.cite.citation import SETTING, Citation
from pybridge.cite.release import describe, library_key
from pybridge.origin import Origin

PACKAGES = r"\usepackage{amsmath,amssymb,amsthm,url}"
LABEL = "innovation:"
_LEMMA_LABEL = "innovation-lemma:"

_ENVIRONMENTS = (
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "observation",
    "example",
    "remark",
    "definition",
)
_OTHER_KINDS = {"erratum": "remark", "counterexample": "example"}
#: The letters and signs that LaTeX's default fonts have. Other characters are written as their code points.
_TYPESET = re.compile(
    "[À-ÏÑ-Ýß-ïñ-ýÿĀ-ăĆ-ďĒ-ėĚ-ġİıŁ-ńŇňŌ-œŔŕŘ-šŤťŪ-űŹ-žΓΔΘΛΞΠΣΦΨΩα-ξπρσ-ω–—‘’“”…§≤≥≠∈∉⊆∪∩∅∞→↔⇒∀∃∧∨−]"
)
_ASCII = {'"': "''", "|": r"\textbar{}", "`": r"\`{}", "@": r"\char64{}"}


def escape(text: str) -> str:
    return "".join(map(_character, text))


def _character(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    if " " <= character <= "~" or _TYPESET.fullmatch(character):
        return str(unicode_to_latex(character, replacement_latex_protection="braces-after-macro"))
    return " " if character.isspace() else f"(U+{ord(character):04X})"


def _code(text: str) -> str:
    """Lean names are long, so a line may break after a dot, a hyphen or an underscore."""
    pieces = re.split(r"(?<=[._-])(?=\D{3})", text)
    return r"\texttt{" + r"\allowbreak{}".join(map(escape, pieces)) + "}"


def _math(formula: str) -> str:
    return "".join(character if character.isascii() else _character(character) for character in formula)


STYLE = Style(escape, lambda math: f"${_math(math)}$", lambda math: f"\n\\[ {_math(math)} \\]\n", _code)


def to_latex(citations: Sequence[Citation], origin: Origin) -> str:
    """Environments that the paper lacks are declared; those that it has are used as they are."""
    environments = dict.fromkeys(map(_environment, citations))
    declarations = [
        rf"\ifdefined\{name}\else\newtheorem{{{name}}}{{{name.title()}}}\fi" for name in environments
    ]
    opening = "\n".join([f"% The preamble needs {PACKAGES}", *declarations])
    return "\n\n".join([opening, *(_theorem(citation, origin) for citation in citations)]) + "\n"


def with_bibtex(latex: str, bibtex: str) -> str:
    """A text that can be both input to LaTeX and read by BibTeX, since each skips the other's part."""
    return f"{latex}\n\\iffalse % For your .bib file:\n{bibtex}\\fi\n"


def document(latex: str, bibtex: str) -> str:
    return (
        f"\\begin{{filecontents*}}[overwrite]{{\\jobname-innovation.bib}}\n{bibtex}\\end{{filecontents*}}\n"
        f"\\documentclass{{article}}\n{PACKAGES}\n\\begin{{document}}\n\n{latex}\n"
        "\\bibliographystyle{plain}\n\\bibliography{\\jobname-innovation}\n\\end{document}\n"
    )


def _environment(citation: Citation) -> str:
    kind = citation.kind.lower()
    return kind if kind in _ENVIRONMENTS else _OTHER_KINDS.get(kind, "theorem")


def _theorem(citation: Citation, origin: Origin) -> str:
    environment = _environment(citation)
    setting = rf"the setting of Definition~\ref{{{LABEL}{citation.setting}}}"
    statement = setting.join(map(STYLE.prose, citation.statement.split(SETTING)))
    body = "\n".join([re.sub(" *\n *", "\n", statement.strip()), *map(_table, citation.tables)])
    title = escape(citation.own_title) or STYLE.prose(citation.title)
    note = [written(citation.credit, STYLE.prose, _reference)]
    if citation.departures:
        note += ["Departures from the source:", *map(STYLE.prose, citation.departures)]
    if citation.lean:
        note += [
            rf"Checked in Lean as {_code(citation.lean)}~\cite{{{library_key(origin)}}}, {describe(origin)}"
        ]
    note += [rf"({citation.what} \texttt{{{escape(citation.name)}}}, key \texttt{{{citation.key(body)}}})."]
    lines = [
        citation.lean and f"% In Lean: {citation.lean.encode('ascii', 'backslashreplace').decode()}",
        rf"\begin{{{environment}}}[{{{title}}}]\label{{{LABEL}{citation.label}}}",
        citation.anchor and rf"\label{{{_LEMMA_LABEL}{citation.anchor}}}",
        body,
        rf"\end{{{environment}}}",
        r"{\footnotesize\raggedright\noindent",
        *note,
        r"\par}",
        *(_proof(citation) if citation.proof else ()),
    ]
    return "\n".join(filter(None, lines))


def _proof(citation: Citation) -> list[str]:
    opening, *steps = citation.written_proof(
        lambda prose: written(prose, STYLE.prose, _reference),
        lambda anchor, _: rf"Proposition~\ref{{{_LEMMA_LABEL}{anchor}}}",
    )
    return [
        rf"\begin{{proof}}[{citation.proof_title}]\raggedright\leavevmode",
        re.sub(" *\n *", "\n", opening.strip()),
        r"\begin{enumerate}",
        *(rf"\item {step}" for step in steps),
        r"\qedhere\end{enumerate}\end{proof}",
    ]


def _reference(paper: Paper, place: str) -> str:
    return rf"~\cite[{escape(place)}]{{{paper.key}}}" if place else rf"~\cite{{{paper.key}}}"


def _table(table: Sequence[Sequence[str]]) -> str:
    heading, *rows = (" & ".join(map(STYLE.prose, row)) + r" \\ \relax" for row in table)
    lines = [heading.replace(r"\relax", r"\hline"), *rows[:-1], rows[-1].replace(r"\relax", r"\hline")]
    columns = "l" + "c" * (len(table[0]) - 1)
    return "\n".join(
        [
            r"\begin{center}\upshape\small\renewcommand{\arraystretch}{1.3}",
            rf"\begin{{tabular}}{{{columns}}} \hline",
            *lines,
            r"\end{tabular}",
            r"\end{center}",
        ]
    )
