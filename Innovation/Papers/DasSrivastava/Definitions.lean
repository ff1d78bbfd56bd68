import Innovation.Framework.Calibration
import Innovation.Framework.Sparsity
import Innovation.Papers.Settings

/-!
# What the paper says of its definitions

Four remarks that Das and Srivastava make without proof.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω}

/-- `s`-sparsity is `K`-sparsity for `K = ⌊|Ω|/(1 + t)⌋`, where `t = e^s`, and gives `K/|U| ≤ 1/t`. -/
@[catalogued asPrinted {
  id := "s-sparsity", kind := "Proposition", title := "s-sparsity is K-sparsity"
  printedAs := "the remark after Assumption 2.3"
  background := r"The form with $s$ is that of [@kalai2024calibrated, Assumption 1]."
  meaning := "To bound the number of facts, and to ask that false statements outnumber facts by a given factor, come
    to the same."
  statement := r"Let $K = \lfloor |\Omega|/(1+e^s) \rfloor$. Then $D_{\mathrm{world}}$ is $K$-sparse if and only if
    $|F| \le e^{-s}|H|$ with probability 1. In that case $K/|U| \le e^{-s}$ for every corpus of positive
    probability."
  sketch := r"Put $|H| = |\Omega| - |F|$ and solve for $|F|$. For the last part, $|U| \ge |\Omega| - K \ge Ke^s$."
  departures := ["$K$ counts statements, so it is the integer part of the printed value.",
    "Lean has any $t > 0$ in place of $e^s$, so that the field needs no exponential."] }]
theorem s_sparsity {K : Nat} {t : R} (ht : 0 < t) (floor : K ≤ size Ω / (1 + t) ∧ size Ω / (1 + t) < K + 1) :
    (RatioSparse D t ↔ Sparse D K) ∧ (Sparse D K → ∀ X, Possible D X → (K : R) / card (U X) ≤ 1 / t) :=
  ⟨ratioSparse_iff ht floor.1 floor.2, fun sparse _ => sparse.ratio_le ht floor.1⟩

/-- Total variation is the largest difference in the mass of a set. -/
@[catalogued {
  id := "tv-max", kind := "Proposition", title := "The two definitions of total variation agree"
  standing := known, background := "The second form is the one in [@das2026innovation, Definition 2.7]."
  meaning := "Half the sum of the differences between two distributions is the most by which they differ on a set."
  statement := r"For distributions $g$ and $h$ on $\Omega$, $$\frac{1}{2}\sum_{y \in \Omega} |g(y) - h(y)| = \max_{S
    \subseteq \Omega} |g(S) - h(S)|.$$"
  sketch := r"The set where $g \ge h$ attains the maximum." }]
theorem TV_eq_max (g h : Distribution R Ω) :
    (∀ S, absOf (g.mass S - h.mass S) ≤ TV g h) ∧ ∃ S, absOf (g.mass S - h.mass S) = TV g h :=
  ⟨fun S => by have := mass_sub_le_TV g h S; have := TV_comm h g ▸ mass_sub_le_TV h g S; grind,
    (exists_mass_sub_eq_TV g h).imp fun _ _ => by have := TV_nonneg g h; grind⟩

/-- Miscalibration is 0 exactly for a calibrated model. -/
@[catalogued asPrinted {
  id := "mis-zero", kind := "Proposition", title := "Mis = 0 exactly when calibrated", printedAs := "Definition 2.7"
  dueTo := ["kalai2024calibrated"]
  meaning := "The measure of miscalibration is zero for the calibrated models, and for no others."
  statement := r"For distributions $g$ and $p$ on $\Omega$, $\mathrm{Mis}(g,p) = 0$ if and only if $g = p^{\Pi}$ for
    some partition $\Pi$."
  sketch := r"If $g = p^{\Pi}$, every level set of $g$ is a union of cells, so $p$ and $g$ give it the same mass." }]
theorem Mis_eq_zero_iff_calibrated (g p : Distribution R Ω) : Mis g p = 0 ↔ Calibrated g p :=
  Mis_eq_zero_iff g p

/-- The case `r = 1` of `r`-Regular Facts is Regular Facts. -/
@[catalogued asPrinted {
  id := "r-regular-one", kind := "Proposition", title := "1-Regular Facts is Regular Facts"
  printedAs := "the remark after Assumption A.1"
  background := "Both assumptions are those of [@kalai2024calibrated, Definition 3]."
  meaning := "If no unseen statement is likelier to be a fact than the average one, then all are equally likely."
  statement := r"$D_{\mathrm{world}}$ has $r$-Regular Facts with $r = 1$ if and only if it has Regular Facts."
  sketch := "Numbers that are all at most their mean are equal." }]
theorem rRegularFacts_one_iff : RRegularFacts D 1 ↔ RegularFacts D :=
  forall_congr' fun _ => forall_congr' fun possible => (regularFactsAt_iff possible).symm

end Innovation
