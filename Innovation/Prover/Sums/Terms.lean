import Lean.Elab.Tactic.ElabTerm
import Lean.Meta.Sym.Arith.ToExpr
import Lean.Data.RArray
import Innovation.Prover.Sums.Identity
import Innovation.Prover.Sums.Rules

/-!
# Terms of an ordered field, for the tactic `sums_to_zero`

Proofs are built by position and left to the kernel, which is far quicker than unification.
-/

namespace Innovation.Prover

open Lean Meta Elab Tactic

/-- The ordered field, and what is known in it. -/
structure Setting where
  /-- `R` and its six instances. -/
  field : Array Expr
  /-- The function `(· + ·)`. -/
  plus : Expr
  /-- The function `(· * ·)`. -/
  times : Expr
  /-- The function `(-·)`. -/
  minus : Expr
  /-- The instance that reads a numeral. -/
  numerals : Expr
  /-- Proofs, by what they prove. -/
  known : ExprMap Expr
  /-- Whether sums, means and indicators are taken apart. If not, each is an unknown. -/
  opens : Bool

/-- A term, and a proof that some other is equal to it. `none` if they are the same. -/
structure Rewritten where
  /-- The new term. -/
  term : Expr
  /-- The equation. -/
  proof : Option Expr := none

/-- Remembers each term's normal form. -/
abbrev SumsM := ReaderT Setting (StateRefT (ExprMap Rewritten) TacticM)

/-- A lemma over the ordered field, at these further arguments. -/
def call (name : Name) (arguments : Array Expr) : SumsM Expr :=
  return mkAppN (mkAppN (mkConst name) (← read).field) arguments

/-- The equation, even if it is trivial. -/
def Rewritten.equation (r : Rewritten) : SumsM Expr := r.proof.elim (call ``Rules.same #[r.term]) pure

/-- `first` rewrote `e`, and `second` rewrote the result. -/
def Rewritten.andThen (e : Expr) (first second : Rewritten) : SumsM Rewritten := do
  let (some a, some b) := (first.proof, second.proof) | return ⟨second.term, first.proof <|> second.proof⟩
  return ⟨second.term, ← call ``Rules.chain #[e, first.term, second.term, a, b]⟩

/-- Rewrites by an equation. -/
def Rewritten.of (proof : Expr) : SumsM Rewritten :=
  return ⟨← Core.betaReduce (← inferType proof).appArg!, proof⟩

/-- A whole number in the field. -/
def numeral (k : Int) : SumsM Expr := do
  let { field, minus, numerals, .. } ← read
  let n := mkRawNatLit k.natAbs
  let size := mkApp3 (mkConst ``OfNat.ofNat [0]) field[0]! n (numerals.app n)
  return if k < 0 then minus.app size else size

/-- The product of the terms, nested to the right. -/
def product : List Expr → SumsM Expr
  | [] => numeral 1
  | [a] => pure a
  | a :: rest => return mkApp2 (← read).times a (← product rest)

/-- The terms that the ring operations do not take apart, in order of first use. -/
def atomsOf : (fuel : Nat) → Expr → Array Expr → Array Expr
  | 0, _, found => found
  | fuel + 1, e, found =>
    if e.isAppOfArity ``HAdd.hAdd 6 || e.isAppOfArity ``HSub.hSub 6 || e.isAppOfArity ``HMul.hMul 6 then
      atomsOf fuel e.appArg! (atomsOf fuel e.appFn!.appArg! found)
    else if e.isAppOfArity ``Neg.neg 3 then atomsOf fuel e.appArg! found
    else if e.isAppOfArity ``HPow.hPow 6 then atomsOf fuel e.appFn!.appArg! found
    else if e.nat?.isSome || found.contains e then found else found.push e

/-- How deeply a term or a certificate may be nested. -/
def depth := 2000

/-- The variables of a polynomial: first the indicators, then the other atoms. -/
structure Variables where
  /-- Their values. -/
  atoms : Array Expr
  /-- How many are indicators. -/
  indicators : Nat

/-- Those of these terms. -/
def Variables.of (terms : List Expr) : Variables :=
  let (indicators, others) := (terms.foldr (atomsOf depth) #[]).partition (·.isAppOf ``indicator)
  ⟨indicators ++ others, indicators.size⟩

/-- The term as an expression in the variables. -/
def Variables.reify (v : Variables) (e : Expr) : Grind.CommRing.Expr := go depth e where
  /-- With a bound on the depth. -/
  go : Nat → Expr → Grind.CommRing.Expr
  | 0, _ => .num 0
  | fuel + 1, e =>
    if e.isAppOfArity ``HAdd.hAdd 6 then .add (go fuel e.appFn!.appArg!) (go fuel e.appArg!)
    else if e.isAppOfArity ``HSub.hSub 6 then .sub (go fuel e.appFn!.appArg!) (go fuel e.appArg!)
    else if e.isAppOfArity ``HMul.hMul 6 then .mul (go fuel e.appFn!.appArg!) (go fuel e.appArg!)
    else if e.isAppOfArity ``Neg.neg 3 then .neg (go fuel e.appArg!)
    else if e.isAppOfArity ``HPow.hPow 6 then .pow (go fuel e.appFn!.appArg!) (e.appArg!.nat?.getD 0)
    else e.nat?.elim (.var (v.atoms.idxOf e)) (.num ·)

/-- The first arguments of the lemmas on `expand`: the values, and a proof that the indicators are idempotent. -/
def Variables.context (v : Variables) : SumsM (Array Expr) := do
  let padded := v.atoms.push (← numeral 0)
  let values ← (RArray.ofArray padded (by simp [padded])).toExpr (← read).field[0]! id
  let mut proof ← call ``Idempotent.zero #[values]
  for atom in v.atoms, index in 0...v.indicators do
    proof ← call ``Idempotent.succ #[values, toExpr index, atom.appArg!, ← call ``Rules.same #[atom], proof]
  return #[values, toExpr v.indicators, proof]

/-- What `expand` gives, by compiled code. -/
def Variables.expand (v : Variables) (e : Grind.CommRing.Expr) : Grind.CommRing.Poly := terms e.toPoly where
  /-- Lowers the exponents of a monomial. -/
  powers : Grind.CommRing.Mon → Grind.CommRing.Mon
  | .unit => .unit
  | .mult ⟨x, k⟩ m => .mult ⟨x, if x < v.indicators then 1 else k⟩ (powers m)
  /-- Lowers those of each term. -/
  terms : Grind.CommRing.Poly → Grind.CommRing.Poly
  | .num k => .num k
  | .add k m p => (terms p).insert k (powers m)

/-- The atoms of a monomial, each as often as its exponent says. -/
def Variables.factors (v : Variables) : Grind.CommRing.Mon → List Expr
  | .unit => []
  | .mult ⟨x, k⟩ m => List.replicate k v.atoms[x]! ++ v.factors m

/-- Each coefficient of a polynomial, with its factors. -/
def Variables.monomials (v : Variables) : Grind.CommRing.Poly → List (Int × List Expr)
  | .num k => if k == 0 then [] else [(k, [])]
  | .add k m p => (k, v.factors m) :: v.monomials p

/-- The equation, if there is one, that takes a step towards the normal form at the head of `e`. -/
def unfolding (e : Expr) : SumsM (Option Expr) := do
  unless (← read).opens || e.isAppOf ``HDiv.hDiv || e.isAppOf ``Inv.inv do return none
  match_expr e with
  | HDiv.hDiv _ _ _ _ a b => call ``Rules.div #[a, b]
  | Distribution.mass _ _ _ Ω finite p A => call ``Rules.mass #[Ω, finite, p, A]
  | Chance.Pr R field order W M A => return mkApp6 (mkConst ``Chance.Pr_eq) R field order W M A
  | Nat.cast _ _ n =>
    match_expr n with
    | card Ω finite A => call ``Rules.card #[Ω, finite, A]
    | size Ω finite => call ``Rules.size #[Ω, finite]
    | _ => return none
  | Inv.inv _ _ x =>
    match_expr x with
    | HMul.hMul _ _ _ _ a b => call ``Rules.inv_mul #[a, b]
    | HDiv.hDiv _ _ _ _ a b => call ``Rules.inv_div #[a, b]
    | HPow.hPow _ _ _ _ a n => call ``Rules.inv_pow #[a, n]
    | Neg.neg _ _ a => call ``Rules.inv_neg #[a]
    | _ => return none
  | indicator _ _ P =>
    if let some h := (← read).known[P]? then return ← call ``Rules.holds #[P, h]
    if let some h := (← read).known[mkNot P]? then return ← call ``Rules.fails #[P, h]
    if let .forallE _ A B _ := P then
      if !B.hasLooseBVars && (← isProp A) then return ← call ``Rules.implies #[A, B]
    match_expr P with
    | True => call ``Rules.holds #[P, mkConst ``True.intro]
    | Not A => call ``Rules.not #[A]
    | And A B => call ``Rules.and #[A, B]
    | Or A B => call ``Rules.or #[A, B]
    | Iff A B => call ``Rules.iff #[A, B]
    | LE.le _ _ a b => call ``Rules.le #[a, b]
    | GE.ge _ _ a b => call ``Rules.le #[b, a]
    | GT.gt _ _ a b => call ``Rules.gt #[a, b]
    | Ne _ a b => call ``Rules.ne #[a, b]
    | _ => return none
  | _ => return none

end Innovation.Prover
