"""The content of each file of the site. Pages lie one folder deep, or at the top."""

import functools
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from pybridge.catalogue import Result
from pybridge.catalogue.papers import LIBRARY_TITLE, PAPERS, Paper, credit, written
from pybridge.cite import Cited
from pybridge.cite.citation import of_result
from pybridge.cite.release import describe
from pybridge.lean.export import Declaration, Export
from pybridge.lean.sources import file_of
from pybridge.lean.toolchain import LEAN_VERSION
from pybridge.origin import Origin
from pybridge.site import code, forms, search
from pybridge.site.dropped import dropped_hypotheses
from pybridge.site.glossary import GROUPS, MODELS, Glossary, Term, data, model_of
from pybridge.site.graph import Dependencies
from pybridge.site.prose import PageTerms, PageText
from pybridge.site.worked import WorkedPaper


class Pages:
    def __init__(
        self,
        exported: Export,
        sources: dict[str, list[Markup]],
        origin: Origin,
        worked: Sequence[WorkedPaper],
    ) -> None:
        self.exported, self.sources, self.origin, self.worked = exported, sources, origin, worked
        self.results = exported.catalogue.results
        self.forms = forms.Forms(self.results)
        self.glossary = Glossary(exported)
        self.vocabulary = functools.cache(self._vocabulary)
        self.dropped = dropped_hypotheses(self.results)
        self.dependencies = Dependencies(exported, self.glossary)
        self.templates = jinja2.Environment(
            loader=jinja2.PackageLoader("pybridge.site"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters.update(
            prose=self._prose,
            credit=self._credit,
            short=_short,
            file=file_of,
            label=forms.label,
            beside=forms.beside,
            authors=_authors,
        )
        self.templates.globals.update(
            site=self,
            forms=self.forms,
            declarations=exported.declarations,
            papers=PAPERS,
            groups=GROUPS,
            top_pages=search.PAGES,
            front=data("front.toml"),
            library_title=LIBRARY_TITLE,
            release=describe(origin),
            lean_version=LEAN_VERSION,
        )

    def all(self) -> Iterator[tuple[str, str | bytes]]:
        for name in ("index", *search.PAGES):
            yield self._page(f"{name}.html", name)
        for result in self.results:
            yield self._page(f"result/{result.id}.html", "result", result=result)
        for paper in self.worked:
            yield self._page(f"worked/{paper.name}.html", "worked", paper=paper)
        for term in self.glossary.terms.values():
            yield self._page(term.file, "definition", term=term)
        for module, lines in self.sources.items():
            yield self._page(f"source/{module}.html", "source", module=module, lines=lines)
        for file in (resources.files("pybridge.site") / "static").iterdir():
            yield file.name, file.read_bytes()
        yield "search-index.js", search.index_script(self.results, self.glossary.terms.values())

    def address(self, name: str) -> str | None:
        """Where a result's id, or a name in Lean, is explained; from the top of the site."""
        if result := self.forms.by_id.get(name) or self.dependencies.results.get(name):
            return quote(f"result/{result.id}.html")
        if term := self.glossary.of_lean.get(name):
            return term.file
        return self.source_address(name) if name in self.exported.declarations else None

    def source_address(self, name: str) -> str:
        declaration = self.exported.declarations[name]
        line = f"#L{declaration.lines[0]}" if declaration.lines else ""
        return quote(f"source/{declaration.module}.html") + line

    def source(self, declaration: Declaration) -> Markup:
        first, last = declaration.lines or (1, 0)
        return Markup("\n").join(self.sources[declaration.module][first - 1 : last])

    def statement(self, name: str) -> Markup:
        """As Lean prints it, for a page one folder deep."""
        (first, _), *rest = self.exported.meanings[name].pieces
        return code.linked(
            [(_short(first), ""), *rest], lambda used: (to := self.address(used)) and f"../{to}"
        )

    def terms_on(self, result: Result) -> list[Term]:
        """Those that its statement and the sketches of its proof use."""
        texts = [
            (result, result.statement),
            *((each, each.sketch) for each in (result, *self.behind(result))),
        ]
        used: dict[Term, None] = {}
        for about, text in texts:
            writer = PageText(self.vocabulary(about), "", self.address)
            writer.html(text)
            used |= writer.used
        # A sketch may take a case of a result behind it, as in "r = 1".
        behind = (each.lean for each in self.behind(result))
        letters = (term for term in self.terms_under(*behind) if term.symbols and term.group in MODELS)
        return list(used | dict.fromkeys(letters))

    def terms_under(self, *names: str) -> list[Term]:
        return self.glossary.explaining(self.exported.definitions_under(*names))

    def example(self, instance: str) -> str:
        """An instance in words. In a namespace `...Example`, the shared prior and model come first."""
        namespace, declarations = instance.rpartition(".")[0], self.exported.declarations
        mentions = self.exported.meanings[instance].mentions if namespace.endswith("Example") else ()
        shared = [declarations[name] for name in mentions if name.startswith(f"{namespace}.")]
        shared.sort(key=lambda each: (each.module, each.lines))
        return " ".join(each.doc for each in [*shared, declarations[instance]])

    def behind(self, result: Result) -> list[Result]:
        """The results that its proof rests on, nearest first."""
        results = self.dependencies.results
        return [results[name] for name in self.dependencies.ancestors(result)[1:] if name in results]

    def shared(self, field: str, source: str) -> dict[str, list[Result]]:
        """Each departure, or each note, of a paper's printed results, with the results that have it."""
        found: dict[str, list[Result]] = {}
        for result in self.forms.of_paper(source, "printed", "known"):
            for text in getattr(result, field):
                found.setdefault(text, []).append(result)
        return found

    def cited(self, result: Result) -> Cited:
        return Cited((of_result(result),), self.origin)

    @jinja2.pass_context
    def _prose(
        self, context: jinja2.runtime.Context, text: str, about: Result | Term | None = None
    ) -> Markup:
        """What the text is `about` settles the meaning of its letters. With nothing, they are not linked."""
        own = about if isinstance(about, Term) else None
        return PageText(self.vocabulary(about), context["top"], self.address, own).html(text)

    def _vocabulary(self, about: Result | Term | None) -> PageTerms:
        """A result's letter leads only to a term that its Lean statement rests on, or to mere notation."""
        if not isinstance(about, Result):
            terms = self.glossary.seen_from(about.group) if about else []
            return PageTerms(terms, terms)
        terms = self.glossary.seen_from(model_of(about))
        under = self.terms_under(about.lean)
        return PageTerms(terms, [term for term in terms if term in under or not term.lean])

    @jinja2.pass_context
    def _credit(self, context: jinja2.runtime.Context, result: Result) -> Markup:
        return Markup(written(credit(result), lambda text: self._prose(context, text), _reference))

    def _page(self, file: str, template: str, **values: Any) -> tuple[str, str]:
        top = "../" * file.count("/")
        return file, self.templates.get_template(f"{template}.html").render(top=top, page=template, **values)


def _authors(result: Result) -> str:
    """The first sentence of its credit, without the references."""
    return written(credit(result), str, lambda _paper, _place: "").partition(". ")[0].removesuffix(".") + "."


def _reference(paper: Paper, place: str) -> str:
    return Markup(' (<a href="{}" title="{}">{}</a>)').format(paper.url, paper.title, paper.at(place))


def _short(name: str) -> str:
    return name.removeprefix("Innovation.")
