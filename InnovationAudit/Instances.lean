import InnovationAudit.Declarations

/-!
# Whether an instance applies its theorem

An instance shows that a theorem's hypotheses can hold if it assumes nothing itself, and its proof hands the theorem
all of them.
-/

namespace Innovation.Audit

open Lean Meta

/-- Whether `term` gives `target` at least `arity` arguments, or a lemma that `follow` opens does. A step whose result
is never used does not count. The state holds the terms already searched. -/
partial def applies (target : Name) (arity : Nat) (follow : Name → Option Expr) (term : Expr) :
    StateM ExprSet Bool := do
  if (← get).contains term then return false
  modify (·.insert term)
  let within (parts : List Expr) := parts.anyM (applies target arity follow)
  if term.isAppOf target then
    if arity ≤ term.getAppNumArgs then return true
  match term with
  | .letE _ _ value body _ | .app (.lam _ _ body _) value =>
    within (if body.hasLooseBVar 0 then [body, value] else [body])
  | .app function argument => within [function, argument]
  | .lam _ _ body _ | .mdata _ body | .proj _ _ body => within [body]
  | .const name _ => within (follow name).toList
  | _ => return false

/-- What keeps `case` from being an instance of `result`. It may go through the lemmas of its own module, but not
through another of the `catalogued` theorems. -/
def faultsOfInstance (case result : Name) (catalogued : Array Name) : MetaM (Array String) := do
  let env ← getEnv
  let follow (name : Name) := do
    guard (!catalogued.contains name && libraryModule? env name == libraryModule? env case)
    (← env.find? name).value? true
  let arity ← forallTelescope (← getConstInfo result).type fun parameters _ => do
    return ((← parameters.mapM isProof).popWhile not).size
  let applied := (follow case).any fun proof => (applies result arity follow proof).run' {} |>.run
  let assumed ← forallTelescope (← getConstInfo case).type fun parameters _ =>
    parameters.filterMapM fun parameter => do
      let declaration ← parameter.fvarId!.getDecl
      if declaration.binderInfo.isInstImplicit || !(← isProof parameter) then return none
      return some s!"assumes `{← ppExpr declaration.type}`"
  return if applied then assumed else assumed.push s!"does not apply {result} to all its hypotheses"

end Innovation.Audit
