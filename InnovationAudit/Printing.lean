import Lean.Meta.Eqns
import Lean.Widget.TaggedText

/-!
# Statements as a referee reads them

The text is printed from the checked term, so it shows every hypothesis, even one that a `variable` line
far above the theorem brought in. Each piece of it knows the constant that it stands for, so that the site can link it.
-/

namespace Innovation.Audit

open Lean Meta

/-- Fits half of a page of the site. -/
def lineWidth : Nat := 76

/-- Printing, where the tag `n` of a `Format` stands for the `n`th name of the state. -/
abbrev PrintM := StateRefT (Array Name) MetaM

/-- A term, with each part tagged by the constant at its head, or by no name. -/
def tagged (term : Expr) : PrintM Format := do
  let { fmt, infos } ← withOptions (·.setBool `pp.tagAppFns true) (ppExprWithInfos term)
  let head : Option Elab.Info → Option Name
    | some (.ofTermInfo info) | some (.ofDelabTermInfo { toTermInfo := info, .. }) => info.expr.getAppFn.constName?
    | some (.ofFieldInfo info) => info.projName
    | _ => none
  let rec retag : Format → PrintM Format
    | .tag position inner => do
      let number ← modifyGet fun names => (names.size, names.push ((head infos[position]?).getD .anonymous))
      return .tag number (← retag inner)
    | .append first second => return .append (← retag first) (← retag second)
    | .nest depth inner => return .nest depth (← retag inner)
    | .group inner behavior => return .group (← retag inner) behavior
    | other => return other
  retag fmt

/-- The laid-out text in pieces, each with the name of its innermost tag. -/
partial def pieces (print : PrintM Format) : MetaM (Array (String × Name)) := do
  let (format, names) ← print.run #[]
  let rec flatten (name : Name) : Widget.TaggedText (Nat × Nat) → Array (String × Name)
    | .text text => #[(text, name)]
    | .append parts => parts.flatMap (flatten name)
    | .tag (number, _) inner => flatten names[number]! inner
  return flatten .anonymous (.prettyTagged format (w := lineWidth))

/-- How many binders stand before the colon. -/
def parameterCount : Expr → Nat
  | .forallE name _ body info => if info.isInstImplicit || !name.hasMacroScopes then parameterCount body + 1 else 0
  | _ => 0

/-- A parameter in its brackets. -/
def binder (parameter : LocalDecl) : PrintM Format := do
  let type ← tagged parameter.type
  let named := f!"{parameter.userName.eraseMacroScopes} : {type}"
  return .group <| .nest 2 <| match parameter.binderInfo with
    | .default => f!"({named})"
    | .instImplicit => f!"[{type}]"
    | _ => "{" ++ named ++ "}"

/-- The classes of Lean's core that `OrderedField` bundles, in the order in which the library binds them. -/
def fieldClasses : List Name :=
  [``Grind.Field, ``LE, ``LT, ``Std.IsLinearOrder, ``Std.LawfulOrderLT, ``Grind.OrderedRing]

/-- The parameters in their brackets, each with whether it is a hypothesis. The six classes of an ordered field are
shown as the one that stands for them. -/
partial def binders : List LocalDecl → PrintM (List (Bool × Format))
  | [] => return []
  | parameters@(first :: rest) => do
    let types := (parameters.take fieldClasses.length).map (·.type)
    let numbers := first.type.getAppArgs[0]?
    if types.map (·.getAppFn.constName) == fieldClasses && types.all (·.getAppArgs[0]? == numbers) then
      let bundle ← modifyGet fun names => (names.size, names.push `Innovation.OrderedField)
      let shown := f!"[{Format.tag bundle "OrderedField"} {← tagged numbers.get!}]"
      return (false, shown) :: (← binders (parameters.drop fieldClasses.length))
    return (first.binderInfo.isExplicit && (← isProof first.toExpr), ← binder first) :: (← binders rest)

/-- The name, the parameters, each hypothesis on a line of its own, and the conclusion. -/
def signature (name : Name) : PrintM Format := do
  let type := (← getConstInfo name).type
  forallBoundedTelescope type (parameterCount type) fun parameters conclusion => do
    let parts ← binders (← parameters.toList.mapM (·.fvarId!.getDecl))
    let rows := (parts.splitBy fun first second => !first.1 && !second.1).map fun row =>
      Format.fill (Format.joinSep (row.map (·.2)) Format.line)
    let lines := f!"{privateToUserName name}" :: rows
    return .nest 2 (Format.joinSep lines "\n" ++ " :\n" ++ Format.group (← tagged conclusion))

/-- A definition's value; for a recursive one, its defining equation. -/
def valueText (name : Name) (value : Expr) : PrintM Format := do
  let equation? ← if ← isRecursiveDefinition name then getUnfoldEqnFor? name else pure none
  let shown ← match equation? with
    | some equation => forallTelescope (← getConstInfo equation).type fun _ body => tagged body
    | none => lambdaBoundedTelescope value (parameterCount (← getConstInfo name).type) fun _ => tagged
  return .nest 2 ("  := " ++ Format.group shown)

end Innovation.Audit
