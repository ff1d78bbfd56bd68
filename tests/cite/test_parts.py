"""An edited citation is found wherever TeX would find it, and what cannot be read fails the check."""

import shutil

import pytest

from pybridge.cite import check_paper, cite


@pytest.fixture
def check(tmp_path):
    edited = cite("4.2").latex.replace("K+1", "2")
    (tmp_path / "parts/deep").mkdir(parents=True)
    (tmp_path / "parts/a.tex").write_text(edited, "utf-8")
    (tmp_path / "parts/utf16.tex").write_text(edited, "utf-16")
    (tmp_path / "parts/deep/b.tex").write_text(r"\input{c}")
    (tmp_path / "parts/deep/c.tex").write_text(r"\subimport{../}{a}")

    def run(text):
        (tmp_path / "paper.tex").write_text(cite("3.2").latex + text + "\n", "utf-8")
        return [(finding.status, finding.ok) for finding in check_paper(tmp_path / "paper.tex")[1:]]

    return run


@pytest.mark.parametrize(
    "command",
    [
        r"\input{parts/a}",
        r"\input parts/a ",
        "\\input%\n  {parts/a}",
        r'\input{"parts/a"}',
        r"\include{parts/a.tex}",
        r"\InputIfFileExists{parts/a.tex}{}{}",
        r"\IfFileExists{parts/a.tex}{\input{parts/a}}{}",
        r"\subfile{parts/a}",
        r"\subfileinclude{parts/a}",
        r"\includestandalone[width=1cm]{parts/a}",
        *(rf"\{name}{{parts/}}{{a}}" for name in ["import", "subimport*", "inputfrom", "includefrom"]),
        r"\subincludefrom{parts}{a}",
        r"\import{parts/deep/}{b}",
        r"\def\input@path{{x/}{parts/}}\input{a}",
        r"\url{https://example.org/a%20b} 5\% \verb|%| \input{parts/a}",
    ],
)
def test_an_edited_citation_is_found_behind(check, command):
    assert check(command) == [("edited", False)]


@pytest.mark.parametrize(
    "command",
    [
        r"\input{absent}",
        r"\includefrom{parts/}{absent}",
        r"\input{parts/utf16}",
        r"\input{\folder/a}",
        r"\input\name",
        r"\newcommand{\chapterfile}[1]{\InputIfFileExists{parts/#1}{}{}}",
        r"\import{\folder/}{a}",
    ],
)
def test_what_cannot_be_read_fails(check, command):
    assert check(command) == [("unread", False)]


@pytest.mark.parametrize(
    "text",
    [
        r"% \input{absent}",
        r"\verb|\input{absent}| \begin{verbatim}\input{absent}\end{verbatim}",
        r"\includegraphics{absent} \inputencoding{utf8} \includeonly{absent} one\\input two",
        r"\InputIfFileExists{absent}{}{} \IfFileExists{other.tex}{\input{other}}{}",
    ],
)
def test_what_tex_does_not_read_is_no_part(check, text):
    assert check(text) == []


def test_tex_is_asked_for_what_is_not_beside_the_paper(check, tmp_path, monkeypatch):
    if not shutil.which("kpsewhich"):
        pytest.skip("needs kpsewhich")
    monkeypatch.setenv("TEXINPUTS", f"{tmp_path}/parts:")
    assert check(r"\input{glyphtounicode}\input{a}") == [("edited", False)]


def test_quarto_includes_are_read(tmp_path):
    (tmp_path / "_a.qmd").write_text(cite("4.2").markdown.replace("K+1", "2"), "utf-8")
    (tmp_path / "paper.qmd").write_text("{{< include _a.qmd >}}\n{{< include _absent.qmd >}}")
    assert [finding.status for finding in check_paper(tmp_path / "paper.qmd")] == ["edited", "unread"]
