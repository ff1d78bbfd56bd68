import Lean.Elab.Command
import Lean.Replay
import Lean.Util.CollectAxioms

/-!
# Whether a compiled certificate proves a given statement

This runs in a process of its own, which imports the library and reads the certificate only as data. So the
certificate's notation, instances and options have no say in what the statement means or in what the kernel
checks. The method is that of Lean's `comparator`.
-/

namespace Innovation.Audit

open Lean Elab Command

/-- What a proof rests on: declarations of the certificate, and names that it leaves to the library. -/
structure Support where
  /-- To be replayed. -/
  own : Std.HashMap Name ConstantInfo := {}
  /-- Already checked, when the library was built. -/
  borrowed : NameSet := {}

/-- Follows `name` through the declarations of the certificate. -/
partial def gather (declared : Std.HashMap Name ConstantInfo) (name : Name) : StateT Support CoreM Unit := do
  if (← get).own.contains name then return
  if (← getEnv).contains name then
    -- Lean derives some theorems on demand, in whichever file first needs them.
    if declared[name]?.any (!·.isTheorem) then throwError "it declares a {name} of its own"
    return ← modify fun support => { support with borrowed := support.borrowed.insert name }
  let some info := declared[name]? | throwError "{name} is declared neither there nor in the library"
  match info with
  | .thmInfo _ | .defnInfo _ | .opaqueInfo _ => pure ()
  | .axiomInfo _ => throwError "it depends on the axiom {name}"
  -- Several known faults of the kernel need a crafted inductive type, and no certificate needs any.
  | _ => throwError "it depends on {name}, of an inductive type of its own"
  modify fun support => { support with own := support.own.insert name info }
  for used in info.getUsedConstantsAsSet do gather declared used

/-- Throws unless the kernel, after replaying the proof of `name`, accepts it as a proof of `statement`. -/
def judge (compiled : System.FilePath) (name : Name) (statement : Expr) : CoreM Unit := do
  let (data, _) ← readModuleData compiled
  let declared := Std.HashMap.ofArray (data.constants.map fun info => (info.name, info))
  let some info := declared[name]? | throwError "it has no theorem {name}"
  let ((), support) ← (gather declared name).run {}
  for borrowed in support.borrowed do
    for used in ← collectAxioms borrowed do
      unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
        throwError "it depends on the axiom {used}"
  let replayed ← (← getEnv).replay support.own
  let value := mkConst name (info.levelParams.map fun _ => .zero)
  let restated := Declaration.thmDecl { name := .num name 0, levelParams := [], type := statement, value }
  if let .error _ := replayed.toKernelEnv.addDeclCore 0 0 restated none then
    throwError "its theorem {name} states something else"

/-- `#judge "FILE.olean" "THEOREM" STATEMENT` says `accepted`, or why not. -/
elab "#judge " compiled:str name:str statement:term : command => liftTermElabM do
  let stated ← Term.withoutErrToSorry (Term.elabTermAndSynthesize statement (some (.sort .zero)))
  judge compiled.getString name.getString.toName stated
  logInfo "accepted"

end Innovation.Audit
