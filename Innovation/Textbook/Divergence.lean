import Innovation.Prover.Laws.Information
import Innovation.Textbook.Basic

/-! # The log-sum inequality, and data processing -/

namespace Innovation.Textbook

open Lean.Grind Std Prover

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω]

@[prover_fact "data-processing" says "TV(coarsen(a, w), coarsen(b, w)) <= TV(a, b)" called "data processing"]
theorem coarse_TV (a b : Distribution R Ω) (w : Ω → R) :
    TV (coarsen a (.ofLabels w)) (coarsen b (.ofLabels w)) ≤ TV a b := by
  generalize Partition.ofLabels w = π
  have closed y z (h : π.cell y z) (more : coarsen b π y < coarsen a π y) : coarsen b π z < coarsen a π z := by
    rwa [coarsen_eq_of_cell a π h, coarsen_eq_of_cell b π h]
  refine Std.le_trans (Std.le_of_eq ?_) (mass_sub_le_TV a b fun y => coarsen b π y < coarsen a π y)
  rw [← coarsen_mass a π _ closed, ← coarsen_mass b π _ closed, TV_eq_sum_excess, Distribution.mass, Distribution.mass,
    ← sum_sub]
  exact sum_congr fun y => by clear closed; generalize coarsen a π y = x, coarsen b π y = z; grind

@[prover_fact "data-processing" says "TV(coarsen(a, w), coarsen(b, w)) <= TV(coarsen(a, w), b)" called "data processing"]
theorem coarse_TV_once (a b : Distribution R Ω) (w : Ω → R) :
    TV (coarsen a (.ofLabels w)) (coarsen b (.ofLabels w)) ≤ TV (coarsen a (.ofLabels w)) b := by
  have same : coarsen (coarsen a (.ofLabels w)) (.ofLabels w) = coarsen a (.ofLabels w) :=
    Distribution.ext fun _ => (Partition.ofLabels w).average_of_constant fun _ => coarsen_eq_of_cell a _
  have bound := coarse_TV (coarsen a (.ofLabels w)) b w
  rwa [same] at bound

@[prover_fact "data-processing" says "TV(b, coarsen(a, b)) <= TV(a, b)" called "data processing"]
theorem miscalibration_le_TV (a b : Distribution R Ω) : Mis b a ≤ TV a b := by
  have same : coarsen b (levelSets b) = b := Distribution.ext fun _ => (levelSets b).average_of_constant fun _ => id
  have bound : TV (coarsen a (levelSets b)) (coarsen b (levelSets b)) ≤ _ := coarse_TV a b (b ·)
  rwa [same, TV_comm] at bound

variable [ExpLog R]

/-- The term `x * log (x / z)` is convex, and this is its tangent where the ratio is `c`. -/
private theorem tangent {x z c : R} (hx : 0 ≤ x) (hz : 0 ≤ z) (hc : 0 ≤ c) (pos : 0 < x → 0 < z ∧ 0 < c) :
    x * log c + x - z * c ≤ x * log (x / z) := by
  rcases Std.le_iff_lt_or_eq.1 hx with large | rfl
  · have ⟨hz', hc'⟩ := pos large
    have := mul_le_mul_of_nonneg_left ((Logs.on_log _ (div_pos large hz')).tangent (Logs.on_log c hc').above) hz
    rw [← Semiring.mul_assoc, CommSemiring.mul_comm z, Field.div_mul_cancel (Std.ne_of_lt hz').symm] at this
    clear pos; generalize log (x / z) = l at *; grind_linarith
  · have := mul_nonneg hz hc; simp only [Semiring.zero_mul]; clear pos; grind_linarith

private theorem mul_div_le {x : R} (hx : 0 ≤ x) (z : R) : z * (x / z) ≤ x := by
  by_cases zero : z = 0
  · rwa [zero, Semiring.zero_mul]
  · rw [CommSemiring.mul_comm, Field.div_mul_cancel zero]; exact Std.le_refl x

@[prover_fact "log-sum" says "(forall y in T: f(y) >= 0 and h(y) >= 0 and (f(y) > 0 -> h(y) > 0)) ->
  f(T)*ln(f(T)/h(T)) <= sum(y in T, f(y)*ln(f(y)/h(y)))" called "the log-sum inequality"]
theorem log_sum_nonneg (T : Ω → Prop) (f h : Ω → R) :
    (∀ y, T y → (f y ≥ 0 ∧ h y ≥ 0) ∧ (f y > 0 → h y > 0)) →
      (∑ y, indicator (T y) * f y) * log ((∑ y, indicator (T y) * f y) / (∑ y, indicator (T y) * h y)) ≤
      (∑ y, indicator (T y) * (f y * log (f y / h y))) := fun signs => by
  have total {u : Ω → R} (nonneg : ∀ y, T y → u y ≥ 0) :
      0 ≤ ∑ y, indicator (T y) * u y ∧ ∀ y, T y → 0 < u y → 0 < ∑ y, indicator (T y) * u y :=
    have each y : 0 ≤ indicator (T y) * u y := by have := nonneg y; clear nonneg signs; grind
    ⟨sum_nonneg each, fun y inside pos =>
      Std.lt_of_lt_of_le (by rwa [indicator_of inside, Semiring.one_mul]) (le_sum each y)⟩
  have ⟨hf, fpos⟩ := total (signs · · |>.1.1)
  have ⟨hh, hpos⟩ := total (signs · · |>.1.2)
  have small := mul_div_le hf (∑ y, indicator (T y) * h y)
  have each y (inside : T y) := have ⟨⟨a, b⟩, covers⟩ := signs y inside
    tangent a b (div_nonneg hf hh) fun pos => ⟨covers pos, div_pos (fpos y inside pos) (hpos y inside (covers pos))⟩
  clear total fpos hpos signs hf hh
  generalize (∑ y, indicator (T y) * f y) / ∑ y, indicator (T y) * h y = c at *
  refine Std.le_trans ?_ <| sum_mono (f := fun y => indicator (T y) * f y * log c + indicator (T y) * f y -
    indicator (T y) * h y * c) fun y => by
      rcases indicator_cases (R := R) (T y) with ⟨inside, value⟩ | ⟨_, value⟩ <;> rw [value]
      · simpa only [Semiring.one_mul] using each y inside
      · simp only [Semiring.zero_mul]; clear each value small; grind_linarith
  rw [sum_sub, sum_add, sum_mul_right, sum_mul_right]
  clear each; grind_linarith

@[prover_fact "log-sum" says "a >= 0 -> b >= 0 -> s > 0 -> t > 0 -> (a + b)*ln((a + b)/(s + t)) <= a*ln(a/s) + b*ln(b/t)"
  called "the log-sum inequality" effort 2]
theorem log_sum_pair (a b s t : R) : a ≥ 0 → b ≥ 0 → s > 0 → t > 0 →
    (a + b) * log ((a + b) / (s + t)) ≤ a * log (a / s) + b * log (b / t) := fun ha hb hs ht => by
  have total : 0 ≤ a + b := by grind_linarith
  have pos : 0 < s + t := by grind_linarith
  have ratio := div_nonneg total (Std.le_of_lt pos)
  have := tangent ha (Std.le_of_lt hs) ratio fun _ => ⟨hs, div_pos (by clear ratio; grind_linarith) pos⟩
  have := tangent hb (Std.le_of_lt ht) ratio fun _ => ⟨ht, div_pos (by clear ratio this; grind_linarith) pos⟩
  have := mul_div_le total (s + t)
  generalize (a + b) / (s + t) = c, log (a / s) = x, log (b / t) = z at *; grind_linarith

/-- The log-sum inequality. -/
@[catalogued classical {
  id := "log-sum", title := "The log-sum inequality"
  meaning := "Merging outcomes cannot increase their share of a divergence."
  statement := r"Let $f \ge 0$ and $h > 0$ on a finite set $T$, and write $f(T)$ and $h(T)$ for their sums. With
    $0 \ln 0 = 0$, $$f(T) \ln \frac{f(T)}{h(T)} \le \sum_{y \in T} f(y) \ln \frac{f(y)}{h(y)}.$$"
  sketch := r"With $c = f(T)/h(T)$, each term is at least $f(y) \ln c + f(y) - c \, h(y)$, by a tangent of the
    logarithm."
  sets := ["T"], functions := ["f", "h"]
  claim := "(forall y in T: f(y) >= 0 and h(y) > 0) -> f(T)*ln(f(T)/h(T)) <= sum(y in T, f(y)*ln(f(y)/h(y)))" }]
theorem log_sum (T : Ω → Prop) (f h : Ω → R) (signs : ∀ y, T y → f y ≥ 0 ∧ h y > 0) :
    let total (u : Ω → R) := ∑ y, indicator (T y) * u y
    total f * log (total f / total h) ≤ total fun y => f y * log (f y / h y) :=
  log_sum_nonneg T f h fun y inside => have ⟨a, b⟩ := signs y inside; ⟨⟨a, Std.le_of_lt b⟩, fun _ => b⟩

private theorem covered {a b : Distribution R Ω} (h : ∀ y, a y ≠ 0 → b y ≠ 0) (y : Ω) (pos : 0 < a y) : 0 < b y :=
  (Logs.pos_iff b y).2 (h y ((Logs.pos_iff a y).1 pos))

/-- Data processing, for the test whether a statement lies in a set. -/
@[prover_fact "data-processing" says "(forall y in supp(a): b(y) != 0) ->
  a(T)*ln(a(T)/b(T)) + (1 - a(T))*ln((1 - a(T))/(1 - b(T))) <= KL(a, b)" called "data processing",
  catalogued classical {
  id := "data-processing", title := "The data-processing inequality"
  meaning := "One yes-or-no question tells two distributions apart no better than the whole outcome does."
  statement := r"Let $a$ and $b$ be distributions on a finite set, with $b$ positive on the support of $a$, and let $T$
    be a subset. With $0 \ln 0 = 0$, $$a(T) \ln \frac{a(T)}{b(T)} + (1 - a(T)) \ln \frac{1 - a(T)}{1 - b(T)} \le
    \mathrm{KL}(a \,\|\, b).$$"
  sketch := r"Apply the log-sum inequality to $T$ and to its complement."
  sets := ["T"], distributions := ["a", "b"]
  claim := "(forall y in supp(a): b(y) != 0) -> a(T)*ln(a(T)/b(T)) + (1 - a(T))*ln((1 - a(T))/(1 - b(T))) <= KL(a, b)" }]
theorem data_processing (a b : Distribution R Ω) (T : Ω → Prop) : (∀ y, a y ≠ 0 → b y ≠ 0) →
    a.mass T * log (a.mass T / b.mass T) + (1 - a.mass T) * log ((1 - a.mass T) / (1 - b.mass T)) ≤
      ∑ y, indicator (a y ≠ 0) * (a y * log (a y / b y)) := fun h => by
  have part S := log_sum_nonneg S (a ·) (b ·) fun y _ => ⟨⟨a.nonneg y, b.nonneg y⟩, covered h y⟩
  rw [← a.mass_not, ← b.mass_not, Logs.over_support]
  refine Std.le_trans (OrderedAdd.add_le_add (part T) (part (¬T ·))) (Std.le_of_eq ?_)
  rw [← sum_add]
  exact sum_congr fun y => by clear part h; dsimp only; generalize a y * log (a y / b y) = x; grind

@[prover_fact "data-processing" says "(forall y in supp(a): b(y) != 0) -> KL(coarsen(a, w), coarsen(b, w)) <= KL(a, b)"
  called "data processing"]
theorem coarse_KL (a b : Distribution R Ω) (w : Ω → R) :
    (∀ y, a y ≠ 0 → b y ≠ 0) →
      Logs.divergence (coarsen a (.ofLabels w)) (coarsen b (.ofLabels w)) ≤ Logs.divergence a b := fun h => by
  generalize Partition.ofLabels w = π
  let c y := coarsen a π y / coarsen b π y
  have constant y z (same : π.cell y z) : c z = c y := by simp only [c, coarsen_eq_of_cell _ π same]
  have kept (d : Distribution R Ω) y (pos : 0 < d y) : 0 < coarsen d π y :=
    div_pos (d.mass_pos_iff.2 ⟨y, π.mem_cell y, pos⟩) (π.card_cell_pos y)
  have tangents := sum_mono fun y => tangent (c := c y) (a.nonneg y) (b.nonneg y)
    (div_nonneg ((coarsen a π).nonneg y) ((coarsen b π).nonneg y))
    fun pos => ⟨covered h y pos, div_pos (kept a y pos) (kept b y (covered h y pos))⟩
  have small : b.expect c ≤ 1 := coarsen_expect b π c constant ▸ (coarsen a π).sum_one ▸
    sum_mono fun y => mul_div_le ((coarsen a π).nonneg y) _
  rw [sum_sub, sum_add, a.sum_one] at tangents
  rw [Logs.divergence, Logs.divergence, Logs.over_support, Logs.over_support,
    coarsen_expect a π (fun y => log (c y)) fun y z same => congrArg log (constant y z same)]
  unfold Distribution.expect at *
  clear constant kept h; grind_linarith

end Innovation.Textbook
