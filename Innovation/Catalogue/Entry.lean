/-!
# What the catalogue says about a result

The commands `list`, `show`, `cite` and `site` know a result through its `Entry` and its Lean
statement, and through nothing else.

## Main definitions

* `Source`: the paper in which we read a result, or in whose setting it stands.
* `Standing`: how the result relates to that paper.
* `Entry`: the fields of the `@[catalogued]` attribute.
-/

namespace Innovation.Catalogue

/-- The paper in which we read a result, or in whose setting it stands. `Entry.dueTo` says if others proved it. -/
inductive Source where
  /-- Das and Srivastava, "Innovation: An Almost Characterization of Hallucination". -/
  | dasSrivastava
  /-- Kalai and Vempala, "Calibrated Language Models Must Hallucinate". -/
  | kalaiVempala
  /-- Kalai, Nachum, Vempala and Zhang, on prompts and abstention. -/
  | kalaiEtAl
  /-- No paper: the result is this library's. -/
  | library

/-- How a result relates to its source. -/
inductive Standing where
  /-- As the source prints it, with at most the side conditions listed as departures. -/
  | printed
  /-- The source's result in substance, or with no source a classical one, in a form that is derived here. -/
  | known
  /-- A case of another catalogued result, which `followsFrom` names. It has no argument of its own. -/
  | corollary
  /-- Stronger than a printed result. -/
  | sharper
  /-- A family on which a bound is attained. -/
  | tightness
  /-- The authors' own sentence is wrong, under their own conventions, in the newest version that we have read. -/
  | erratum
  /-- An example that shows how a printed statement is to be read. It says nothing against the authors. -/
  | remark
  /-- Any other result of this library. -/
  | new

/-- A catalogued result. Prose is plain text with `$LaTeX$` for mathematics and backticks for code. -/
structure Entry where
  /-- What users type, as in `innovation show 4.2`. -/
  id : String := ""
  /-- "Theorem", "Lemma", "Corollary" and so on. -/
  kind : String := "Theorem"
  /-- A few words. -/
  title : String := ""
  /-- The paper in which we read it, or in whose setting it stands. -/
  source : Source := .library
  /-- Where the source has it, as in "Theorem 5". A numbered id such as `4.2` needs none. -/
  printedAs : String := ""
  /-- Where the source's preprint has it, if that numbers its results otherwise. -/
  preprintAs : String := ""
  /-- Who proved it, if not the source's authors. Each is a BibTeX key of `pybridge/catalogue/papers.py`, perhaps with
  a place, as in "mcallester2003concentration, Theorem 16". -/
  dueTo : List String := []
  /-- Sentences on what else it owes to others, which every citation repeats. `[@KEY]` or `[@KEY, PLACE]` stands for
  the names of a work's authors and a reference to it. -/
  background : String := ""
  /-- How it relates to the source. -/
  standing : Standing := .new
  /-- What it means, in a sentence or two for a reader who skips the formulas. -/
  meaning : String := ""
  /-- The statement with its hypotheses, fit to paste into a paper: it points to no other entry. -/
  statement : String := ""
  /-- The idea of the proof. -/
  sketch : String := ""
  /-- Each difference from the printed statement, with its reason. -/
  departures : List String := []
  /-- What helps to compare it with the source, and is no difference. -/
  notes : List String := []
  /-- Its hypotheses in a few words, to tell it from the other forms of the same bound. -/
  under : String := ""
  /-- The hypotheses that `search --drop` can remove, such as "regular-facts". -/
  assumes : List String := []
  /-- The conclusion in the claim language, where that can express it. -/
  claim : String := ""
  /-- The sets that the claim declares, as by `--set`. -/
  sets : List String := []
  /-- Its functions, as by `--function`. -/
  functions : List String := []
  /-- Its numbers, as by `--param`. -/
  params : List String := []
  /-- Its second models, as by `--distribution`. -/
  distributions : List String := []
  /-- Those of its names that vary with the world, as by `--random`. -/
  random : List String := []
  /-- Its abbreviations, each as after `--let`. -/
  lets : List String := []
  /-- The ids of the results that this one strengthens. -/
  sharpens : List String := []
  /-- The ids of the results that this one shows to be tight. -/
  tightens : List String := []
  /-- The ids of the results of which this is the form under other hypotheses. -/
  varies : List String := []
  /-- For a corollary, the ids of the results of which it is a case. -/
  followsFrom : List String := []
  /-- For an erratum, the ids of the results near the sentence that it corrects. -/
  corrects : List String := []
  /-- The ids of other results that this one sheds light on. -/
  concerns : List String := []

end Innovation.Catalogue
