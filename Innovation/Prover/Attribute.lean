import Lean.Meta.Basic
import Innovation.Catalogue.Attribute

/-!
# Registering a fact with the prover

`@[prover_fact]` reads a lemma's type back into the claim language, so `innovation prove` knows of a fact
exactly what Lean does. The lemma binds the variables and hypotheses of a claim's statement, in any order;
the rest of its type is the claim. A statement about the world stands inside `Surely[p ~ D, ... | X]`. The
prover may put any term for a variable named `δ`. A definition in the namespace `Innovation.Prover` is unfolded,
so that several facts can share a statement.

`@[prover_fact "4.2-sharp"]` also names the catalogued result to credit in a printed argument.

## Facts with names of their own

```
@[prover_fact "markov" says "t*Pr[Z >= t] <= E[Z]" given "Z >= 0" called "Markov's inequality"]
theorem markov (chance : Chance R W) (Z : W → R) (t : R) (boundedZ : Bounded Z)
    (given : chance.Surely fun w => Z w ≥ 0) : t * chance.Pr (fun w => Z w ≥ t) ≤ chance.law.expect fun w => Z w
```

With `says` the claim is written out. Its names are the lemma's binders, and their types tell numbers, sets,
functions and distributions apart; one that takes the world first is random. The other explicit binders are
the model's hypotheses, `chance`, a `bounded...` for each random number or function, and a `given...` for each
`given` text. What follows the colon must be, by definition, what the workbench prints for the claim. A wrong
text proves nothing false: Lean rejects the certificate that relies on it.

`called` is what follows "by" in a printed proof. `effort` says when the prover tries the fact: 0 at once,
1 by default, 2 late, and 3 only if the user names it.
-/

namespace Innovation.Prover

open Lean Meta

/-- What the prover knows of a lemma. -/
structure Fact where
  /-- Its conclusion, in the claim language. -/
  claim : String
  /-- What each variable or hypothesis is, by the name that a claim's statement gives it. -/
  binds : Array String
  /-- Those among them that are explicit arguments. -/
  arguments : Array String
  /-- The id of the catalogued result that it restates, or nothing. -/
  result : String
  /-- Whether the claim was written out with `says`. -/
  written : Bool := false
  /-- What it assumes with probability 1, in the claim language. -/
  given : Array String := #[]
  /-- What follows "by" in a printed proof; empty if it goes without saying. -/
  title : String := ""
  /-- How late the prover tries it, from 0 to 3. -/
  effort : Nat := 1
  /-- Its own names, each after its kind: `params`, `sets`, `functions`, `distributions` or `random`. -/
  names : Array (String × String) := #[]

/-- Each registered lemma. -/
initialize facts : Catalogue.Registry Fact ← Catalogue.mkRegistry Fact

private def head (e : Expr) : Name := e.getAppFn.constName

/-- The name of the role that a binder has in a claim's statement. -/
private def role (binder : LocalDecl) : MetaM (Option String) := do
  let type := binder.type
  match head type with
  | `Innovation.MetaDistribution => return "D"
  | `Innovation.LanguageModel => return "A"
  | `Innovation.Corpus => return "X"
  | ``Nat => return "K"
  | `Innovation.Possible => return "possible"
  | `Innovation.Sparse => return "sparse"
  | `Innovation.RegularFactsAt => return "regularFacts"
  | `Innovation.RRegularFactsAt => return "rRegularFacts"
  | `Innovation.RegularProbabilitiesAt => return "regularProbabilities"
  | `Innovation.Symmetric => return "symmetric"
  | _ =>
    if type.isFVar then return ["δ", "r"].find? (· == binder.userName.toString)
    if type.isForall && head type.bindingBody! == `Innovation.Partition then return "π"
    match_expr type with
    | LE.le numbers _ a b =>
      if a.nat? != some 1 then return none
      if numbers.isConstOf ``Nat then return "K_pos"
      let .fvar id := b | return none
      return if (← id.getUserName) == `r then "r_ge" else none
    | LT.lt numbers _ _ b => return if numbers.isConstOf ``Nat && head b == `Innovation.size then "K_lt" else none
    | _ => return none

/-- The library's name for a mass, a size or a distance, with the names of its last arguments. -/
private def quantity (e : Expr) : Option String :=
  let last := e.getRevArg!
  let isWorld (e : Expr) := e.isBVar
  let isModel (e : Expr) := e.isApp && e.getAppFn.isFVar
  let isCoarse (e : Expr) := head e == `Innovation.coarsen && e.appArg!.getAppFn.isFVar
  let isLevelled (e : Expr) := head e == `Innovation.coarsen && head e.appArg! == `Innovation.levelSets
  let level := "p({z in Omega : g(z) = g(y)})/|{z in Omega : g(z) = g(y)}|"
  match head e with
  | `Innovation.peak =>
    if isModel (last 2) then "max(y in U & F, g(y))" else if isCoarse (last 2) then "max(y in U & F, pPi(y))"
    else if isLevelled (last 2) then s!"max(y in U & F, {level})" else none
  | `Innovation.largest =>
    let weights := (last 0).eta
    if head (last 1) == `Innovation.U && head weights == `Innovation.Distribution.weight && isModel weights.appArg!
    then "max(y in U, g(y))" else none
  | `Innovation.Distribution.mass =>
    match head (last 0) with
    | `Innovation.H => if isModel (last 1) then "g(H)" else none
    | `Innovation.U =>
      if isModel (last 1) then "g(U)" else if isWorld (last 1) then "p(U)"
      else if isCoarse (last 1) then "pPi(U)" else if isLevelled (last 1) then s!"sum(y in U, {level})" else none
    | `Innovation.unseenFacts =>
      if isCoarse (last 1) then "pPi(U & F)" else if isLevelled (last 1) then s!"sum(y in U & F, {level})" else none
    | _ => none
  | `Innovation.Mis => if isModel (last 1) && isWorld (last 0) then "Mis" else none
  | `Innovation.TV => if isModel (last 1) && isCoarse (last 0) then "TV" else none
  | ``Nat.cast =>
    match head (last 0) with
    | `Innovation.card => [(`Innovation.O, "|O|"), (`Innovation.U, "|U|")].lookup (head (last 0).appArg!)
    | `Innovation.size => "|Omega|"
    | ``List.length => "n"
    | _ => if (last 0).isFVar then "K" else none
  | _ => none

private def operators : List (Name × String) :=
  [(``HAdd.hAdd, "+"), (``HSub.hSub, "-"), (``HMul.hMul, "*"), (``HDiv.hDiv, "/"), (``HPow.hPow, "^"),
    (``LE.le, "<="), (``LT.lt, "<"), (``GE.ge, ">="), (``GT.gt, ">"), (``Eq, "="), (``Ne, "!="),
    (``And, "and"), (``Or, "or")]

/-- A term or a proposition in the claim language. The world is a bound variable that is left loose. -/
private def read (fuel : Nat) (e : Expr) : MetaM String := do
  let fuel + 1 := fuel | throwError "the statement is nested too deeply"
  let e := e.consumeMData
  let argument (i : Nat) := read fuel (e.getRevArg! i)
  if let some n := e.nat? then return toString n
  if let some name := quantity e then return name
  if (head e).getPrefix == `Innovation.Prover then
    let definition ← getConstInfo (head e)
    return ← read fuel ((definition.instantiateValueLevelParams! e.getAppFn.constLevels!).beta e.getAppArgs)
  if let some symbol := operators.lookup (head e) then return s!"({← argument 1} {symbol} {← argument 0})"
  if let .forallE _ premise rest _ := e then
    unless rest.hasLooseBVar 0 do return s!"({← read fuel premise} -> {← read fuel rest})"
  if let .fvar id := e then
    if let some name := [(`δ, "delta"), (`r, "r")].lookup (← id.getUserName) then return name
  match head e, e.getAppArgs.back? with
  | ``Not, _ => return s!"(not {← argument 0})"
  | ``Neg.neg, _ => return s!"(-{← argument 0})"
  | `Innovation.maxOf, _ => return s!"max({← argument 1}, {← argument 0})"
  | `Innovation.minOf, _ => return s!"min({← argument 1}, {← argument 0})"
  | `Innovation.PrGiven, some (.lam _ _ event _) => return s!"Pr[{← read fuel event}]"
  | `Innovation.expectGiven, some (.lam _ _ term _) => return s!"E[{← read fuel term}]"
  | _, _ => throwError "the claim language has no word for{indentExpr e}"

private def readFact (type : Expr) (result : String) : MetaM Fact := forallTelescope type fun binders body => do
  let mut fact : Fact := { claim := "", binds := #[], arguments := #[], result }
  let mut premises := #[]
  for binder in binders do
    let declaration ← binder.fvarId!.getDecl
    if let some name ← role declaration then
      unless premises.isEmpty do throwError "`{declaration.userName}` must come before the claim's premises"
      if fact.binds.contains name then throwError "a claim has only one `{name}`"
      fact := { fact with binds := fact.binds.push name }
      if declaration.binderInfo.isExplicit then fact := { fact with arguments := fact.arguments.push name }
    else if declaration.binderInfo.isExplicit then
      unless (← inferType declaration.type).isProp do throwError "`{declaration.userName}` must be implicit"
      premises := premises.push declaration.type
  match head body, body.getAppArgs.back? with
  | `Innovation.SurelyGiven, some (.lam _ _ event _) =>
    unless premises.isEmpty && event.hasLooseBVars do
      throwError "`Surely` must be the whole claim, premises included, and must mention the world"
    return { fact with claim := ← read 200 event }
  | _, _ => return { fact with claim := ← read 200 (premises.foldr (mkForall `_ .default) body) }

private def isStatements (type : Expr) : MetaM Bool := do
  let .fvar id := type | return false
  return [`Ω, `Response].contains (← id.getUserName)

/-- The kinds of an own name of this type; none if it is no such type. -/
private def kinds : Expr → MetaM (List String)
  | .fvar id => return if (← id.getUserName) == `R then ["params"] else []
  | .forallE _ domain value _ => do
    if ← isStatements domain then return if value.isProp then ["sets"] else if value.isFVar then ["functions"] else []
    if head domain == `Innovation.Corpus then return ← kinds value
    return match ← kinds value with | [kind] => [kind, "random"] | _ => []
  | type => return if head type == `Innovation.Distribution then ["distributions"] else []

/-- Adds what the binders say, up to the first premise or bound statement of the claim. -/
private def readBinders (type : Expr) (fact : Fact) : MetaM Fact := forallTelescope type fun binders _ => do
  let mut fact := fact
  for binder in binders do
    let declaration ← binder.fvarId!.getDecl
    let name := declaration.userName.toString
    let explicit := declaration.binderInfo.isExplicit
    if declaration.binderInfo.isInstImplicit then
      let needs := [(`Innovation.Archimedean, "archimedean"), (`Innovation.ExpLog, "logarithms")]
      fact := { fact with binds := fact.binds ++ (needs.lookup (head declaration.type)).toArray }
    else if declaration.userName.hasMacroScopes || (← isStatements declaration.type) then break
    else unless declaration.type.isSort do
      let own ← if ["δ", "r"].contains name then pure [] else kinds declaration.type
      fact := { fact with names := fact.names ++ own.map (·, name) }
      if own.isEmpty && explicit then fact := { fact with arguments := fact.arguments.push name }
      if own.isEmpty && !name.startsWith "bounded" && !name.startsWith "given" then
        fact := { fact with binds := fact.binds.push name }
  unless (fact.arguments.filter (·.startsWith "given")).size == fact.given.size do
    throwError "each `given` text needs one explicit binder whose name starts with `given`"
  return fact

/-- A claim that is written out, with what it assumes, its name in prose, and when to try it. -/
syntax written := &"says " str (&" given " str)* (&" called " str)? (&" effort " num)?

/-- Lets `innovation prove` use this lemma. It may be given the id of the result that it restates. -/
syntax (name := prover_fact) "prover_fact" (ppSpace str)? (ppSpace written)? : attr

initialize registerBuiltinAttribute {
  name := `prover_fact
  descr := "a lemma that `innovation prove` may use"
  add := fun declaration stx _ => do
    if isPrivateName declaration then throwError "a proof in another file cannot cite a private lemma"
    let text (literal : Syntax) := " ".intercalate ((literal.isStrLit?.getD "").splitOn "\n" |>.map (·.trimAscii.copy))
    let (type, result) := ((← getConstVal declaration).type, text stx[1][0])
    let fact ← MetaM.run' <| match stx[2].getOptional? with
      | none => readFact type result
      | some says => readBinders type {
          claim := text says[1], binds := #[], arguments := #[], result, written := true
          given := says[2].getArgs.map (text ·[1]), title := text says[3][1], effort := says[4][1].isNatLit?.getD 1 }
    modifyEnv (facts.addEntry · (declaration, fact)) }

end Innovation.Prover
