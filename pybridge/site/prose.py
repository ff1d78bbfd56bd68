"""The catalogue's prose as HTML, in which each symbol, term and id is a link."""

import html
import re
from collections.abc import Callable, Sequence

from markupsafe import Markup

from pybridge.catalogue.prose import Style
from pybridge.site.formulas import Tokens, tokens_of, typeset
from pybridge.site.glossary import Term


class PageTerms:
    """The symbols and phrases of some terms. Of two that share one, the first has it.

    A single letter has many uses, so it stands only for a term that the text is known to have `meant`.
    """

    def __init__(self, terms: Sequence[Term], meant: Sequence[Term]) -> None:
        symbols = ((tokens_of(symbol), term) for term in reversed(terms) for symbol in term.symbols)
        self.symbols = {tokens: term for tokens, term in symbols if term in meant or len(tokens) > 1}
        self.longest = max(map(len, self.symbols), default=0)
        self.phrases = {phrase.lower(): term for term in reversed(terms) for phrase in term.phrases}
        longest_first = sorted(map(re.escape, self.phrases), key=len, reverse=True)
        self.pattern = re.compile(rf"(?<!\w)({'|'.join(longest_first) or '(?!)'})s?\b", re.IGNORECASE)


class PageText:
    """Writes one text. `used` collects the terms that it links to, and `own` is not linked."""

    def __init__(
        self,
        vocabulary: PageTerms,
        top: str,
        address_of: Callable[[str], str | None],
        own: Term | None = None,
    ) -> None:
        self.vocabulary, self.top, self.address_of, self.own = vocabulary, top, address_of, own
        self.used: dict[Term, None] = {}
        self._named: set[Term] = set()

    def html(self, text: str) -> Markup:
        style = Style(
            self._words, lambda x: self._formula(x, False), lambda x: self._formula(x, True), self._code
        )
        # A browser would break the line between a formula and its punctuation.
        return Markup(re.sub(r"(?<=</math>)((?:</span>)+)([.,;:)]+|-\w+)", r"\2\1", style.prose(text)))

    def _link(self, term: Term) -> dict[str, str]:
        self.used[term] = None
        return {"class": "term", "href": self.top + term.file, "title": term.title}

    def _formula(self, latex: str, display: bool) -> str:
        kind = "display" if display else "inline"
        return f'<span class="{kind}">{typeset(latex, display, self._symbol)}</span>'

    def _symbol(self, tokens: Tokens) -> tuple[int, dict[str, str]] | None:
        for length in range(min(self.vocabulary.longest, len(tokens)), 0, -1):
            if term := self.vocabulary.symbols.get(tokens[:length]):
                # The keyboard stops at each term of a text once.
                stop = {"role": "link", "tabindex": "-1" if term in self.used else "0"}
                return length, {} if term == self.own else self._link(term) | stop
        return None

    def _words(self, text: str) -> str:
        return self.vocabulary.pattern.sub(self._phrase, html.escape(" ".join(f"|{text}|".split())[1:-1]))

    def _phrase(self, found: re.Match[str]) -> str:
        term = self.vocabulary.phrases[found[1].lower()]
        if term == self.own or term in self._named:
            return found[0]
        self._named.add(term)
        return Markup('<a class="{class}" href="{href}" title="{title}">{0}</a>').format(
            found[0], **self._link(term)
        )

    def _code(self, name: str) -> str:
        code = Markup("<code>{}</code>").format(name)
        address = self.address_of(name)
        return str(Markup('<a href="{}">{}</a>').format(self.top + address, code) if address else code)
