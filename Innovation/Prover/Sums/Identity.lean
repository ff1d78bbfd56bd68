import Innovation.Prover.Sign

/-!
# Identities of polynomials in numbers and indicators

An indicator is its own square, so the kernel compares polynomials after lowering its exponent to 1.

## Main statements

* `eq_of_expand`: two expressions with the same polynomial are equal.
* `absurd_of_expand`: what is identically zero, once denominators are cleared, is not positive.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]

/-- The variables below `count` are their own squares. -/
def Idempotent (values : Context R) (count : Nat) : Prop :=
  ∀ x : Var, x < count → x.denote values * x.denote values = x.denote values

/-- The monomial with exponent 1 on the variables below `count`. -/
noncomputable def lowerMonomial (count : Nat) : Mon → Mon :=
  Mon.rec .unit fun power _ m => power.rec fun x k =>
    (Nat.ble count x).rec (k.rec m fun _ _ => .mult ⟨x, 1⟩ m) (.mult ⟨x, k⟩ m)

/-- The product, with exponent 1 on the variables below `count`. The kernel is quicker on bare recursors. -/
noncomputable def times (count : Nat) (p q : Poly) : Poly :=
  p.rec (q.mulConst_k ·) fun k m _ rest =>
    q.rec (fun l => (Int.beq' l 0).rec (.combine_k (.add (.mul k l) m (.num 0)) rest) rest) fun l n _ more =>
      .combine_k (.add (.mul k l) (lowerMonomial count (m.mul_k n)) (.num 0)) more

/-- The expression multiplied out, with exponent 1 on the variables below `count`. -/
noncomputable def expand (count : Nat) : Expr → Poly :=
  Expr.rec .num (.num ·) .num .ofVar (fun _ p => p.mulConst_k (-1)) (fun _ _ => .combine_k)
    (fun _ _ p q => p.combine_k (q.mulConst_k (-1))) (fun _ _ => times count)
    fun _ k p => k.rec (.num 1) fun _ => times count p

variable (values : Context R) (count : Nat)

theorem Idempotent.zero : Idempotent values 0 := nofun

theorem Idempotent.succ (P : Prop) (value : Var.denote values count = indicator P) (h : Idempotent values count) :
    Idempotent values (count + 1) := fun x below =>
  (Nat.lt_succ_iff_lt_or_eq.1 below).elim (h x) fun same => by rw [same, value]; clear h value; grind

private theorem denote_lowerMonomial (h : Idempotent values count) (m : Mon) :
    (lowerMonomial count m).denote values = m.denote values := by
  induction m with
  | unit => rfl
  | mult power m ih =>
    obtain ⟨x, k⟩ := power
    show Mon.denote values ((Nat.ble count x).rec (k.rec (lowerMonomial count m) fun _ _ =>
      .mult ⟨x, 1⟩ (lowerMonomial count m)) (.mult ⟨x, k⟩ (lowerMonomial count m))) = _
    cases above : Nat.ble count x
    · have power (n : Nat) : Var.denote values x ^ (n + 1) = Var.denote values x := by
        induction n with
        | zero => exact Semiring.pow_one _
        | succ n ih => rw [Semiring.pow_succ, ih, h x (Nat.lt_of_not_le (Nat.not_le_of_not_ble_eq_true (by simp [above])))]
      cases k
      · exact ih.trans (by simp only [Mon.denote, Power.denote_eq, Semiring.pow_zero, Semiring.one_mul])
      · simp only [Mon.denote, Power.denote_eq, ih, power]
    · simp only [Mon.denote, ih]

private theorem denote_times (h : Idempotent values count) (p q : Poly) :
    (times count p q).denote values = p.denote values * q.denote values := by
  induction p with
  | num k => simp only [times, Poly.mulConst_k_eq_mulConst, Poly.denote_mulConst, Poly.denote]
  | add k m p ih =>
    have row (rest q : Poly) : Poly.denote values (q.rec
        (fun l => (Int.beq' l 0).rec (.combine_k (.add (.mul k l) m (.num 0)) rest) rest) fun l n _ more =>
          .combine_k (.add (.mul k l) (lowerMonomial count (m.mul_k n)) (.num 0)) more) =
        k * m.denote values * q.denote values + rest.denote values := by
      clear ih
      induction q with
      | num l =>
        cases zero : Int.beq' l 0 <;> simp only [zero, Poly.combine_k_eq_combine, Poly.denote_combine, Poly.denote,
          Ring.zsmul_eq_intCast_mul, Int.mul_def, Ring.intCast_mul, Ring.intCast_zero]
        · grobner
        · rw [(Int.beq'_eq l 0).mp zero, Ring.intCast_zero]; grobner
      | add l n q ih =>
        dsimp only
        rw [Poly.combine_k_eq_combine, Poly.denote_combine, ih]; clear ih
        simp only [Poly.denote, denote_lowerMonomial values count h, Mon.mul_k_eq_mul, Mon.denote_mul,
          Ring.zsmul_eq_intCast_mul, Int.mul_def, Ring.intCast_mul, Ring.intCast_zero]
        grobner
    refine (row (times count p q) q).trans ?_
    simp only [ih, Poly.denote, Ring.zsmul_eq_intCast_mul, Semiring.right_distrib]

private theorem denote_expand (h : Idempotent values count) (e : Expr) :
    (expand count e).denote values = e.denote values := by
  have minus (p : Poly) : (p.mulConst_k (-1)).denote values = -p.denote values := by
    rw [Poly.mulConst_k_eq_mulConst, Poly.denote_mulConst, Ring.intCast_neg, Ring.intCast_one]; grobner
  have plus (p q : Poly) : (p.combine_k q).denote values = p.denote values + q.denote values := by
    rw [Poly.combine_k_eq_combine, Poly.denote_combine]
  induction e with
  | num k | natCast k | intCast k | var k => exact Expr.denote_toPoly values _ ▸ rfl
  | neg a ih => exact (minus _).trans (congrArg (-·) ih)
  | add a b iha ihb => exact (plus (expand count a) (expand count b)).trans (by rw [iha, ihb]; rfl)
  | sub a b iha ihb =>
    exact (plus (expand count a) ((expand count b).mulConst_k (-1))).trans
      (by rw [minus, iha, ihb, ← Ring.sub_eq_add_neg]; rfl)
  | mul a b iha ihb => exact (denote_times values count h (expand count a) (expand count b)).trans (by rw [iha, ihb]; rfl)
  | pow a k ih =>
    show _ = a.denote values ^ k
    induction k with
    | zero => exact Ring.intCast_one.trans (Semiring.pow_zero _).symm
    | succ k lower =>
      refine (denote_times values count h (expand count a) (expand count (a.pow k))).trans ?_
      rw [ih, lower, Semiring.pow_succ, CommSemiring.mul_comm]

theorem eq_of_expand (h : Idempotent values count) (a b : Expr)
    (same : (expand count a).beq' (expand count b) = true) : a.denote values = b.denote values := by
  rw [← denote_expand values count h, (Poly.beq'_eq _ _).mp same, denote_expand values count h]

theorem absurd_of_expand (h : Idempotent values count) (quotients : List (Var × Expr × Expr))
    (defined : Quotients values quotients) (x : R) (e : Expr) (positive : 0 < x) (value : x = e.denote values)
    (zero : vanishes quotients (expand count e) = true) : False := by
  have := eq_zero_of_vanishes values defined zero
  rw [denote_expand values count h, ← value] at this
  exact Std.ne_of_lt positive this.symm

theorem Quotients.inverse (x : Var) (e : Expr) (rest : List (Var × Expr × Expr)) (b : R) (nonzero : b ≠ 0)
    (value : b = e.denote values) (inverse : x.denote values = b⁻¹) (h : Quotients values rest) :
    Quotients values ((x, .num 1, e) :: rest) :=
  .cons values x _ e rest (value ▸ nonzero)
    (by rw [inverse, ← value, Field.div_eq_mul_inv]; exact (Semiring.one_mul _).symm) h

theorem numeral_ne_zero (n : Nat) (h : n.blt 1 = false) : (OfNat.ofNat n : R) ≠ 0 :=
  Semiring.ofNat_eq_natCast (α := R) n ▸ ne_zero_of_pos (natCast_pos (by cases n <;> simp_all [Nat.blt]))

end Innovation.Prover
