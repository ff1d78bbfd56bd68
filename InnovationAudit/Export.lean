import Innovation.Catalogue.Attribute
import InnovationAudit.Instances
import InnovationAudit.Meaning
import Lean.Elab.Deriving.FromToJson

/-!
# The library as JSON

`pybridge/lean/export.py` imports every module beside this one, and evaluates `exportLibrary`.
-/

namespace Innovation.Audit

open Lean Meta Catalogue

deriving instance ToJson for Source, Standing, Entry

/-- The prover's facts, in a library that has them. -/
def proverFacts : MetaM Json := do
  let exporter := `Innovation.Prover.exportFacts
  unless (← getEnv).contains exporter do return Json.null
  ← unsafe evalConst (MetaM Json) exporter

/-- Writes the catalogue, the meaning of its statements, of their instances and of any `further` definitions, and
the audit of every declaration. -/
def exportLibrary (file : System.FilePath) (further : Array String) : MetaM Unit := do
  let env ← getEnv
  let catalogued := entries.getState env
  let tagged ← (instances.getState env).mapM fun (name, id) => do
    let faults ← (catalogued.filter (·.2.id == id)).flatMapM (faultsOfInstance name ·.1 (catalogued.map (·.1)))
    return (name, id, faults)
  let stated := catalogued.map (·.1) ++ tagged.map (·.1) ++ (further.map String.toName).filter env.contains
  let json := json% {
    entries: $catalogued,
    instances: $tagged,
    facts: $(← proverFacts),
    meanings: $(← meanings stated),
    declarations: $(← (libraryConstants env).mapM describe) }
  IO.FS.writeFile file json.compress

end Innovation.Audit
