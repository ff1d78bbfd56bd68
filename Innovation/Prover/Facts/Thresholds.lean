import Innovation.Bounds.WorstCase
import Innovation.Prover.Ranked.Chance

/-!
# How often the facts can hold more than a share of `g(U)`

Three families of facts, which go beyond Markov's inequality when `K − |O|` is small. The prover chooses their numbers
from the claim. Each bounds the chance that `g(U) − g(H)` exceeds `θ·g(U)`, by `δ` or by `δ` times one statement's
chance of being a fact. The tests take `θ` and `δ` as quotients of whole numbers.

## Main statements

* `worst_case_share`: for one or two unobserved facts, by rounding.
* `ranked_cases`: for any `|U|`, by a case split on the heaviest statements.
* `listed_cases`: for one `|U|`, where there may be too few statements for the worst case of `ranked_cases`.
-/

namespace Innovation.Prover

open Lean.Grind Std Ranked

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Ω : Type} [FiniteType Ω] {D : MetaDistribution R Ω} {A : LanguageModel R Ω} {X : Corpus Ω} {K : Nat} {q r θ δ : R}

/-- The number `n`, as a claim's statement writes it. -/
local macro "#" n:ident : term => `((OfNat.ofNat $n : R))

private theorem few_facts {k : Nat} (possible : Possible D X) (sparse : Sparse D K) (small : (K : R) - card (O X) ≤ k) :
    (posterior D X possible).Surely fun p => card (fun y => U X y ∧ F p y) ≤ k :=
  (sparse.card_unseenFacts_le possible).mono fun _ few => natCast_le.1 (Std.le_trans few small)

/-- From the bound on the heavy sets to the words of a claim. -/
private theorem light_of_heavy {share parts : Nat} {bound : R} (possible : Possible D X) (positive : 0 < parts)
    (ratio : parts * θ = share)
    (h : ∀ c, 0 ≤ c → share * (A X).mass (U X) = parts * c →
      (posterior D X possible).Pr (fun p => c < (A X).mass fun y => U X y ∧ F p y) ≤ bound) :
    Pr[p ~ D, (A X).mass (U X) - (A X).mass (H p) ≤ θ * (A X).mass (U X) | X] ≥ 1 - bound := by
  have nonneg : 0 ≤ θ :=
    le_of_mul_le_mul_left (by rw [ratio, Semiring.mul_zero]; exact natCast_nonneg) (natCast_pos positive)
  have rare := h _ (mul_nonneg nonneg ((A X).mass_nonneg (U X))) (by rw [← ratio, Semiring.mul_assoc])
  refine possible.weaken (Std.le_of_eq ((posterior D X possible).Pr_not _).symm) (sub_le_sub_left rare 1)
    fun p consistent light => Std.le_trans (b := (A X).mass (unseenFacts p X)) ?_ (Std.not_lt.1 light)
  have := consistent.mass_U (A X)
  clear h ratio rare light; grind_linarith

private theorem eq_div {a b : Nat} (positive : 0 < b) (h : b * δ = a) : δ = a / b := by
  rw [← h, CommSemiring.mul_comm, ← Field.mul_div, Field.div_eq_mul_inv,
    Field.mul_inv_cancel (Std.ne_of_lt (natCast_pos positive)).symm, Semiring.mul_one]

theorem worst_case_share (h : Unpredictable D X q) (sparse : Sparse D K) (k share parts m : Nat)
    (test : (k = 1 ∨ k = 2) ∧ 0 < parts ∧ k * parts ≤ (m + 1) * share := by decide) :
    #parts * θ = #share → #k * δ = #m → (K : R) - card (O X) ≤ #k →
    Pr[p ~ D, (A X).mass (U X) - (A X).mass (H p) ≤ θ * (A X).mass (U X) | X] ≥ 1 - δ * q := by
  obtain ⟨rank, positive, ceiling⟩ := test
  simp only [Semiring.ofNat_eq_natCast k, Semiring.ofNat_eq_natCast m, Semiring.ofNat_eq_natCast share,
    Semiring.ofNat_eq_natCast parts]
  refine fun share_eq bound_eq small => light_of_heavy h.possible positive share_eq fun c hc level => ?_
  rw [eq_div (by omega) bound_eq, Field.div_mul, le_div_iff (natCast_pos (by omega)), CommSemiring.mul_comm, CommSemiring.mul_comm _ q]
  refine Probability.Pr_heavy_le _ h.nonneg h.chance rank (few_facts h.possible sparse small) (A X) hc
    (le_of_mul_le_mul_left ?_ (natCast_pos positive))
  have := mul_le_mul_of_nonneg_right ((natCast_le (R := R)).2 ceiling) ((A X).mass_nonneg (U X))
  simp only [Semiring.natCast_mul, Semiring.natCast_succ, Semiring.mul_assoc, level] at this
  clear share_eq bound_eq small level ceiling rank; grind only

/-- Each tariff prices the statements at `a/b` of a heavy set in all, or less. -/
def Ranked.Tariff.covers (a b : Nat) (t : Tariff) : Bool :=
  t.spare = 0 ∧ 0 < t.extra ∧ t.prices.sum * b ≤ a * t.extra

theorem ranked_cases (h : Unpredictable D X q) (sparse : Sparse D K) (k share parts a b : Nat) (tree : Tree)
    (test : 0 < parts ∧ 0 < b ∧ tree.check ⟨k, share, parts, none⟩ (Tariff.covers a b) [] [] := by decide +kernel) :
    #parts * θ = #share → #b * δ = #a → (K : R) - card (O X) ≤ #k →
    Pr[p ~ D, (A X).mass (U X) - (A X).mass (H p) ≤ θ * (A X).mass (U X) | X] ≥ 1 - δ * q := by
  obtain ⟨positive, hb, test⟩ := test
  simp only [Semiring.ofNat_eq_natCast k, Semiring.ofNat_eq_natCast a, Semiring.ofNat_eq_natCast b,
    Semiring.ofNat_eq_natCast share, Semiring.ofNat_eq_natCast parts]
  refine fun share_eq bound_eq small => light_of_heavy h.possible positive share_eq fun c hc level => ?_
  obtain ⟨t, good, bound⟩ := Tree.exists_bound test (posterior D X h.possible) h.nonneg h.chance
    (few_facts h.possible sparse small) nofun (A X) hc (Std.le_of_eq level)
  obtain ⟨spare, extra, cheap⟩ := decide_eq_true_iff.1 good
  rw [eq_div hb bound_eq, Field.div_mul, le_div_iff (natCast_pos hb)]
  refine le_of_mul_le_mul_left ?_ (natCast_pos extra)
  have cheap := mul_le_mul_of_nonneg_left ((natCast_le (R := R)).2 cheap) h.nonneg
  have bound := mul_le_mul_of_nonneg_right bound (natCast_nonneg (a := b))
  have floor := mul_nonneg (natCast_nonneg (R := R) (a := t.floor)) (natCast_nonneg (R := R) (a := b))
  simp only [Semiring.natCast_mul, spare, Semiring.natCast_zero, Semiring.zero_mul] at cheap bound
  generalize (posterior D X h.possible).Pr _ = chance at bound ⊢
  clear share_eq bound_eq small level test good; grind only

/-- With `u` statements and `r = m/n`, an empty place costs as much as a statement can on average, and the chance that
the tariff leaves for heavy sets is at most `a/b`. -/
def Ranked.Tariff.balances (k u m n a b : Nat) (t : Tariff) : Bool :=
  t.prices.sum * m ≤ t.spare * (u * n) ∧ 0 < t.extra ∧ t.spare * k * b ≤ a * t.extra + t.floor * b

theorem listed_cases (possible : Possible D X) (regular : RRegularFactsAt D r X) (sparse : Sparse D K)
    (k share parts u m n a b : Nat) (tree : Tree)
    (test : 0 < parts ∧ 0 < b ∧ 0 < u ∧ 0 < n ∧
      tree.check ⟨k, share, parts, u⟩ (Tariff.balances k u m n a b) [] [] := by decide +kernel) :
    #parts * θ = #share → #b * δ = #a → (K : R) - card (O X) ≤ #k → (card (U X) : R) = #u → #n * r ≤ #m →
    Pr[p ~ D, (A X).mass (U X) - (A X).mass (H p) ≤ θ * (A X).mass (U X) | X] ≥ 1 - δ := by
  obtain ⟨positive, hb, hu, hn, test⟩ := test
  simp only [Semiring.ofNat_eq_natCast k, Semiring.ofNat_eq_natCast a, Semiring.ofNat_eq_natCast b,
    Semiring.ofNat_eq_natCast share, Semiring.ofNat_eq_natCast parts, Semiring.ofNat_eq_natCast u,
    Semiring.ofNat_eq_natCast m, Semiring.ofNat_eq_natCast n]
  refine fun share_eq bound_eq small size ratio => light_of_heavy possible positive share_eq fun c hc level => ?_
  have mean : 0 ≤ 𝔼[p ~ D, (card (unseenFacts p X) : R) | X] :=
    (posterior D X possible).expect_nonneg fun _ => natCast_nonneg
  have regular := regular.mono possible ((le_div_iff (natCast_pos hn)).2 (CommSemiring.mul_comm _ r ▸ ratio))
  obtain ⟨t, good, bound⟩ := Tree.exists_bound test (posterior D X possible)
    (mul_nonneg (div_nonneg natCast_nonneg natCast_nonneg) (div_nonneg mean natCast_nonneg)) regular
    (few_facts possible sparse small) (fun _ h => Option.some.inj h ▸ natCast_le.1 (Std.le_of_eq size)) (A X) hc
    (Std.le_of_eq level)
  obtain ⟨spare, extra, cheap⟩ := decide_eq_true_iff.1 good
  change _ + _ * 𝔼[p ~ D, (card (unseenFacts p X) : R) | X] ≤ _ + _ * (k : R) at bound
  generalize 𝔼[p ~ D, (card (unseenFacts p X) : R) | X] = facts, (posterior D X possible).Pr _ = chance at bound mean ⊢
  have places : m / n * (facts / card (U X)) * t.prices.sum ≤ t.spare * facts := by
    have spare := mul_le_mul_of_nonneg_left ((natCast_le (R := R)).2 spare) mean
    simp only [Semiring.natCast_mul] at spare
    simp only [size, Field.div_mul, Field.mul_div, div_le_iff (natCast_pos (R := R) hu),
      div_le_iff (natCast_pos (R := R) hn)]
    clear share_eq bound_eq small level test good bound ratio size cheap; grind only
  have bound : t.floor + t.extra * chance ≤ t.spare * k := by
    generalize m / n * (facts / card (U X)) * t.prices.sum = cost at places bound
    clear share_eq bound_eq small level test good ratio size cheap spare; grind only
  rw [eq_div hb bound_eq, le_div_iff (natCast_pos hb)]
  refine le_of_mul_le_mul_left ?_ (natCast_pos extra)
  have scaled := mul_le_mul_of_nonneg_right bound (natCast_nonneg (a := b))
  have cheap := (natCast_le (R := R)).2 cheap
  simp only [Semiring.natCast_mul, Semiring.natCast_add] at cheap
  revert scaled cheap; clear share_eq bound_eq small level test good ratio size spare places; grind only

end Innovation.Prover
