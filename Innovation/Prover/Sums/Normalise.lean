import Innovation.Prover.Sums.Terms

/-!
# The normal form of sums and means

A term becomes a polynomial in atoms. A sum or a mean is an atom only of a sorted product whose every factor
depends on its variable, and a mean stands outside a sum wherever it can. Two terms that are equal by linearity,
by the exchange of `∑` with `𝔼` and by the laws of indicators thus get the same polynomial.
-/

namespace Innovation.Prover

open Lean Meta Elab Tactic

/-- Proves that `e` is a bounded function of the world `w`: by its shape, by a hypothesis, or by `bounded`. -/
def proveBounded (w : Expr) : (fuel : Nat) → Expr → SumsM Expr
  | 0, _ => throwError "the term is nested too deeply"
  | fuel + 1, e => do
    let W ← inferType w
    let varying (e : Expr) := mkLambdaFVars #[w] e
    let both (name : Name) (a b : Expr) : SumsM Expr := do
      call name #[W, ← varying a, ← varying b, ← proveBounded w fuel a, ← proveBounded w fuel b]
    let each (Ω f : Expr) : SumsM (Array Expr) := withLocalDeclD `y Ω fun y =>
      return #[← mkLambdaFVars #[y, w] (f.beta #[y]), ← mkLambdaFVars #[y] (← proveBounded w fuel (f.beta #[y]))]
    unless e.containsFVar w.fvarId! do return ← call ``Bounded.const #[W, e]
    let byTactic : SumsM Expr := do
      let goal ← mkAppM ``Bounded #[← varying e]
      elabTermEnsuringType (← `(by first | assumption | apply_assumption <;> fail | bounded)) goal
    match_expr e with
    | indicator _ _ P => call ``Bounded.indicator #[W, ← varying P]
    | HAdd.hAdd _ _ _ _ a b => both ``Bounded.add a b
    | HSub.hSub _ _ _ _ a b => both ``Bounded.sub a b
    | HMul.hMul _ _ _ _ a b =>
      -- `x * log (x / c)` is bounded, though its second factor is not.
      let isWhole := b.isAppOf `Innovation.ExpLog.log && a.isAppOf ``Distribution.weight && a.containsFVar w.fvarId! &&
        (b.appArg! == a || b.appArg!.isAppOf ``HDiv.hDiv && b.appArg!.getRevArg! 1 == a)
      if isWhole then byTactic else both ``Bounded.mul a b
    | Neg.neg _ _ a => call ``Bounded.neg #[W, ← varying a, ← proveBounded w fuel a]
    | HPow.hPow _ _ _ _ a n => call ``Bounded.pow #[W, ← varying a, n, ← proveBounded w fuel a]
    | Distribution.weight _ _ _ Ω finite p y => call ``Bounded.weight #[W, Ω, finite, ← varying p, ← varying y]
    | Distribution.mass _ _ _ Ω finite p A => call ``Bounded.mass #[W, Ω, finite, ← varying p, ← varying A]
    | sum _ _ Ω finite f => call ``Bounded.sum (#[W, Ω, finite] ++ (← each Ω f))
    | _ =>
      let last := e.getRevArg!
      if e.isAppOf ``maxOf then return ← both ``Bounded.maxOf (last 1) (last 0)
      if e.isAppOf ``minOf then return ← both ``Bounded.minOf (last 1) (last 0)
      if e.isAppOf ``largest then
        return ← call ``Rules.bounded_largest (#[W, last 3, last 2, ← varying (last 1)] ++ (← each (last 3) (last 0)))
      if e.isAppOf ``absOf then return ← proveBounded w fuel (← unfoldDefinition e)
      if e.isAppOf ``smallest then return ← proveBounded w fuel (← unfoldDefinition e)
      if e.isAppOf ``Inv.inv && (last 0).isAppOf ``Nat.cast then
        return ← call ``Rules.bounded_inverse_cast #[W, ← varying (last 0).appArg!]
      if let some step ← unfolding e then
        let { term, .. } ← Rewritten.of step
        return ← call ``Rules.bounded_eq #[W, ← varying e, ← varying term, ← varying step, ← proveBounded w fuel term]
      byTactic

/-- The body of a binder as `c₁ * f₁ + (c₂ * f₂ + ⋯ + 0)`, where only the `fᵢ` depend on `x`. -/
private def separate (x body : Expr) (flat : Rewritten) : SumsM (List (Expr × List Expr) × Expr × Expr) := do
  let { plus, times, .. } ← read
  let variables := Variables.of [flat.term]
  let reified := variables.reify flat.term
  let mut groups : Array (Expr × List Expr) := #[]
  for (k, factors) in variables.monomials (variables.expand reified) do
    let (inner, outer) := factors.partition (·.containsFVar x.fvarId!)
    let (inner, c) := (inner.mergeSort fun a b => !b.lt a, ← product ((← numeral k) :: outer))
    groups := match groups.findIdx? (·.2 == inner) with
      | some index => groups.modify index fun (others, _) => (mkApp2 plus c others, inner)
      | none => groups.push (c, inner)
  let term ← groups.foldrM (init := ← numeral 0) fun (c, inner) rest =>
    return mkApp2 plus (mkApp2 times c (← product inner)) rest
  let same ← call ``eq_of_expand
    ((← variables.context) ++ #[toExpr reified, toExpr (variables.reify term), eagerReflBoolTrue])
  let proof ← (← flat.andThen body ⟨term, same⟩).equation
  return (groups.toList, ← mkLambdaFVars #[x] term, ← mkLambdaFVars #[x] proof)

/-- Applies a linear operator to each part. `part` gives the value at one product, with a proof for `cons`. -/
private def linear (x : Expr) (cons : Array Expr → SumsM Expr) (nil : Expr) (part : List Expr → SumsM (Expr × Expr))
    (groups : List (Expr × List Expr)) : SumsM (Expr × Expr) := do
  let { plus, times, .. } ← read
  let (_, value, proof) ← groups.foldrM (init := (← numeral 0, ← numeral 0, nil)) fun (c, inner) (rest, b, hb) => do
    let (f, (a, ha)) := (← product inner, ← part inner)
    let proof ← cons #[c, ← mkLambdaFVars #[x] f, ← mkLambdaFVars #[x] rest, a, b, ha, hb]
    return (mkApp2 plus (mkApp2 times c f) rest, mkApp2 plus (mkApp2 times c a) b, proof)
  return (value, proof)

/-- For the factors of a sum over `y`, of which just one is a mean: the equation that takes the mean outside. -/
private def exchange (worlds : List Expr) (Ω finite y : Expr) (factors : List Expr) : SumsM (Option Expr) := do
  let ([mean], others) := factors.partition (·.isAppOf ``Probability.expect) | return none
  if others.any fun e => worlds.any (e.containsFVar ·.fvarId!) then return none
  let (W, P, f) := (mean.getRevArg! 2, mean.getRevArg! 1, mean.getRevArg! 0)
  let (given, c) := (← product factors, ← product others)
  let wanted := mkApp2 (← read).times mean c
  let variables := Variables.of [given]
  let reordered ← call ``eq_of_expand ((← variables.context) ++
    #[toExpr (variables.reify given), toExpr (variables.reify wanted), eagerReflBoolTrue])
  let bounded ← withLocalDeclD `w W fun w => proveBounded w depth (f.beta #[w])
  let each (e : Expr) := mkLambdaFVars #[y] e
  let swapped ← call ``Rules.exchange #[W, P, Ω, finite, ← each c, ← each f, ← each bounded]
  call ``Rules.sum_eq
    #[Ω, finite, ← each given, ← each wanted, (← Rewritten.of swapped).term, ← each reordered, swapped]

/-- The term as a polynomial in atoms. `worlds` are the variables of the means that enclose it. -/
def normalise (worlds : List Expr) : (fuel : Nat) → Expr → SumsM Rewritten
  | 0, _ => throwError "the term is nested too deeply"
  | fuel + 1, e => do
    if let some known := (← get)[e]? then return known
    let after (e step : Expr) : SumsM Rewritten := do
      let first ← Rewritten.of step
      first.andThen e (← normalise worlds fuel first.term)
    let unary (f a : Expr) : SumsM Rewritten := do
      let a' ← normalise worlds fuel a
      return ⟨f.beta #[a'.term], ← a'.proof.mapM (call ``Rules.unary #[f, a, a'.term, ·])⟩
    let binary (a b : Expr) : SumsM Rewritten := do
      let (f, a', b') := (e.appFn!.appFn!, ← normalise worlds fuel a, ← normalise worlds fuel b)
      if a'.proof.isNone && b'.proof.isNone then return { term := e }
      return ⟨mkApp2 f a'.term b'.term, ← call ``Rules.binary #[f, a, a'.term, b, b'.term, ← a'.equation, ← b'.equation]⟩
    if !(← read).opens && (e.isAppOf ``sum || e.isAppOf ``Probability.expect) then return { term := e }
    let result ← match_expr e with
      | HAdd.hAdd _ _ _ _ a b => binary a b
      | HSub.hSub _ _ _ _ a b => binary a b
      | HMul.hMul _ _ _ _ a b => binary a b
      | Neg.neg _ _ a => unary e.appFn! a
      | HPow.hPow R _ _ _ a n => unary (.lam `x R (mkApp2 e.appFn!.appFn! (.bvar 0) n) .default) a
      | sum _ _ Ω finite f => withLocalDeclD `y Ω fun y => do
        let (groups, g, same) ← separate y (f.beta #[y]) (← normalise worlds fuel (f.beta #[y]))
        let part (factors : List Expr) : SumsM (Expr × Expr) := do
          let atom := e.appFn!.app (← mkLambdaFVars #[y] (← product factors))
          let value ← (← exchange worlds Ω finite y factors).elim (pure { term := atom }) (after atom)
          return (value.term, ← value.equation)
        let (value, proof) ← linear y (call ``Rules.sum_cons <| #[Ω, finite] ++ ·) (← call ``Rules.sum_nil #[Ω, finite])
          part groups
        return ⟨value, ← call ``Rules.sum_eq #[Ω, finite, f, g, value, same, proof]⟩
      | Probability.expect _ _ _ W P f => withLocalDeclD `w W fun w => do
        let (groups, g, same) ← separate w (f.beta #[w]) (← normalise (w :: worlds) fuel (f.beta #[w]))
        let part (factors : List Expr) : SumsM (Expr × Expr) := do
          let body ← product factors
          if factors.isEmpty then return (body, ← call ``Rules.mean_const #[W, P, body])
          let h ← mkLambdaFVars #[w] body
          return (e.appFn!.app h, ← call ``Rules.mean_atom #[W, P, h, ← proveBounded w depth body])
        let (value, proof) ← linear w (call ``Rules.mean_cons <| #[W, P] ++ ·)
          (← call ``Rules.mean_const #[W, P, ← numeral 0]) part groups
        return ⟨value, ← call ``Rules.mean_eq #[W, P, f, g, value, same, proof]⟩
      | _ => do (← unfolding e).elim (pure { term := e }) (after e)
    modify (·.insert e result)
    return result

end Innovation.Prover
