"""What rests on what: results on the definitions that they speak of, and on the theorems in their proofs."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import pygraphviz

from pybridge.catalogue import Result
from pybridge.lean.export import Export, reachable
from pybridge.site.glossary import MODELS, Glossary, Term

#: In pixels. The reader's fonts are unknown, but every monospace one is about this wide.
_LETTER, _PADDING, _HEIGHT = 6.7, 14, 22
_POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Node:
    name: str
    """A declaration; for a term, its first."""
    kind: Literal["result", "definition", "lemma"]
    label: str
    title: str

    @property
    def width(self) -> float:
        return round(_PADDING + _LETTER * len(self.label))


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    nodes: Sequence[tuple[Node, float, float]]
    """Each with its centre."""
    edges: Sequence[tuple[Node, str]]
    """Each with the node that it leaves, and its SVG path."""
    under: Mapping[Node, Sequence[Node]]
    """The same graph as a list: what each node rests on."""


class Dependencies:
    def __init__(self, exported: Export, glossary: Glossary) -> None:
        self.exported, self.glossary = exported, glossary
        self.results = {result.lean: result for result in exported.catalogue.results}
        theorems = self.results.keys() | filter(self._is_worth_a_node, exported.declarations)
        self.parents = {
            name: _nearest(name, theorems, lambda n: exported.declarations[n].uses) for name in theorems
        }
        # The proof in words may name a result where the one in Lean uses the lemma behind it.
        for name, result in self.results.items():
            named = map(exported.catalogue.get, re.findall("`(.+?)`", result.sketch))
            self.parents[name] += [other.lean for other in named if other]

    def ancestors(self, result: Result) -> list[str]:
        return reachable([result.lean], self.parents.__getitem__)

    def around(self, result: Result, lemmas: bool) -> Drawing:
        """The result on top, and under it what it rests on."""
        names = self.ancestors(result)
        if lemmas:
            return self._drawing(names, [], "BT")
        return self._drawing([name for name in names if name in self.results], [result.lean], "BT")

    def of(self, results: Sequence[Result], lemmas: bool) -> Drawing:
        """With lemmas, those at which the proofs of several of the results meet."""
        names = [result.lean for result in results]
        if not lemmas:
            under = (self.glossary.explaining(self.exported.definitions_under(name)) for name in names)
            uses = Counter(term for terms in under for term in terms)
            return self._drawing(names, names, "LR", {term for term in uses if uses[term] > 0.7 * len(names)})
        users = Counter(lemma for name in names for lemma in self.parents[name] if lemma not in self.results)
        return self._drawing([*names, *(lemma for lemma, count in users.items() if count > 1)], [], "LR")

    def _drawing(
        self, theorems: Sequence[str], stated: Sequence[str], direction: str, common: Collection[Term] = ()
    ) -> Drawing:
        nodes = {name: self._node(name) for name in theorems}
        edges = [
            (nodes[used], node)
            for name, node in nodes.items()
            for used in _nearest(name, nodes, self.parents.__getitem__)
        ]
        joined = {node for edge in edges for node in edge}
        for name in stated:
            terms = self._terms_in(name)
            rare = [term for term in terms if term not in common]
            edges += [
                (_term_node(term), nodes[name]) for term in (rare if rare or nodes[name] in joined else terms)
            ]
        shown = [node for edge in edges for node in edge] or list(nodes.values())
        return _laid_out(list(dict.fromkeys(shown)), edges, direction)

    def _terms_in(self, name: str) -> list[Term]:
        """Those that the statement names, less those that another of them is built on."""
        mentions = self.exported.meanings[name].mentions
        terms = [
            term for term in self.glossary.explaining(mentions) if term.group in (*MODELS, "probability")
        ]
        under = {
            term: self.exported.definitions_under(*(n for n in term.lean if n in mentions)) for term in terms
        }
        implied = {
            other for term in terms for other in self.glossary.explaining(under[term]) if other != term
        }
        return [term for term in terms if term not in implied]

    def _node(self, name: str) -> Node:
        if result := self.results.get(name):
            return Node(name, "result", result.id, result.title)
        return Node(name, "lemma", name.removeprefix("Innovation."), self.exported.declarations[name].doc)

    def _is_worth_a_node(self, name: str) -> bool:
        """A theorem with a docstring is, above the general mathematics."""
        theorem = self.exported.declarations[name]
        written = theorem.is_theorem and theorem.lines and name.startswith("Innovation.")
        return bool(written and theorem.doc and ".Math." not in theorem.module)


def _term_node(term: Term) -> Node:
    return Node(term.lean[0], "definition", term.title.split(",")[0], term.title)


def _nearest(name: str, among: Collection[str], uses: Callable[[str], Iterable[str]]) -> list[str]:
    """The members of `among` that `name` reaches without passing through another."""
    found = reachable([name], lambda other: () if other != name and other in among else uses(other))
    return [other for other in found[1:] if other in among]


def _laid_out(nodes: Sequence[Node], edges: Sequence[tuple[Node, Node]], direction: str) -> Drawing:
    """Graphviz gets no text, so it needs no font. A line that a longer path implies is left out."""
    graph = pygraphviz.AGraph(
        directed=True, rankdir=direction, nodesep=0.12, ranksep=0.9 if direction == "LR" else 0.4
    )
    graph.node_attr.update(shape="box", height=_HEIGHT / _POINTS_PER_INCH, fixedsize=True)
    graph.edge_attr.update(arrowhead="none")
    by_name = {node.name: node for node in nodes}
    for node in nodes:
        graph.add_node(node.name, width=node.width / _POINTS_PER_INCH)
    graph.add_edges_from((used.name, user.name) for used, user in edges)
    graph = graph.tred(copy=True)
    for placed_node in graph.nodes():
        placed_node.attr["label"] = ""
    graph.layout("dot")
    _, _, width, height = map(float, graph.graph_attr["bb"].split(","))

    def point(text: str) -> tuple[float, float]:
        x, y = map(float, text.split(","))
        return round(x, 1), round(height - y, 1)

    def path(spline: str) -> str:
        first, *rest = ("{},{}".format(*point(text)) for text in spline.replace("\\\n", "").split())
        return f"M{first}C{' '.join(rest)}"

    placed = [(node, *point(graph.get_node(node.name).attr["pos"])) for node in nodes]
    lines = [(by_name[edge[0]], path(edge.attr["pos"])) for edge in graph.edges()]
    under = {user: [used for used, other in edges if other == user] for _, user in edges}
    return Drawing(width, height, placed, lines, under)
