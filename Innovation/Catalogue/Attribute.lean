import Lean.Attributes
import Lean.EnvExtension
import Innovation.Catalogue.Entry

/-!
# The attributes that fill the catalogue

```
@[catalogued {
  id := "3.2"
  kind := "Observation"
  title := "Hallucination implies innovation"
  source := dasSrivastava
  standing := printed
  statement := r"If $O \subseteq F$ then $g(H) \le g(U)$."
  claim := "g(H) <= g(U)" }]
theorem ...

@[instance_of "3.2"]
theorem ...
```

Every certificate imports this file. So it reads the fields itself: importing Lean's elaborator to do
that would cost each certificate a second.

## Main definitions

* `@[catalogued { ... }]` registers a theorem with the fields of an `Entry`.
* `@[catalogued base { ... }]` starts from the entry `Innovation.Catalogue.base`, which holds what several results
  share. The statement, the departures and the notes add to those of the base; other fields replace them.
* `@[instance_of "id" ...]` marks a theorem as a case where those results' hypotheses hold and their
  bounds say something.
-/

namespace Innovation.Catalogue

open Lean

/-- A list of tagged declarations that is kept across imports. -/
abbrev Registry (α : Type) := SimplePersistentEnvExtension (Name × α) (Array (Name × α))

/-- Makes a `Registry`; call it under `initialize`. -/
def mkRegistry (α : Type) (name : Name := by exact decl_name%) : IO (Registry α) :=
  registerSimplePersistentEnvExtension { name, addEntryFn := Array.push, addImportedFn := Array.flatten }

/-- Each catalogued theorem, with its entry. -/
initialize entries : Registry Entry ← mkRegistry Entry

/-- Each proved instance, with the id of its result. -/
initialize instances : Registry String ← mkRegistry String

/-- A list of strings. -/
syntax strings := "[" str,*,? "]"

/-- One field of an entry. -/
syntax field := ident " := " (str <|> ident <|> strings) ","?

/-- Registers a theorem in the catalogue. The fields are those of `Innovation.Catalogue.Entry`. -/
syntax (name := catalogued) "catalogued " (ident)? "{" field* "}" : attr

/-- Marks a theorem as a case where the hypotheses of these results hold and their bounds say something. -/
syntax (name := instance_of) "instance_of" (ppSpace str)+ : attr

private def readString (value : Syntax) : AttrM String := do
  let some text := value.isStrLit? | throwErrorAt value "expected a string"
  return text

private def readStrings (value : Syntax) : AttrM (List String) := do
  unless value.isOfKind ``strings do throwErrorAt value "expected a list of strings"
  value[1].getSepArgs.toList.mapM readString

private def readChoice {α : Type} (choices : List (Name × α)) (value : Syntax) : AttrM α := do
  let some choice := choices.lookup value.getId
    | throwErrorAt value "expected one of {choices.map (·.1)}"
  return choice

private def readSource : Syntax → AttrM Source := readChoice
  [(`dasSrivastava, .dasSrivastava), (`kalaiVempala, .kalaiVempala), (`kalaiEtAl, .kalaiEtAl),
    (`library, .library)]

private def readStanding : Syntax → AttrM Standing := readChoice
  [(`printed, .printed), (`sharper, .sharper), (`tightness, .tightness), (`erratum, .erratum), (`remark, .remark),
    (`known, .known), (`corollary, .corollary), (`new, .new)]

private def readField (entry : Entry) (field : Syntax) : AttrM Entry := do
  let value := field[2]
  match field[0].getId.toString with
  | "id" => return { entry with id := ← readString value }
  | "kind" => return { entry with kind := ← readString value }
  | "title" => return { entry with title := ← readString value }
  | "source" => return { entry with source := ← readSource value }
  | "printedAs" => return { entry with printedAs := ← readString value }
  | "preprintAs" => return { entry with preprintAs := ← readString value }
  | "dueTo" => return { entry with dueTo := ← readStrings value }
  | "background" => return { entry with background := ← readString value }
  | "meaning" => return { entry with meaning := ← readString value }
  | "standing" => return { entry with standing := ← readStanding value }
  | "statement" => return { entry with statement := entry.statement ++ " " ++ (← readString value) }
  | "sketch" => return { entry with sketch := ← readString value }
  | "departures" => return { entry with departures := entry.departures ++ (← readStrings value) }
  | "notes" => return { entry with notes := entry.notes ++ (← readStrings value) }
  | "under" => return { entry with under := ← readString value }
  | "assumes" => return { entry with assumes := ← readStrings value }
  | "claim" => return { entry with claim := ← readString value }
  | "sets" => return { entry with sets := ← readStrings value }
  | "functions" => return { entry with functions := ← readStrings value }
  | "params" => return { entry with params := ← readStrings value }
  | "distributions" => return { entry with distributions := ← readStrings value }
  | "random" => return { entry with random := ← readStrings value }
  | "lets" => return { entry with lets := ← readStrings value }
  | "sharpens" => return { entry with sharpens := ← readStrings value }
  | "tightens" => return { entry with tightens := ← readStrings value }
  | "followsFrom" => return { entry with followsFrom := ← readStrings value }
  | "corrects" => return { entry with corrects := ← readStrings value }
  | "varies" => return { entry with varies := ← readStrings value }
  | "concerns" => return { entry with concerns := ← readStrings value }
  | other => throwErrorAt field[0] "`{other}` is not a field of `Innovation.Catalogue.Entry`"

private def readBase (name : Syntax) : AttrM Entry := withRef name do
  let env ← getEnv
  ofExcept <| unsafe env.evalConstCheck Entry {} ``Entry (`Innovation.Catalogue ++ name.getId)

initialize registerBuiltinAttribute {
  name := `catalogued
  descr := "a result that users can list, show and cite"
  add := fun declaration stx _ => do
    let base ← stx[1].getOptional?.mapM readBase
    let entry ← stx[3].getArgs.foldlM readField (base.getD {})
    if entry.id.isEmpty || entry.title.isEmpty || entry.statement.isEmpty then
      throwError "a catalogue entry needs an `id`, a `title` and a `statement`"
    unless entry.corrects.isEmpty || entry.standing matches .erratum do
      throwError "only an erratum `corrects` a result; use `concerns`"
    if entry.followsFrom.isEmpty && entry.standing matches .corollary then
      throwError "a corollary names the result that it `followsFrom`"
    modifyEnv (entries.addEntry · (declaration, entry)) }

initialize registerBuiltinAttribute {
  name := `instance_of
  descr := "a case where a catalogued result says something"
  add := fun declaration stx _ => do
    for id in ← stx[1].getArgs.mapM readString do
      modifyEnv (instances.addEntry · (declaration, id)) }

end Innovation.Catalogue
