import Innovation.Prover.Polynomial

/-!
# Multiplying out keeps the value

## Main statements

* `value_expand`: an expression has the value of its polynomial.
* `Terms.value_of_vanish`: a polynomial that vanishes once its denominators are cleared has the value zero.
-/

namespace Innovation.Prover

open Lean.Grind Lean.Grind.CommRing Std

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable (values : Context R)

/-- The value of a product. -/
def Factors.value : Factors → R
  | .one => 1
  | .cons x m => Var.denote values x * m.value

/-- The value of a sum. -/
def Terms.value : Terms → R
  | .zero => 0
  | .cons a b m p => ((a : R) - (b : R)) * m.value values + p.value

/-- The variables below `count` are their own squares. -/
def Idempotent (count : Nat) : Prop :=
  ∀ x : Var, x < count → x.denote values * x.denote values = x.denote values

/-- For each `(x, a, b)`, the variable `x` has the value `a / b`, and `b` is not zero. -/
def Quotients (quotients : List (Var × Expr × Expr)) : Prop :=
  ∀ q ∈ quotients, q.2.2.denote values ≠ 0 ∧ q.1.denote values = q.2.1.denote values / q.2.2.denote values

variable {count : Nat}

theorem Idempotent.zero : Idempotent values 0 := nofun

/-- A case distinction on a bare recursor. -/
private theorem either {α : Type} (P : α → Prop) {test : Bool} {no yes : α} (ifNot : test = false → P no)
    (ifSo : test = true → P yes) : P (test.rec no yes) := by
  cases test; exact ifNot rfl; exact ifSo rfl

private theorem Factors.eq_of_same {m n : Factors} (h : m.same n) : m = n := by
  induction m generalizing n <;> cases n <;> try first | rfl | cases h
  case cons.cons x m ih y n =>
    revert h
    refine either (· = true → _) nofun fun equal h => ?_
    rw [Nat.eq_of_beq_eq_true equal, ih h]

private theorem Factors.value_times (h : Idempotent values count) (m n : Factors) :
    (m.times count n).value values = m.value values * n.value values := by
  induction m generalizing n with
  | one => exact (Semiring.one_mul _).symm
  | cons x m rest =>
    induction n with
    | one => exact (Semiring.mul_one _).symm
    | cons y n more =>
      let P (l : Factors) := l.value values = (cons x m).value values * (cons y n).value values
      have first : P (cons x (m.times count (cons y n))) := by simp only [P, value, rest, Semiring.mul_assoc]
      refine either P (fun _ => ?_) fun _ => either P (fun _ => first) fun equal =>
        either P (fun below => ?_) fun _ => first
      · show P (cons y ((cons x m).times count n))
        simp only [P, value, more]; clear rest more first; grobner
      · have square := h x (Nat.lt_of_not_le fun le => by simp [Nat.ble_eq_true_of_le le] at below)
        refine more.trans ?_
        simp only [value, ← Nat.eq_of_beq_eq_true equal]; clear rest more first; grobner

private theorem Factors.value_without {x : Nat} {m n : Factors} (h : m.without x = some n) :
    m.value values = Var.denote values x * n.value values := by
  induction m generalizing n with
  | one => cases h
  | cons y m ih =>
    revert h
    refine either (· = some n → _) (fun _ h => ?_) fun equal h => ?_
    · change (m.without x).rec none (fun n => some (cons y n)) = some n at h
      cases found : m.without x <;> rw [found] at h <;> cases h
      simp only [value, ih found]; clear ih; grobner
    · cases h; rw [← Nat.eq_of_beq_eq_true equal]; rfl

namespace Terms

private theorem value_push (a b : Nat) (m : Factors) (p : Terms) :
    (push a b m p).value values = (cons a b m p).value values :=
  either (value values · = _) (fun _ => rfl) fun equal => by
    simp only [value, Nat.eq_of_beq_eq_true equal]; grobner

private theorem value_plus (p q : Terms) : (p.plus q).value values = p.value values + q.value values := by
  induction p generalizing q with
  | zero => exact (AddCommMonoid.zero_add _).symm
  | cons a b m p rest =>
    induction q with
    | zero => exact (Semiring.add_zero _).symm
    | cons c d n q more =>
      let P (s : Terms) := s.value values = (cons a b m p).value values + (cons c d n q).value values
      refine either P (fun _ => ?_) fun _ => either P (fun _ => ?_) (either (· = true → _) nofun fun _ same => ?_)
      · show P (cons c d n ((cons a b m p).plus q))
        simp only [P, value, more]; clear rest more; grobner
      · show P (cons a b m (p.plus (cons c d n q)))
        simp only [P, value, rest, Semiring.add_assoc]
      · show P (push (a + c) (b + d) m (p.plus q))
        simp only [P, value_push, value, rest, Factors.eq_of_same same, Semiring.natCast_add]
        clear rest more; grobner

private theorem value_minus (p : Terms) : p.minus.value values = -p.value values := by
  induction p with
  | zero => exact AddCommGroup.neg_zero.symm
  | cons a b m p ih => show (cons b a m p.minus).value values = _; simp only [value, ih]; clear ih; grobner

private theorem value_scale (h : Idempotent values count) (a b : Nat) (m : Factors) (q : Terms) :
    (scale count a b m q).value values = ((a : R) - (b : R)) * m.value values * q.value values := by
  induction q with
  | zero => exact (Semiring.mul_zero _).symm
  | cons c d n q ih =>
    refine (value_plus values (cons (a * c + b * d) (a * d + b * c) _ zero) (scale count a b m q)).trans ?_
    simp only [value, ih, Factors.value_times values h, Semiring.natCast_add, Semiring.natCast_mul]
    clear ih; grobner

private theorem value_times (h : Idempotent values count) (p q : Terms) :
    (times count p q).value values = p.value values * q.value values := by
  induction p with
  | zero => exact (Semiring.zero_mul _).symm
  | cons a b m p ih =>
    refine (value_plus values (scale count a b m q) (times count p q)).trans ?_
    simp only [value, ih, value_scale values h, Semiring.right_distrib]

private theorem value_ofInt (k : Int) : (ofInt k).value values = (Expr.intCast k).denote values := by
  refine .trans ?_ (show @IntCast.intCast R Ring.intCast k = _ from rfl)
  cases k with
  | ofNat n =>
    refine (value_push values n 0 _ _).trans (.trans ?_ (Ring.intCast_natCast n).symm)
    simp only [value, Factors.value, Semiring.natCast_zero]; grobner
  | negSucc n =>
    refine .trans ?_ ((Ring.intCast_neg (n + 1 : Nat)).trans (congrArg _ (Ring.intCast_natCast _))).symm
    show (cons 0 (n + 1) .one zero).value values = _
    simp only [value, Factors.value, Semiring.natCast_zero]; grobner

private theorem value_of_isZero {p : Terms} (h : p.isZero) : p.value values = 0 := by
  cases p; rfl; cases h

private theorem value_divided (x : Nat) (p : Terms) :
    p.value values = (remainder x p).value values + Var.denote values x * (quotient x p).value values := by
  induction p with
  | zero => show (0 : R) = 0 + _ * 0; grobner
  | cons a b m p ih =>
    show _ = value values ((m.without x).rec (cons a b m (remainder x p)) fun _ => remainder x p) +
      _ * value values ((m.without x).rec (quotient x p) (cons a b · (quotient x p)))
    cases found : m.without x <;> simp only [value, ih]
    · grobner
    · rw [Factors.value_without values found]; grobner

private theorem value_of_eliminate {x fuel : Nat} {a b p : Terms} (nonzero : b.value values ≠ 0)
    (ratio : a.value values = Var.denote values x * b.value values) :
    (eliminate x a b fuel p).value values = 0 → p.value values = 0 := by
  induction fuel generalizing p with
  | zero => exact id
  | succ fuel ih =>
    refine either (value values · = 0 → _) (fun _ h => ?_) fun _ => id
    have cleared := ih h
    simp only [value_plus, value_times values (.zero values), ratio] at cleared
    rw [value_divided values x p]
    exact (Field.of_mul_eq_zero (a := b.value values) (by clear ih h; grobner)).resolve_left nonzero

end Terms

theorem value_expand (h : Idempotent values count) (e : Expr) : (expand count e).value values = e.denote values := by
  induction e with
  | num k => exact (Terms.value_ofInt values k).trans (denoteInt_eq k).symm
  | natCast k => exact (Terms.value_ofInt values k).trans (Ring.intCast_natCast k)
  | intCast k => exact Terms.value_ofInt values k
  | var x =>
    show (((1 : Nat) : R) - ((0 : Nat) : R)) * (Var.denote values x * 1) + 0 = Var.denote values x
    rw [Semiring.natCast_one, Semiring.natCast_zero]; grobner
  | neg a ih => exact (Terms.value_minus values _).trans (congrArg (-·) ih)
  | add a b iha ihb =>
    exact (Terms.value_plus values (expand count a) (expand count b)).trans (by rw [iha, ihb]; rfl)
  | sub a b iha ihb =>
    exact (Terms.value_plus values (expand count a) (expand count b).minus).trans
      (by rw [Terms.value_minus, iha, ihb, ← Ring.sub_eq_add_neg]; rfl)
  | mul a b iha ihb =>
    exact (Terms.value_times values h (expand count a) (expand count b)).trans (by rw [iha, ihb]; rfl)
  | pow a k ih =>
    show _ = a.denote values ^ k
    induction k with
    | zero => exact (Terms.value_ofInt values 1).trans (Ring.intCast_one.trans (Semiring.pow_zero _).symm)
    | succ k lower =>
      refine (Terms.value_times values h (expand count a) (expand count (a.pow k))).trans ?_
      rw [ih, lower, Semiring.pow_succ, CommSemiring.mul_comm]

theorem Terms.value_of_vanish {quotients : List (Var × Expr × Expr)} {p : Terms}
    (defined : Quotients values quotients) (h : vanish quotients p) : p.value values = 0 := by
  induction quotients generalizing p with
  | nil => exact value_of_isZero values h
  | cons q rest ih =>
    obtain ⟨⟨nonzero, ratio⟩, others⟩ := List.forall_mem_cons.1 defined
    refine value_of_eliminate values (x := q.1) (a := expand 0 q.2.1) (b := expand 0 q.2.2) (fuel := 1000) ?_ ?_
      (ih others h) <;> simp only [value_expand values (.zero values)]
    · exact nonzero
    · rw [ratio, Field.div_mul_cancel nonzero]

end Innovation.Prover
