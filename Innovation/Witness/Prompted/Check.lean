import Innovation.Prompted.Setting
import Innovation.Witness.Check
import Innovation.Witness.Encoding

/-!
# Counterexamples in the prompted model

A world is a prompt, and a statement is a response. The numbers are `maxV` and `minE`; a prompt's sets are `V` and
`E`, and its functions `p` and `q`. The classes of weight 0 are prompts too.

## Main definitions

* `Prompted.Hypothesis`: the library's own hypotheses, with their meanings and their tests.
* `Prompted.check`: the witness is valid and meets the claim's hypotheses, and the conclusion is false of it.

## Main statements

* `Prompted.refutes`: a claim for which `check` passes is false over every ordered field.
-/

namespace Innovation.Witness.Prompted

open Lean.Grind Std Innovation.Prompted

variable {R : Type} [Field R] [LE R] [LT R] [IsLinearOrder R] [LawfulOrderLT R] [OrderedRing R]
variable {Prompt Response V : Type} [FiniteType Prompt] [FiniteType Response]

/-- A hypothesis in the library's own words. -/
inductive Hypothesis
  /-- `S.HasErrors` -/ | hasErrors
  /-- `S.ValidData` -/ | validData
  /-- `S.Plausible q` -/ | plausible
  /-- `size Prompt = 1` -/ | onePrompt

noncomputable section

/-- What a hypothesis says. -/
def Hypothesis.Holds (S : Setting R Prompt Response) (q : Model R Prompt Response) : Hypothesis → Prop
  | hasErrors => S.HasErrors
  | validData => S.ValidData
  | plausible => S.Plausible q
  | onePrompt => size Prompt = 1

/-- What the names stand for. `cell` and `own` give those that the model does not. -/
def meaning (S : Setting R Prompt Response) (q : Model R Prompt Response) (cell : Prompt → Response → Response → Prop)
    (own : Own R Prompt Response) : Meaning R Prompt Response where
  toFixed := { own.toFixed with count := push S.maxV (push S.minE fun i => own.count (i + 2)) }
  worldSet := push S.V (push S.E fun _ _ _ => False)
  worldFunction := push (fun c => (S.p c).weight) (push (fun c => (q c).weight) own.varying)
  cell := cell
  expect := S.μ.expect
  chance := S.μ.mass
  surely A := ∀ c, 0 < S.μ c → A c

variable (w : Witness)

/-- The size of `V` or of `E`, for the prompts of a class. -/
def sizeOf (set : Nat) (c : WorldClass) : Nat := w.count c fun _ q => only (has q.sets set) 1

/-- A response is at most one of valid and an error, `p` and `q` are distributions, and the numbers are right. -/
def isSetting : Bool :=
  (every w.classes fun c =>
    (w.always c fun _ q => [[], [0], [1]].contains q.sets) &&
    (every [0, 1] fun i => (w.count c fun _ q => q.mass i).beq w.denominator) &&
    (sizeOf w 0 c).ble (w.number 0) && (w.number 1).ble (sizeOf w 1 c)) &&
  every [0, 1] fun i => w.classes.any fun c => (sizeOf w i c).beq (w.number i)

/-- Each block is one part, so that a class is a single prompt. -/
def isRigid : Bool :=
  every w.classes fun c => w.always c fun b q => q.id.beq ((c.listed b).head?.elim 0 Part.id)

/-- The test of a hypothesis. -/
def Hypothesis.meets : Hypothesis → Bool
  | hasErrors => Nat.ble 1 (w.number 1)
  | validData => every w.classes fun c => w.always c fun _ q => !Nat.ble 1 (q.mass 0) || has q.sets 0
  | plausible => every w.classes fun c => w.always c fun _ q => !Nat.ble 1 (q.mass 1) || (has q.sets 0 || has q.sets 1)
  | onePrompt => isRigid w && w.classes.length.beq 1

/-- The witness is valid and meets the claim's hypotheses, and the conclusion is false of it. -/
def check (C : Calculator V) (claim : Claim Hypothesis) : Bool :=
  w.isValid && isSetting w && claim.fails w C (w.listedParameter C) (·.meets w)

end

variable {w : Witness} (L : Layout R w Response)

/-- The witness describes a setting and a model on these prompts, and they have each hypothesis that passes its test. -/
def Realised (world : L.Draw → Prompt) : Prop :=
  ∃ (S : Setting R Prompt Response) (q : Model R Prompt Response) (cell : _) (varying : _),
    L.Describes (meaning S q cell ⟨L.fixed, varying⟩) world ∧ ∀ h : Hypothesis, h.meets w → h.Holds S q

/-- Any type of prompts will do, if `pick` gives each an arrangement and `μ` draws those as the witness does. -/
theorem realised (valid : isSetting w) (μ : Distribution R Prompt) (pick : Prompt → L.Draw) (world : L.Draw → Prompt)
    (law : ∀ f, μ.expect f = L.draw.expect fun x => f (world x)) (same : ∀ x, L.partOf (pick (world x)) = L.partOf x)
    (one : Hypothesis.onePrompt.meets w → size Prompt = 1) : Realised L world := by
  simp only [isSetting, Bool.and_eq_true, every_iff, List.any_eq_true, Nat.beq_eq, Nat.ble_eq] at valid
  have own c := valid.1 _ (L.classOf_mem (pick c))
  have plain c r := (L.arranges (pick c)).forall (own c).1.1.1 r
  simp only [List.contains_eq_mem, List.mem_cons, List.not_mem_nil, or_false, decide_eq_true_eq] at plain
  let spread i (mem : i ∈ [0, 1]) c : Distribution R Response := L.ofMasses (fun r => (L.partOf (pick c) r).mass i)
    (by rw [(L.arranges (pick c)).sum_count fun _ q => q.mass i, (own c).1.1.2 i mem])
  let S : Setting R Prompt Response := ⟨μ, fun c r => has (L.partOf (pick c) r).sets 0,
    fun c r => has (L.partOf (pick c) r).sets 1, fun c r => by rcases plain c r with h | h | h <;> simp [h, has] <;> decide,
    spread 0 (by simp)⟩
  have sizes i x : card (fun r => has (L.partOf x r).sets i) = sizeOf w i (L.classOf x) := by
    simp only [← natCast_inj (R := R), sizeOf, ← (L.arranges x).sum_count, ← sum_indicator, natCast_only,
      Semiring.natCast_one, Semiring.mul_one]
  have attained i (mem : i ∈ [0, 1]) : ∃ c, card (fun r => has (L.partOf (pick c) r).sets i) = w.number i := by
    obtain ⟨_, listed, extreme⟩ := valid.2 i mem
    obtain ⟨k, inside, rfl⟩ := List.getElem_of_mem listed
    exact ⟨world (⟨k, inside⟩, ⟨.refl, fun _ => rfl⟩), by rw [same, sizes]; exact extreme⟩
  have maxV : S.maxV = w.number 0 := by
    obtain ⟨⟨c, most⟩, ⟨d, value⟩⟩ := And.intro (attained 0 (by simp)) (exists_eq_greatest S.nonempty_prompt (card <| S.V ·))
    exact Nat.le_antisymm (Nat.le_trans (Nat.le_of_eq (value.symm.trans (sizes 0 _))) (own d).1.2)
      (most ▸ le_greatest (card <| S.V ·) c)
  have minE : S.minE = w.number 1 := by
    obtain ⟨⟨c, fewest⟩, ⟨d, value⟩⟩ := And.intro (attained 1 (by simp)) (exists_eq_least S.nonempty_prompt (card <| S.E ·))
    exact Nat.le_antisymm (fewest ▸ least_le (card <| S.E ·) c)
      (Nat.le_trans (own d).2 (Nat.le_of_eq ((sizes 1 _).symm.trans value)))
  refine ⟨S, spread 1 (by simp), fun c r s => L.label world c s = L.label world c r,
    fun i c r => ((L.partOf (pick c) r).mass (i + 2) : R) / w.denominator,
    ⟨fun | 0 => maxV | 1 => minE | _ + 2 => rfl, fun _ _ => .rfl, fun _ _ => rfl, fun x => ?_,
      fun _ _ _ => .rfl, law, fun A => (μ.expect_indicator A).symm, fun A => ?_⟩, fun h met => ?_⟩
  · rw [← same x]
    refine ⟨fun | 0, _ | 1, _ => .rfl | i + 2, r => ?_, fun | 0, _ | 1, _ | _ + 2, _ => rfl⟩
    rcases plain (world x) r with h | h | h <;> rw [h] <;> exact ⟨nofun, nofun⟩
  · exact (mixture_surely μ id A).symm.trans (by rw [Probability.Surely, mixture_Pr]; rfl)
  cases h with
  | hasErrors =>
    exact fun c => card_pos_iff.1 (Nat.le_trans (Nat.le_of_ble_eq_true met) (minE ▸ least_le (card <| S.E ·) c))
  | onePrompt => exact one met
  | validData | plausible =>
    intro c r pos
    simpa [L.scaled_pos.1 pos] using (L.arranges (pick c)).forall (every_iff.1 met _ (L.classOf_mem _)) r

/-- The prompts of a rigid witness are its classes. -/
theorem realised_of_rigid (valid : isSetting w) (rigid : isRigid w) : Realised L Prod.fst := by
  refine realised L valid L.weights (·, ⟨.refl, fun _ => rfl⟩) _ (fun f => ?_) (fun x => funext fun r => ?_) fun one => ?_
  · simp only [Layout.draw, Distribution.pair_expect, Distribution.expect_const]
  · have mem := L.classOf_mem x
    have lead {part} (h : L.Arranges _ part) := Nat.eq_of_beq_eq_true (h.forall (every_iff.1 rigid _ mem) r)
    have base : L.Arranges _ _ := L.sum_base _ mem
    exact (eq_of_key (L.valid.fits _ mem _ (L.block_mem r)).2 (base.part_mem r) ((L.arranges x).part_mem r)).1
      ((lead base).trans (lead (L.arranges x)).symm)
  · exact (size_fin _).trans (Nat.eq_of_beq_eq_true (Bool.and_eq_true_iff.1 one).2)

/-- The checker is sound. -/
theorem refutes (w : Witness) (claim : Claim Hypothesis) {C : Calculator V} (sound : C.Sound R)
    (checked : check w C claim = true) :
    ¬∀ (Prompt : Type) [FiniteType Prompt] (Response : Type) [FiniteType Response] (S : Setting R Prompt Response)
      q cell own c rs, claim.Holds (·.Holds S q) (·.Holds (meaning S q cell own) sound.meaning c rs) := fun holds => by
  simp only [check, Bool.and_eq_true] at checked
  obtain ⟨L⟩ := exists_layout R (valid_of_isValid checked.1.1)
  have absurd {Prompt : Type} [FiniteType Prompt] {world : L.Draw → Prompt} : ¬Realised L world :=
    fun ⟨S, _, _, _, described, met⟩ => S.nonempty_prompt.elim fun c =>
      described.not_holds sound (fun _ => sound.exact _) met checked.2 c (fun _ => ⟨0, L.valid.omega_pos⟩) (holds _ _ S ..)
  by_cases rigid : isRigid w
  · exact absurd (realised_of_rigid L checked.1.2 rigid)
  · exact absurd (realised L checked.1.2 L.draw id id (fun _ => rfl) (fun _ => rfl)
      fun one => (rigid (Bool.and_eq_true_iff.1 one).1).elim)

end Innovation.Witness.Prompted
