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
  departures := [r"The corpus has positive probability, as it does when it is drawn from the world. Lean has to say
      so: see `remark-possible-corpus`.",
    r"The paper asks for regularity at every corpus, which we read as every possible corpus of every size. The
      sharper form needs it at $X$ only."]
  under := "Regular Facts at every corpus"
  assumes := ["sparse", "regular-facts"] }

/-- The assumptions of its Appendix A. -/
def rRegular : Entry := { regular with
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with $r$-Regular Facts, where $r \ge 1$. " ++ model
  notes := [r"The range $r \ge 1$ follows from $r$-Regular Facts: see `remark-range-of-r`."]
  under := r"$r$-Regular Facts at every corpus"
  assumes := ["sparse", "r-regular-facts"] }

/-- An extension that its Appendix A.3 announces. -/
def announced : Entry := { rRegular with
  kind := "Corollary"
  departures := rRegular.departures ++ [r"The paper says that this extension holds and prints no formula. These are
    the constants that its argument gives."] }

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
  assumes := ["sparse", "symmetric"]

/-- A sentence of the paper that is wrong as it stands. -/
def slip : Entry := { kind := "Erratum", source := .dasSrivastava, standing := .erratum }

/-- An example that shows how the paper is to be read. -/
def reading : Entry := { kind := "Remark", source := .dasSrivastava, standing := .remark }

/-! ## Kalai, Nachum, Vempala and Zhang -/

/-- A result of the main text, which the supplement uses or proves. -/
def mainText : Entry where
  source := .kalaiEtAl
  standing := .printed
  departures := [r"We have not seen the journal's main text. The statement is that of the authors' preprint, arXiv
    2509.04664, and its number in the journal is the one that the supplement uses."]

/-- The setting of the reduction. -/
def prompted : Entry := { mainText with
  statement := r"Let each prompt $c \sim \mu$ have valid responses $V_c$ and a disjoint, nonempty set of errors $E_c$.
    Let the training data $p(\cdot \mid c)$ be a distribution on $V_c$, and the model $\hat{p}(\cdot \mid c)$ one on
    $V_c \cup E_c$."
  notes := [r"The preprint assumes finitely many examples, errors to draw from, and a model that gives only valid
    responses and errors. Lean spells these out: see `remark-no-errors` and `remark-implausible`."] }

/-- A sharper form in that setting. -/
def sharperPrompted : Entry := { source := .kalaiEtAl, standing := .sharper, statement := prompted.statement }

/-- The setting of multiple choice. -/
def multipleChoice : Entry := { mainText with
  departures := []
  statement := r"Suppose that each prompt $c$ has one valid response, which the training data gives, and errors $E_c$.
    Let $C = \min_c |E_c| + 1$ be the number of choices."
  notes := [r"As in the preprint, a model gives only valid responses and errors: see `remark-implausible`."] }

/-- The setting of Lemma 1. -/
def abstentions : Entry where
  kind := "Lemma"
  source := .kalaiEtAl
  statement := r"Draw $N \ge 1$ independent examples $(c,r)$ from a distribution $p$ on finitely many prompts and
    responses. Let $\mathrm{MM}$ be the probability under $p$ that $r \ne \bot$ and no example answers $c$, and let
    $\mathrm{sr}$ be the number of prompts answered exactly once, divided by $N$. For any $\gamma \in (0,1]$,"

/-- A statement that we know from the preprint alone. -/
def preprint : Entry := { mainText with
  departures := [r"The statement is that of the authors' preprint, arXiv 2509.04664. We have not seen the journal's
    main text."] }

/-- Such a statement in the setting of the reduction. -/
def preprintPrompted : Entry := { prompted with departures := preprint.departures }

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
