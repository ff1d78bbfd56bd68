"use strict";

const box = document.getElementById("search");
const matches = document.getElementById("matches");

function item(content) {
  const element = document.createElement("li");
  element.append(content);
  return element;
}

function link(entry) {
  const href = document.body.dataset.top + entry.address;
  return Object.assign(document.createElement("a"), { href, textContent: entry.label });
}

// What a reader may type for a word of the site.
const SHORT_FORMS = {
  thm: "theorem", cor: "corollary", prop: "proposition", lem: "lemma", obs: "observation", def: "definition", eq: "equation",
  rag: "retrieval", llm: "model", llms: "model", benchmarks: "benchmark", idk: "abstain",
  α: "alpha", β: "beta", γ: "gamma", δ: "delta", η: "eta", μ: "mu", π: "pi", ω: "omega",
};

// The words of a text, whatever its case, accents, dashes and abbreviations. A dot counts only inside a number such as 4.2.
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.match(/(?:\d+|\b[a-z])\.\d+|\p{L}+|\d+|↑/gu) ?? [];
  return words.map((word) => (Object.hasOwn(SHORT_FORMS, word) ? SHORT_FORMS[word] : word));
}

function score(entry, query) {
  entry.words ??= { names: entry.names.map(wordsOf), label: wordsOf(entry.label), text: wordsOf(entry.text) };
  const { names, label, text } = entry.words;
  const exact = names.findIndex((name) => name.join() === query.join());
  if (exact >= 0) return 100 - exact;
  const typed = (word) => (other) => (/^\d+$/.test(word) ? other === word : other.startsWith(word));
  const within = (words) => query.every((word) => words.some(typed(word)));
  const found = [[...names.flat(), ...label, ...text], [...names.flat(), ...label], label].filter(within).length;
  // A term that is named so goes before the results and the papers that use it.
  return found > 1 && label[0] === "definition" ? found + 2 : found;
}

function showMatches() {
  const query = wordsOf(box.value);
  const scored = SEARCH_INDEX.map((entry) => ({ entry, score: score(entry, query) }));
  const found = scored.filter((each) => each.score).sort((a, b) => b.score - a.score);
  matches.replaceChildren(...(found.length ? found.map((each) => link(each.entry)) : ["Nothing matches."]).map(item));
  matches.hidden = !query.length;
}

box.addEventListener("input", showMatches);

// The list would cover whatever has the focus.
document.addEventListener("focusin", (event) => {
  if (!box.form.contains(event.target)) matches.hidden = true;
});

box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  showMatches();
  if (!matches.hidden) matches.querySelector("a")?.click();
});

box.form.addEventListener("keydown", (event) => {
  const stops = [box, ...matches.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
  } else if (event.key === "Escape" && !matches.hidden) {
    // A browser would also clear the box.
    event.preventDefault();
    box.focus();
    matches.hidden = true;
  }
});

document.addEventListener("click", (event) => {
  if (!box.form.contains(event.target)) matches.hidden = true;
});

// MathML has no links of its own in every browser, and no tooltips.
for (const symbol of document.querySelectorAll("mi[href]")) {
  const follow = () => location.assign(symbol.getAttribute("href"));
  const formula = symbol.closest("span");
  symbol.addEventListener("click", follow);
  symbol.addEventListener("keydown", (event) => event.key === "Enter" && follow());
  symbol.addEventListener("mouseenter", () => (formula.title = symbol.getAttribute("title")));
  symbol.addEventListener("mouseleave", () => formula.removeAttribute("title"));
}

let clearing;
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    const status = document.getElementById("copied");
    clearTimeout(clearing);
    try {
      await navigator.clipboard.writeText(source.textContent);
      status.textContent = `Copied the ${button.textContent.replace("Copy ", "")}.`;
      clearing = setTimeout(() => status.replaceChildren(), 2500);
    } catch {
      // Browsers withhold the clipboard from pages served over plain HTTP.
      document.getElementById("citation").open = true;
      getSelection().selectAllChildren(source);
      status.textContent = "Selected below: copy it with the keyboard.";
    }
  });
}

// A graph that is wider than the screen opens on the page's own result.
function centre(graph) {
  const current = graph.querySelector(".current")?.getBoundingClientRect();
  const frame = graph.getBoundingClientRect();
  if (current) graph.scrollLeft += current.left + current.width / 2 - (frame.left + frame.width / 2);
}

for (const graph of document.querySelectorAll(".graph")) {
  centre(graph);
  graph.closest("details")?.addEventListener("toggle", () => centre(graph));
}
