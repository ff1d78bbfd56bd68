import InnovationAudit.Declarations
import InnovationAudit.Printing
import Lean.Meta.Tactic.Delta

/-!
# What a statement means

A statement's meaning is its term without proofs or bound names, and the same for each definition that
it mentions. So it survives a new proof, comment or notation, and no other change.

## Main definitions

* `meaning`: a digest of one declaration, its readable form, and the definitions that it mentions.
* `meanings`: those of some theorems, and of everything that their statements depend on.
-/

namespace Innovation.Audit

open Lean Meta

/-- Whether the compiler chose this name, as it does for a matcher. Such names shift when proofs do. -/
def isAuxiliary (name : Name) : Bool := (privateToUserName name).isInternalDetail

/-- The term with its proofs blanked and the library's auxiliary definitions unfolded. -/
def withoutProofs (term : Expr) : MetaM Expr := do
  let env ← getEnv
  let unfolded ← deltaExpand term fun name =>
    (libraryModule? env name).isSome && isAuxiliary name && !wasOriginallyTheorem env name
  Meta.transform unfolded fun part => return if ← isProof part then .done (mkConst ``trivial) else .continue

/-- A digest that ignores bound names and the module of a private name. -/
partial def digestOf (term : Expr) : MonadCacheT ExprStructEq UInt64 IO UInt64 :=
  checkCache (ExprStructEq.mk term) fun _ => do
    let node (tag : UInt64) (parts : List Expr) := return (← parts.mapM digestOf).foldl mixHash tag
    match term with
    | .app function argument => node 1 [function, argument]
    | .lam _ type body _ => node 2 [type, body]
    | .forallE _ type body _ => node 3 [type, body]
    | .letE _ type value body _ => node 4 [type, value, body]
    | .proj _ index value => node (mixHash 5 (hash index)) [value]
    | .mdata _ inner => digestOf inner
    | .const name _ => return mixHash 6 (hash (privateToUserName name).toString)
    | .bvar index => return mixHash 7 (hash index)
    | .lit (.natVal number) => return mixHash 8 (hash (toString number))
    | other => return mixHash 9 (hash (toString other))

/-- The declaration that a reader would look up: a type, for its constructors, fields and recursors. -/
def ownerOf (env : Environment) (name : Name) : Name :=
  match env.getProjectionFnInfo? name, env.find? name with
  | some field, _ => field.ctorName.getPrefix
  | _, some (.ctorInfo constructor) => constructor.induct
  | _, some (.recInfo _) => name.getPrefix
  | _, _ => if isAuxRecursor env name || isNoConfusion env name then name.getPrefix else name

/-- One declaration's digest and readable form, and the library's definitions that it mentions. -/
def meaning (name : Name) : MetaM (Json × Array Name) := do
  let env ← getEnv
  let info ← getConstInfo name
  let mut terms := [info.type]
  let mut text := [← pieces (signature name)]
  match info with
  | .inductInfo type =>
    for constructor in type.ctors do
      terms := terms ++ [mkStrLit constructor.getString!, (← getConstInfo constructor).type]
      text := text ++ [← pieces (signature constructor)]
    if isStructure env name then
      terms := terms ++ (getStructureFields env name).toList.map (mkStrLit ·.toString)
  | .defnInfo { value, .. } | .opaqueInfo { value, .. } =>
    terms := terms ++ [value]
    text := text ++ [← pieces (valueText name value)]
  | _ => pure ()
  let bare ← terms.mapM withoutProofs
  let digest := (← (bare.mapM digestOf).run).foldl mixHash 0
  let mentions := (bare.flatMap (·.getUsedConstants.toList)).filter (libraryModule? env · |>.isSome)
    |>.map (ownerOf env) |>.eraseDups |>.erase name |>.toArray
  let json := json% {
    digest: $(digest.toBitVec.toHex),
    pieces: $(([("\n", Name.anonymous)].intercalate (text.map (·.toList))).map fun (piece, head) =>
      (piece, if head.isAnonymous then "" else (ownerOf env head).toString (escape := false))),
    mentions: $(mentions.map (·.toString (escape := false))) }
  return (json, mentions)

/-- The meanings of `theorems` and of all that their statements depend on, by name. -/
def meanings (theorems : Array Name) : MetaM Json := do
  let mut found : NameMap Json := {}
  let mut waiting := theorems
  while h : 0 < waiting.size do
    let name := waiting.back
    waiting := waiting.pop
    unless found.contains name do
      let (json, mentions) ← meaning name
      found := found.insert name json
      waiting := waiting ++ mentions
  return Json.mkObj (found.toList.map fun (name, json) => (name.toString (escape := false), json))

end Innovation.Audit
