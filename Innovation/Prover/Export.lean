import Lean.Data.Json.FromToJson.Basic
import Innovation.Prover.Attribute

/-! # The prover's facts as JSON, for the catalogue -/

namespace Innovation.Prover

open Lean

/-- Every registered fact, by module and then in the order written, which is the order in which to try them. -/
def exportFacts : MetaM Json := do
  let env ← getEnv
  let home (name : Name) := toString <| (env.getModuleIdxFor? name).elim env.mainModule (env.header.moduleNames[·]!)
  let sorted := (facts.getState env).toList.mergeSort fun a b => home a.1 ≤ home b.1
  return toJson <| sorted.map fun (name, fact) => Json.mkObj <| [
    ("lean", toJson name), ("module", home name), ("claim", fact.claim), ("binds", toJson fact.binds),
    ("arguments", toJson fact.arguments), ("result", fact.result), ("written", fact.written),
    ("given", toJson fact.given), ("title", fact.title), ("effort", fact.effort)] ++
    ["params", "sets", "functions", "distributions", "random"].map fun kind : String =>
      (kind, toJson <| fact.names.filterMap fun ((its, name) : String × String) => if its == kind then some name else none)

end Innovation.Prover
