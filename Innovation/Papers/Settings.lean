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
  departures := [r"The corpus has positive probability, as it does when it is drawn from the world. Lean has to say so.",
    r"The paper asks for regularity at every corpus, which we read as every possible corpus of every size. The
      proof needs it at $X$ only."]
  notes := ["For why Lean asks that the corpus can occur, see `remark-possible-corpus`."]
  under := "Regular Facts at every corpus"
  assumes := ["sparse", "regular-facts"] }

/-- The assumptions of its Appendix A. -/
def rRegular : Entry := { regular with
  statement := r"Let $D_{\mathrm{world}}$ be $K$-sparse with $r$-Regular Facts, where $r \ge 1$. " ++ model
  notes := regular.notes ++ [r"The range $r \ge 1$ follows from $r$-Regular Facts: see
    `remark-range-of-r`."]
  under := r"$r$-Regular Facts at every corpus"
  assumes := ["sparse", "r-regular-facts"] }

/-- An extension that its Appendix A.3 announces. -/
def announced : Entry := { rRegular with
  kind := "Corollary"
  standing := .known
  background := "They say that this extension holds, and print no formula. These are the constants that their argument
    gives." }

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
def slip : Entry where
  kind := "Erratum"
  source := .dasSrivastava
  standing := .erratum
  background := "The sentence is in their text on arXiv, the newest version that we have read."

/-- An example that shows how the paper is to be read. -/
def reading : Entry := { kind := "Remark", source := .dasSrivastava, standing := .remark }

/-! ## Kalai, Nachum, Vempala and Zhang -/

/-- A result as the paper in Nature, or its supplement, prints it. -/
def mainText : Entry := { source := .kalaiEtAl, standing := .printed }

/-- The prompts, the data and the model of the reduction. -/
def promptsAndModel := r"Let each prompt $c \sim \mu$ have valid responses $V_c$ and a disjoint, nonempty set of errors
  $E_c$. Let the training data $p(\cdot \mid c)$ be a distribution on $V_c$, and the model $\hat{p}(\cdot \mid c)$ one
  on $V_c \cup E_c$. "

/-- The error rate. -/
def errorRate := r"Write $\mathrm{err}$ for the probability that the model generates an error. "

/-- The pairs that the model's classifier accepts. -/
def accepted := r"Let $A$ hold the pairs $(c, r)$ with $\hat{p}(r \mid c) > 1/\min_c |E_c|$. "

/-- The miscalibration on those pairs. -/
def gap := accepted ++ r"Put $\delta = |\hat{p}(A) - p(A)|$. "

/-- The Is-It-Valid error of that classifier. -/
def classifierError := r"Let $\mathrm{err}_{\mathrm{iiv}}$ be the error of the classifier that calls valid the pairs in
  $A$, when half of the responses come from $p$ and half are uniformly random errors. "

/-- The Is-It-Valid error at any threshold. -/
def thresholdError := r"The classifier $\hat{f}_t$ calls $r$ valid for $c$ when $\hat{p}(r \mid c) > t$. Its Is-It-Valid
  error $\mathrm{err}_{\mathrm{iiv}}(\hat{f}_t)$ is the probability that it is wrong, when half of the responses come
  from the training data and half are uniformly random errors. "

/-- The setting of the reduction, with its three quantities. -/
def prompted : Entry := { mainText with
  statement := promptsAndModel ++ errorRate ++ gap ++ classifierError
  notes := [r"The authors assume finitely many examples, errors to draw from, and a model that gives only valid
    responses and errors. Lean spells these out: see `remark-no-errors` and `remark-implausible`."] }

/-- The setting of multiple choice. -/
def multipleChoice : Entry := { mainText with
  statement := r"Suppose that each prompt $c$ has one valid response, which the training data gives, and errors $E_c$.
    Let $C = \min_c |E_c| + 1$ be the number of choices, and let the model $\hat{p}$ give only those responses. " ++
    errorRate ++ thresholdError
  notes := [r"As for the authors, a model gives only valid responses and errors: see `remark-implausible`."] }

/-- The setting of Lemma 1 of the supplement. -/
def abstentions : Entry where
  kind := "Lemma"
  source := .kalaiEtAl
  background := "It rests on the Good-Turing bound of [@mcallester2003concentration]."
  statement := r"Draw $N \ge 1$ independent examples $(c,r)$ from a distribution $p$ on finitely many prompts and
    responses, among which $\bot$ is to abstain. Let $\mathrm{MM}$ be the probability under $p$ that $r \ne \bot$ and no
    example answers $c$, and let $\mathrm{sr}$ be the number of prompts answered exactly once, divided by $N$. For any
    $\gamma \in (0,1]$,"

/-- The model of arbitrary facts. -/
def arbitraryFacts : Entry where
  source := .kalaiEtAl
  background := "Their theorem extends to prompts and abstentions the work of [@kalai2024calibrated], and rests on the
    Good-Turing bound of [@mcallester2003concentration]."
  statement := r"Prompts $c$ are drawn from $\mu$. Each has a set $R_c$ of possible answers, none of them the abstention
    $\bot$, and a right answer $a_c$, independent and uniform on $R_c$. An example $(c, r) \sim p$ has the response
    $a_c$ with probability $\alpha_c$, and otherwise $\bot$; both are valid, and the errors are $E_c = R_c \setminus
    \{a_c\}$. Draw $N \ge 1$ independent examples, and let $\mathrm{sr}$ be the number of prompts answered exactly once,
    divided by $N$. From them a learner makes a model $\hat{p}$. "

/-- A printed result on arbitrary facts. -/
def printedFacts : Entry := { arbitraryFacts with
  standing := .printed
  notes := [r"Lean spells out $\bot \notin R_c$ and $N \ge 1$, without which the authors' terms are undefined."] }

/-- A bound on the error rate in that model. -/
def factsError : Entry := { printedFacts with statement := printedFacts.statement ++ errorRate ++ gap }

/-- A half of Theorem 3. -/
def theorem3 : Entry := { factsError with printedAs := "Theorem 3", preprintAs := "Theorem 2" }

/-- A sharper form of such a half. -/
def sharperFacts : Entry := { factsError with standing := .sharper, notes := [] }

end Innovation.Catalogue
