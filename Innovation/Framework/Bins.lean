import Innovation.Framework.Calibration
import Innovation.Math.Complete

/-!
# Kalai and Vempala's bins

Two ways to group statements to which a model gives nearly the same probability. Each is a `Partition`, so every bound
that holds for any partition holds for them.

## Main definitions

* `adaptiveBins g b`, of about equal mass, and the miscalibration `MisBinned b g p` on them (Definition 2).
* `logBins g ε`, of equal width on a logarithmic scale (Definition 7), and the error `GCE ε g p` (Definition 8).

## Main statements

* `binEdge_spec`: the supremum that defines an edge exists, and which statements lie below it.
-/

namespace Innovation

open Lean.Grind Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Y : Type} [FiniteType Y]

open Classical in
/-- The upper edge of the $i$th of $b$ bins: $t_i = \sup\{z \in [0,1] : \sum_{y : g(y) \le z} g(y) \le i/b\}$. -/
noncomputable def binEdge (g : Distribution R Y) (b i : Nat) : R :=
  if sup : ∃ t, IsSup (fun z : R => 0 ≤ z ∧ z ≤ 1 ∧ g.mass (g · ≤ z) ≤ i / b) t then sup.choose else 1

/-- The adaptive partition $\mathcal{V}_b(g)$, by which of $[0,t_1], (t_1,t_2], \ldots, (t_{b-1},t_b]$ holds $g(y)$.
Two statements share a bin when they lie below the same edges. -/
noncomputable def adaptiveBins (g : Distribution R Y) (b : Nat) : Partition Y :=
  .ofLabels fun y (i : Nat) => 1 ≤ i ∧ i ≤ b ∧ g y ≤ binEdge g b i

/-- The miscalibration on $b$ bins of about equal mass: $\mathrm{Mis}_b(g,p) = \|p^{\mathcal{V}_b(g)} -
g\|_{\mathrm{TV}}$. -/
noncomputable def MisBinned (b : Nat) (g p : Distribution R Y) : R := TV g (coarsen p (adaptiveBins g b))

open Classical in
/-- The partition $\mathcal{B}(g,\varepsilon)$, by which interval $((1-\varepsilon)^{i+1}, (1-\varepsilon)^i]$ holds
$g(y)$. The statements with $g(y) = 0$ are in none, and form a bin. At $\varepsilon = 0$ the bins are the level sets of
$g$, and at $\varepsilon = 1$ there is one. -/
noncomputable def logBins (g : Distribution R Y) (ε : R) : Partition Y :=
  if ε = 0 then levelSets g else if ε = 1 then .ofLabels fun _ => ()
  else .ofLabels fun y (i : Nat) => (1 - ε) ^ (i + 1) < g y ∧ g y ≤ (1 - ε) ^ i

/-- The generative calibration error: $\mathrm{GCE}_\varepsilon(g,p) = \frac{1}{2} \sum_{B \in
\mathcal{B}(g,\varepsilon)} |p(B) - g(B)|$. Lean sums over statements, each with an equal share of its bin's term. -/
noncomputable def GCE (ε : R) (g p : Distribution R Y) : R :=
  (∑ y, let B := (logBins g ε).cell y; absOf (p.mass B - g.mass B) / card B) / 2

variable (g : Distribution R Y)

private theorem exists_edge {c : R} (c₀ : 0 ≤ c) :
    ∃ t, IsSup (fun z : R => 0 ≤ z ∧ z ≤ 1 ∧ g.mass (g · ≤ z) ≤ c) t ∧ ∀ y, g y ≤ t ↔ g.mass (g · < g y) ≤ c := by
  -- A set weighs no more than all that lies below its heaviest member.
  have light {A : Y → Prop} (h : ∀ y, A y → g.mass (g · ≤ g y) ≤ c) : g.mass A ≤ c := by
    by_cases nonempty : ∃ y, A y
    · obtain ⟨y, mem, heaviest⟩ := exists_largest nonempty g
      exact Std.le_trans (g.mass_mono heaviest) (h y mem)
    · rwa [g.mass_eq_zero fun y mem => (nonempty ⟨y, mem⟩).elim]
  by_cases exceeds : ∃ y, ¬g.mass (g · ≤ g y) ≤ c
  · obtain ⟨x, over, lightest⟩ := exists_largest exceeds (-g ·)
    have within (y : Y) (lower : g y < g x) : g.mass (g · ≤ g y) ≤ c :=
      Classical.byContradiction fun h => by have := lightest y h; grind_linarith
    have below {z : R} (h : g.mass (g · ≤ z) ≤ c) : z < g x := Std.not_le.1 fun above =>
      over (Std.le_trans (g.mass_mono fun _ => (Std.le_trans · above)) h)
    have pos : 0 < g x := below (by rwa [g.mass_eq_zero fun y h => Std.le_antisymm h (g.nonneg y)])
    have mem {z : R} (z₀ : 0 ≤ z) (lower : z < g x) : 0 ≤ z ∧ z ≤ 1 ∧ g.mass (g · ≤ z) ≤ c :=
      ⟨z₀, Std.le_trans (Std.le_of_lt lower) (g.le_one x), light fun y h => within y (Std.lt_of_le_of_lt h lower)⟩
    refine ⟨g x, ⟨fun z h => Std.le_of_lt (below h.2.2), fun u upper => Std.not_lt.1 fun gap => ?_⟩, fun y =>
      ⟨fun h => light fun z lower => within z (Std.lt_of_lt_of_le lower h), fun h => Std.not_lt.1 fun above =>
        over (Std.le_trans (g.mass_mono fun _ => (Std.lt_of_le_of_lt · above)) h)⟩⟩
    have := upper 0 (mem (Std.le_refl 0) pos)
    have := upper _ (mem (z := (u + g x) / 2) (by grind_linarith) (by grind_linarith))
    grind_linarith
  · have all {A : Y → Prop} : g.mass A ≤ c := light fun y _ => Classical.byContradiction fun h => exceeds ⟨y, h⟩
    exact ⟨1, ⟨fun _ h => h.2.1, fun _ upper => upper 1 ⟨OrderedRing.zero_le_one, Std.le_refl 1, all⟩⟩,
      fun y => iff_of_true (g.le_one y) all⟩

theorem binEdge_spec (b i : Nat) : IsSup (fun z : R => 0 ≤ z ∧ z ≤ 1 ∧ g.mass (g · ≤ z) ≤ i / b) (binEdge g b i) ∧
    ∀ y, g y ≤ binEdge g b i ↔ g.mass (g · < g y) ≤ i / b := by
  obtain ⟨t, sup, members⟩ := exists_edge g (div_nonneg (natCast_nonneg (a := i)) (natCast_nonneg (a := b)))
  have chosen := Exists.choose_spec ⟨t, sup⟩
  rw [binEdge, dif_pos ⟨t, sup⟩, Std.le_antisymm (chosen.least t sup.upper) (sup.least _ chosen.upper)]
  exact ⟨sup, members⟩

end Innovation
