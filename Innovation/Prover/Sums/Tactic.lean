import Innovation.Prover.Sums.Normalise

/-!
# The tactic `sums_to_zero`

It searches for nothing. It is told a term that must be positive by the rule of signs, and has the kernel check
that its normal form is zero.

```
example (f : Ω → R) (h : ∀ y, f y ≤ 1) (many : size Ω < ∑ y, f y) : False := by
  sums_to_zero [] many + sum fun y : Ω => h y
```
-/

namespace Innovation.Prover

open Lean Meta Elab Tactic

/-- A value, with a proof of `Signs.Of signs value`. -/
private structure Signed where
  signs : Expr
  value : Expr
  proof : Expr

/-- `a > b` as `b < a`, and likewise for `≥`. -/
private def turned (e : Expr) : Expr :=
  match_expr e with
  | GT.gt R order a b => mkApp4 (mkConst ``LT.lt [0]) R order b a
  | GE.ge R order a b => mkApp4 (mkConst ``LE.le [0]) R order b a
  | _ => e

/-- With local definitions unfolded, so that equal terms look the same. -/
private def plain (e : Expr) : MetaM Expr := do
  Core.transform (← zetaReduce (← instantiateMVars e)) (post := fun e => return .done (turned e.consumeMData.headBeta))

/-- Elaborates a term. A local name at local names, the usual case, is looked up instead. -/
private def readTerm (stx : Term) (type : Option Expr := none) : TacticM Expr := do
  let context ← getLCtx
  let lookUp (name : Syntax) := (context.findFromUserName? name.getId).map (·.toExpr)
  let inner := match stx with | `(($inner)) => inner | _ => stx
  if let `($f:ident $arguments:ident*) := inner then
    if let (some f, some arguments) := (lookUp f, arguments.mapM (lookUp ·)) then return mkAppN f arguments
  instantiateMVars (← Term.withoutErrToSorry (elabTermEnsuringType stx type))

private def signed (rule : Name) (arguments : Array Expr) : SumsM Signed := do
  let proof ← call rule arguments
  let type ← inferType proof
  return ⟨type.getRevArg! 1, type.appArg!, proof⟩

private def comparison (stx : Term) : SumsM Signed := do
  let proof ← readTerm stx
  let type ← plain (← inferType proof)
  match_expr type with
  | LE.le _ _ a b => signed ``Signs.of_le #[a, b, proof]
  | LT.lt _ _ a b => signed ``Signs.of_lt #[a, b, proof]
  | Eq _ a b => signed ``Signs.of_eq #[a, b, proof]
  | False => signed ``Signs.of_false #[proof]
  | Not denied =>
    match_expr denied with
    | LE.le _ _ a b => signed ``Signs.of_lt #[b, a, ← call ``Signs.lt_of_not_le #[a, b, proof]]
    | LT.lt _ _ a b => signed ``Signs.of_le #[b, a, ← call ``Signs.le_of_not_lt #[a, b, proof]]
    | _ => throwErrorAt stx "expected an inequality under the negation, not{indentExpr denied}"
  | _ => throwErrorAt stx "expected a proof of `a ≤ b`, `a < b`, `a = b` or `False`, not of{indentExpr type}"

private def certificate : (fuel : Nat) → Term → SumsM Signed
  | 0, _ => throwError "the certificate is nested too deeply"
  | fuel + 1, stx => do
    let R := (← read).field[0]!
    let join (rule : Name) (a b : Term) : SumsM Signed := do
      let (a, b) := (← certificate fuel a, ← certificate fuel b)
      signed rule #[a.signs, b.signs, a.value, b.value, a.proof, b.proof]
    let summed (rule : Name) (y : Ident) (type body : Term) (extra : Array Expr) : SumsM Signed := do
      let Ω ← readTerm type
      let finite ← synthInstance (.app (mkConst ``FiniteType) Ω)
      withLocalDeclD y.getId Ω fun y => do
        let inner ← certificate fuel body
        signed rule (#[Ω, finite, inner.signs, ← mkLambdaFVars #[y] inner.value] ++ extra ++
          #[← mkLambdaFVars #[y] inner.proof])
    match stx with
    | `(($inner)) => certificate fuel inner
    | `($a + $b) => join ``Signs.of_add a b
    | `($a * $b) => join ``Signs.of_mul a b
    | `(-$a) => let a ← certificate fuel a; signed ``Signs.of_neg #[a.signs, a.value, a.proof]
    | `($x ^ 2) => signed ``Signs.of_square #[← plain (← readTerm x R)]
    | `($n:num) => signed ``Signs.of_numeral #[mkRawNatLit n.getNat, reflBoolFalse]
    | `($word:ident $arguments:term*) =>
      match word.getId, arguments with
      | `holds, #[P] => signed ``Signs.of_holds #[← plain (← readTerm P (mkSort 0))]
      | `fails, #[P] => signed ``Signs.of_holds #[mkNot (← plain (← readTerm P (mkSort 0)))]
      | `square, #[x] => signed ``Signs.of_square #[← plain (← readTerm x R)]
      | `number, #[x] => signed ``Signs.of_number #[← plain (← readTerm x R)]
      | `sum, #[f] =>
        let `(fun $y:ident : $type => $body) := f | throwErrorAt f "expected `fun y : Ω => _`"
        summed ``Signs.of_sum y type body #[]
      | `others, #[z, f] =>
        let `(fun $y:ident : $type => $body) := f | throwErrorAt f "expected `fun y : Ω => _`"
        summed ``Signs.of_others y type body #[← readTerm z]
      | `given, #[f] =>
        let `(fun $h:ident : $type => $body) := f | throwErrorAt f "expected `fun h : P => _`"
        let P ← plain (← readTerm type (mkSort 0))
        withLocalDeclD h.getId P fun h => do
          let inner ← certificate fuel body
          signed ``Signs.of_given #[inner.signs, P, inner.value, ← mkLambdaFVars #[h] inner.proof]
      | `mean, #[sure, f] =>
        let `(fun $w:ident $h:ident => $body) := f | throwErrorAt f "expected `fun p h => _`"
        let sure ← readTerm sure
        let_expr Chance.Surely _ _ _ W M A := ← instantiateMVars (← inferType sure)
          | throwErrorAt stx "expected something sure"
        withLocalDeclD w.getId W fun w => withLocalDeclD h.getId (A.beta #[w]) fun h => do
          let inner ← certificate fuel body
          signed ``Signs.of_mean #[W, ← plain M, A, sure, inner.signs, ← mkLambdaFVars #[w] inner.value,
            ← proveBounded w depth (← Core.betaReduce inner.value), ← mkLambdaFVars #[w, h] inner.proof]
      | _, _ => comparison stx
    | _ => comparison stx

private def nonzero (b : Expr) : SumsM (Option Expr) := do
  if let some (n + 1) := b.nat? then return ← call ``numeral_ne_zero #[mkRawNatLit (n + 1), reflBoolFalse]
  for (type, proof) in (← read).known do
    if let some (_, a, zero) := type.ne? then if a == b && zero.nat? == some 0 then return proof
    let_expr LT.lt _ _ small large := type | continue
    if small.nat? == some 0 && large == b then return ← call ``ne_zero_of_pos #[b, proof]
    if large.nat? == some 0 && small == b then return ← mkAppM ``Std.ne_of_lt #[proof]
  return none

/-- Each inverse among the atoms that can be cleared, with its denominator: the outer ones first. -/
private def inverses : (fuel : Nat) → List Expr → SumsM (List (Expr × Rewritten × Expr))
  | 0, _ | _, [] => return []
  | fuel + 1, atom :: rest => do
    let_expr Inv.inv _ _ b := atom | inverses fuel rest
    let some proof ← nonzero b | inverses fuel rest
    let value ← normalise [] depth b
    let later ← inverses fuel ((atomsOf depth value.term #[]).toList ++ rest)
    return if later.any (·.1 == atom) then later else (atom, value, proof) :: later

private def refute (stx : Term) : SumsM Expr := do
  let sum ← certificate depth stx
  let positive ← call ``Signs.positive_of #[sum.signs, sum.value, sum.proof, eagerReflBoolTrue]
  let value ← normalise [] depth (← Core.betaReduce sum.value)
  let cleared ← inverses depth (atomsOf depth value.term #[]).toList
  let variables := Variables.of (value.term :: cleared.flatMap fun (atom, b, _) => [atom, b.term])
  let context ← variables.context
  let mut listed : List (Nat × Grind.CommRing.Expr × Grind.CommRing.Expr) := []
  let mut defined ← call ``Quotients.nil #[context[0]!]
  for (atom, b, proof) in cleared.reverse do
    let (x, e) := (variables.atoms.idxOf atom, variables.reify b.term)
    defined ← call ``Quotients.inverse #[context[0]!, toExpr x, toExpr e, toExpr listed, atom.appArg!, proof,
      ← b.equation, ← call ``Rules.same #[atom], defined]
    listed := (x, .num 1, e) :: listed
  let reified := variables.reify value.term
  let polynomial := variables.expand reified
  unless vanishes listed polynomial do
    throwError "the sum is not identically zero: it is {variables.monomials polynomial}"
  call ``absurd_of_expand
    (context ++ #[toExpr listed, defined, sum.value, toExpr reified, positive, ← value.equation, eagerReflBoolTrue])

/-- Closes any goal, given a term that must be positive and is identically zero, in the ordered field called `R`.

A proof of `a ≤ b`, `a < b` or `a = b` stands for `b - a`, and one of `False` for a 1 that is 0. These are joined
by `+`, `*` and `-`, with positive numerals and with:

* `holds P`, `fails P`, `x ^ 2` or `square x`, and `number x`, the last of unknown sign;
* `given fun h : P => c`: the indicator of `P` times `c`, which may use `h`;
* `sum fun y : Ω => c`, and `others z fun y : Ω => c`, which leaves out the term at `z`;
* `mean sure fun p h => c`, where `h` says of the world `p` what `sure` says surely.

The hypotheses in brackets settle indicators, and give the signs of the denominators to clear. -/
scoped syntax (name := sumsToZero) "sums_to_zero " "[" term,* "] " term : tactic

/-- `sums_to_zero`, where each sum, mean and indicator is an unknown. That is quicker, and asks no bound of a mean.
Without the brackets, the signs of the denominators are taken from the hypotheses at hand. -/
scoped syntax (name := sumToZero) "sum_to_zero " ("[" term,* "] ")? term : tactic

/-- Starts a proof by contradiction, with this name for the negation of the goal. -/
scoped macro "suppose_not " name:ident : tactic => `(tactic| refine Classical.byContradiction fun $name => ?_)

/-- The field called `R`, with these hypotheses. -/
private def settingOf (hypotheses : Array Expr) (opens : Bool) : TacticM Setting := do
  let R := (← getLocalDeclFromUserName `R).toExpr
  let field := (← mkAppOptM ``Rules.same (#[some R] ++ .replicate 6 none)).getAppArgs
  let statement (rule : Name) (arguments : Array Expr) := inferType (mkAppN (mkConst rule) (field ++ arguments))
  let one := (← statement ``Signs.of_false #[← mkFreshExprMVar (mkConst ``False)]).appArg!
  let mut known := {}
  for proof in hypotheses do
    known := known.insert (← plain (← inferType proof)) proof
  return {
    field, known, opens
    plus := (← mkAdd one one).appFn!.appFn!
    times := (← mkMul one one).appFn!.appFn!
    minus := (← mkAppM ``Neg.neg #[one]).appFn!
    numerals := one.appArg!.appFn! }

private def close (hypotheses : Array Expr) (opens : Bool) (sum : Term) : TacticM Unit := do
  let absurd ← (refute sum (← settingOf hypotheses opens)).run' {}
  closeMainGoal `sums_to_zero (← mkFalseElim (← getMainTarget) absurd) (checkUnassigned := false)

@[tactic sumsToZero, inherit_doc sumsToZero]
def evalSumsToZero : Tactic := fun stx => withMainContext do
  close (← stx[2].getSepArgs.mapM (readTerm ⟨·⟩)) true ⟨stx[4]⟩

@[tactic sumToZero, inherit_doc sumToZero]
def evalSumToZero : Tactic := fun stx => withMainContext do
  close (← if stx[1].isNone then getLocalHyps else stx[1][1].getSepArgs.mapM (readTerm ⟨·⟩)) false ⟨stx[2]⟩

/-- Proves `Bounded f`, or that for each statement, as `sums_to_zero` does under a mean. -/
scoped elab "is_bounded" : tactic => withMainContext do
  let setting ← settingOf #[] true
  let proof ← forallTelescope (← plain (← getMainTarget)) fun statements goal => do
    let f ← whnfCore goal.appArg!
    withLocalDeclD `w (← whnf (← inferType f)).bindingDomain! fun w => do
      mkLambdaFVars statements (← (proveBounded w depth (← Core.betaReduce (f.app w)) setting).run' {})
  closeMainGoal `is_bounded proof (checkUnassigned := false)

end Innovation.Prover
