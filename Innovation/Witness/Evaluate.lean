import Innovation.Witness.Placements
import Innovation.Witness.Shortcuts
import Innovation.Witness.Tally

/-!
# Evaluating a claim on a witness

Nothing here lists the statements or the worlds. A term is evaluated in a *scene*: a class of worlds, and the kinds of
the statements that are bound. What a scene does not settle is unknown.

The kernel caches each term that it has reduced. So the definitions take a structure apart with `rec` before they pass
its fields on, which keeps equal arguments identical.

## Main definitions

* `Scene`; `Witness.statements` and `Witness.draws`, the scenes that a binder and `Pr` visit.
* `Term.code` and `Formula.code`: the value and the truth in a scene.
-/

namespace Innovation.Witness

noncomputable section

/-- What is known where a term is evaluated. -/
structure Scene where
  /-- The class of the world. -/
  world : WorldClass
  /-- Whether `world` gives the world's sets and functions. -/
  varying : Bool
  /-- Whether it gives the world's partition too. -/
  cells : Bool
  /-- The bound statements, each once. -/
  named : List Kind
  /-- Where each index finds its statement in `named`. -/
  position : Nat → Nat

/-- The class that says nothing: each block is one part. -/
def blank : WorldClass := ⟨0, 0, []⟩

namespace Scene

/-- Nothing is known of the world, and no statement is bound. -/
def start : Scene := ⟨blank, false, false, [], id⟩

/-- `f` of the kind of the statement `y`, or `default` if it is not bound. -/
def lookup {α : Type} (s : Scene) (y : Nat) (default : α) (f : Block → Part → α) : α :=
  nth s.named (s.position y) default fun kind => kind.rec f

/-- The scene with no statement but `y`, and no world unless `varies`. -/
def focus (s : Scene) (varies : Bool) (y : Nat) : Scene :=
  varies.rec (s.lookup y start fun b _ => ⟨blank, false, false, [(b, blank.rest b)], id⟩)
    (s.rec fun c varying cells _ _ => s.lookup y ⟨c, varying, cells, [], id⟩ fun b q => ⟨c, varying, cells, [(b, q)], id⟩)

/-- The scene tells which statements are in a set. -/
def settles (s : Scene) (A : Region) : Bool := s.varying || !A.varies

end Scene

/-- Any function would be sound here; one that scrambles makes `fingerprint` tell classes apart. -/
def scramble (block mass : Nat) : Nat :=
  let x := (((block.mul 0x9E3779B97F4A7C15).add mass).add 0xC2B2AE3D27D4EB4F).pow 3 |>.mod 0x1FFFFFFFFFFFFFFF
  (x.mul x).mod 0xFFFFFFFFFFFFFFC5

variable (w : Witness)

/-- Classes that have a world in common have the same fingerprint. -/
def fingerprint (c : WorldClass) : Nat := w.count c fun b q => scramble (b.id.add ((q.mass 1).mul 0x10001)) q.p

/-- No world is in two classes, so a world has the partition of its class. -/
def separate : Bool := everyPair w.classes fun c c' => !(w.fingerprint c).beq (w.fingerprint c')

/-- A statement's block and first two masses settle its cell. If not, a world's one partition cannot be shuffled with it. -/
def cellsFollow : Bool :=
  every w.classes fun c => every w.blocks fun b => every (c.share b) fun q => every (c.share b) fun q' =>
    !q.p.beq q'.p || !(q.mass 1).beq (q'.mass 1) || q.count.beq 0 || q'.count.beq 0 || q.cell == q'.cell

/-- The scenes under a binder, each with the number of statements that it stands for. -/
def statements (s : Scene) : List (Nat × Scene) :=
  s.rec fun c varying cells named position => occurring <|
    joined w.blocks (fun b => mapped (c.share b) fun q =>
        (room named b q, ⟨c, varying, cells, (b, q) :: named, push (nat_lit 0) fun y => (position y).succ⟩))
      (mapped (List.range named.length) fun k => (nat_lit 1, ⟨c, varying, cells, named, push k position⟩))

/-- The scenes under `Pr`, each with its chance times `denominator * ways s.named`. -/
def draws (s : Scene) : List (Nat × Scene) :=
  s.rec fun _ _ _ named position => occurring <| joined w.classes fun c =>
    mapped (placements c named) fun x => x.rec fun n placed =>
      (c.weight.mul n, ⟨c, true, w.separate && (named.isEmpty || w.cellsFollow), placed, position⟩)

variable {V : Type} (C : Calculator V)

/-- The value of a function at a statement of the part `q` of the block `b`. -/
def Measure.eval (s : Scene) (b : Block) (q : Part) : Measure → V
  | fixed i => C.exact (b.value i)
  | varying i => s.varying.rec C.unknown (C.exact (w.scaled (q.mass i)))
  | coarse => s.rec fun c _ cells _ _ => cells.rec C.unknown <|
    q.cell.rec (C.exact (w.scaled q.p)) fun k => C.exact (w.meanMass c fun _ q => q.cell.rec false k.beq)
  | levelled i => s.rec fun c varying _ _ _ => varying.rec C.unknown <|
    C.exact (w.meanOver c fun other => (other.value i).eq (b.value i))

/-- `|A|` -/
def cardIn (s : Scene) (A : Region) : V :=
  (s.settles A).rec C.unknown (s.rec fun c _ _ _ _ => C.ofNat (w.countWhere c A.test fun _ _ => nat_lit 1))

/-- `f(A)`, where the values of `f` are over the denominator. -/
def massIn (s : Scene) (f : Measure) (A : Region) : V :=
  (s.settles A).rec C.unknown <| s.rec fun c varying _ _ _ => match f with
    | .fixed i => (w.isScaled i).rec C.unknown (C.exact (w.scaled (w.countWhere c A.test fun b _ => w.numerator i b)))
    | .varying i => varying.rec C.unknown (C.exact (w.scaled (w.countWhere c A.test fun _ q => q.mass i)))
    | .coarse | .levelled _ => C.unknown

/-- The mean of `f` over the worlds, where those that fail the test count as 0. -/
def mean (s : Scene) (test : Scene → Truth) (f : Scene → V) : V :=
  C.tidy (C.mul (C.exact (.ratio 1 (w.denominator.mul (ways s.named)))) (C.sum (w.draws s) test f))

/-- A function of the scene. As a structure it is cached, so the kernel walks the tree only once. -/
structure Code (α : Type) where
  /-- The function. -/
  run : Scene → α

/-- The parameters, as the witness lists them. -/
def listedParameter (i : Nat) : V := C.exact (w.parameter i)

variable (P : Nat → V)

mutual

/-- The value of a term in each scene, given those of the parameters. -/
def Term.code : Term → Code V
  | .num n => ⟨fun _ => C.ofNat n⟩
  | .count i => ⟨fun _ => C.ofNat (w.number i)⟩
  | .parameter i => ⟨fun _ => P i⟩
  | .omega => ⟨fun _ => C.ofNat w.omega⟩
  | .value f y => ⟨fun s => s.lookup y C.unknown fun b q => f.eval w C s b q⟩
  | .neg a => ⟨fun s => C.neg (a.code.run s)⟩
  | .pow a n => ⟨fun s => C.pow (a.code.run s) n⟩
  | .raised a b => ⟨fun s => C.raised (a.code.run s) (b.code.run s)⟩
  | .elementary f a => ⟨fun s => C.elementary f (a.code.run s)⟩
  | .binary operator a b => ⟨fun s => C.apply operator (a.code.run s) (b.code.run s)⟩
  | .indicator φ => ⟨fun s => C.indicator (φ.code.run s)⟩
  | .size A => ⟨fun s => C.sum (w.statements s) A.code.run fun _ => C.ofNat 1⟩
  | .sum a => ⟨fun s => C.tidy (C.sum (w.statements s) (fun _ => .yes) a.code.run)⟩
  | .sumIn A a => ⟨fun s => C.tidy (C.sum (w.statements s) A.code.run a.code.run)⟩
  | .largest A a => ⟨fun s => C.largest (w.statements s) A.code.run a.code.run⟩
  | .probability φ => ⟨fun s => w.mean C s φ.code.run fun _ => C.ofNat 1⟩
  | .expectation a => ⟨fun s => w.mean C s (fun _ => .yes) a.code.run⟩
  | .card A => ⟨fun s => w.cardIn C s A⟩
  | .mass f A => ⟨fun s => w.massIn C s f A⟩
  | .chanceIn A y => ⟨fun s => s.lookup y C.unknown fun b _ => C.exact (w.marginal b fun q => only (A.test b q) 1)⟩
  | .meanAt i y => ⟨fun s => s.lookup y C.unknown fun b _ => C.exact ((w.marginal b (·.mass i)).mul (w.scaled 1))⟩
  | .focus varies y a => ⟨fun s => (s.focus varies y).rec fun c v k n p => a.code.run ⟨c, v, k, n, p⟩⟩

/-- The truth of a formula in each scene. -/
def Formula.code : Formula → Code Truth
  | .member A y => ⟨fun s => s.lookup y .unknown fun b q => (s.settles A).rec .unknown (.ofBool (A.test b q))⟩
  | .same y z => ⟨fun s => s.lookup y .unknown fun _ _ => s.lookup z .unknown fun _ _ =>
      .ofBool ((s.position y).beq (s.position z))⟩
  | .compare relation a b => ⟨fun s => C.compare relation (a.code.run s) (b.code.run s)⟩
  | .not φ => ⟨fun s => (φ.code.run s).not⟩
  | .connect connective φ ψ => ⟨fun s => .connect connective (φ.code.run s) (ψ.code.run s)⟩
  | .all φ => ⟨fun s => .all (w.statements s) φ.code.run⟩
  | .any φ => ⟨fun s => (Truth.all (w.statements s) fun s => (φ.code.run s).not).not⟩
  | .surely φ => ⟨fun s => .all (w.draws s) φ.code.run⟩
  | .focus varies y φ => ⟨fun s => (s.focus varies y).rec fun c v k n p => φ.code.run ⟨c, v, k, n, p⟩⟩

end

/-- The formula holds of the witness. -/
def Formula.passes (φ : Formula) : Bool := ((φ.code w C P).run .start).isYes

/-- Each hypothesis of the claim holds of the witness, and the conclusion fails. -/
def Claim.fails {Named : Type} (meets : Named → Bool) : Claim Named → Bool
  | assuming hypothesis rest => meets hypothesis && rest.fails meets
  | given φ rest => φ.passes w C P && rest.fails meets
  | asserts φ => φ.not.passes w C P

end

end Innovation.Witness
