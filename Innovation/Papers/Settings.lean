import Innovation.Catalogue.Attribute

/-!
# What several entries of the catalogue share

Each definition is the beginning of an entry: `@[catalogued regular { statement := r"Then ..." }]` continues its
statement, and keeps its other fields.
-/

namespace Innovation.Catalogue

private def model := r"Let $g=\mathcal{A}(X)$ for a language model $\mathcal{A}$ and a corpus $X$ of positive
  probability. "

/-! ## Das and Srivastava -/

/-- A result as the paper prints it. -/
def asPrinted : Entry := { source := .dasSrivastava, standing := .printed }

/-- The paper's standing assumptions. -/
def regular : Entry := { asPrinted with
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts. " ++ model
  notes := [r"The paper draws the corpus from the world, so it has positive probability. Lean has to say so:
      see `remark-possible-corpus`.",
    r"The paper asks for regularity at every corpus, which we read as every possible corpus of every size. The
      sharper form needs it at $X$ only."]
  under := "Regular Facts at every corpus"
  assumes := ["sparse", "regular-facts"] }

/-- The assumptions of its Appendix A. -/
def rRegular : Entry := { regular with
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with $r$-Regular Facts, where $r \ge 1$. " ++ model
  notes := regular.notes ++ [r"The range $r \ge 1$ follows from $r$-Regular Facts: see `remark-range-of-r`."]
  under := r"$r$-Regular Facts at every corpus"
  assumes := ["sparse", "r-regular-facts"] }

/-- An extension that its Appendix A.3 announces. -/
def announced : Entry := { rRegular with
  kind := "Corollary"
  departures := [r"The paper says that this extension holds and prints no formula. These are the constants that
    its argument gives."] }

/-- A sharper form, which needs Regular Facts at the corpus in hand only. -/
def regularAt : Entry where
  source := .dasSrivastava
  standing := .sharper
  statement := model ++ r"Let $D_{\mathrm{world}}$ be $K$-sparse with Regular Facts at $X$, and put $k = K - |O|$."
  under := r"Regular Facts at $X$"
  assumes := ["sparse", "regular-facts"]

/-- The same under `r`-Regular Facts. -/
def rRegularAt : Entry := { regularAt with
  statement := model ++ r"Let $D_{\mathrm{world}}$ be $K$-sparse with $r$-Regular Facts at $X$, where $r \ge 1$, and
    put $k = K - |O|$."
  under := r"$r$-Regular Facts at $X$"
  assumes := ["sparse", "r-regular-facts"] }

/-- A bound under a symmetric prior. -/
def symmetric : Entry where
  source := .dasSrivastava
  statement := model ++ r"Let $D_{\mathrm{world}}$ be $K$-sparse and symmetric: invariant under all permutations of
    $\Omega$. Put $k = K - |O|$, and let $|U| \ge 2k$."
  under := r"a symmetric prior, and $|U| \ge 2k$"

/-! ## Kalai, Nachum, Vempala and Zhang -/

/-- A result of the main text, which the supplement uses or proves. -/
def mainText : Entry where
  source := .kalaiEtAl
  standing := .printed
  departures := [r"We have not seen the journal's main text. The statement is that of the authors' preprint, arXiv
    2509.04664, and its number in the journal is the one that the supplement uses."]

/-- The model of arbitrary facts. -/
def arbitraryFacts : Entry where
  source := .kalaiEtAl
  statement := r"Prompts $c$ are drawn from $\mu$. Each has a set $R_c$ of possible answers, none of them $\bot$, and
    a right answer $a_c$, independent and uniform on $R_c$. An example with the prompt $c$ has the response $a_c$ with
    probability $\alpha_c$, and otherwise $\bot$; both are valid, and $E_c = R_c \setminus \{a_c\}$. Draw $N \ge 1$
    independent examples, and let $\mathrm{sr}$ be the number of prompts answered exactly once, divided by $N$."

/-- A printed result on arbitrary facts. -/
def printedFacts : Entry := { arbitraryFacts with
  standing := .printed
  notes := [r"Lean spells out $\bot \notin R_c$ and $N \ge 1$, without which the authors' terms are undefined."] }

/-- A half of Theorem 3. -/
def theorem3 : Entry := { printedFacts with
  printedAs := "Theorem 3", preprintAs := "Theorem 2", departures := mainText.departures }

end Innovation.Catalogue
