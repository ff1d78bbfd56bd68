import Lean.Elab.Frontend

/-! A Lean that checks one file after another; `warm.py` runs it.

Each file starts from the snapshot of its own imports, as under `lean --incr-load`. Environments are
immutable, so a file sees nothing of an earlier one, nor of what this program imports.

A request is one line of JSON, `[snapshot, text]`. The answer is what `lean --json` would print, and then
a line with its exit code. Whatever goes wrong ends the process, and the caller starts a Lean of its own. -/

open Lean

/-- The layout of a snapshot's file, which is private to `Lean.Elab.Frontend`. -/
structure Saved where
  start : Language.Lean.InitialSnapshot
  withInitializers : Array Nat

structure Loaded where
  /-- Compiled files, by path. Snapshots point into them, and each has only one address to be mapped at. -/
  regions : Std.HashMap String CompactedRegion
  snapshots : Std.HashMap String Language.Lean.InitialSnapshot := {}
  /-- The modules whose initializers have run, in that order. -/
  initialized : Array Name := #[]

abbrev WarmM := StateRefT Loaded IO

/-- The parts of one compiled module, each of which may point into those before it. -/
unsafe def mapParts (parts : Array System.FilePath) : WarmM (Array CompactedRegion) :=
  parts.foldlM (init := #[]) fun earlier path => do
    if let some region := (← get).regions[path.toString]? then return earlier.push region
    let (_, region) ← CompactedRegion.read (α := ModuleData) path earlier
    modify fun loaded => { loaded with regions := loaded.regions.insert path.toString region }
    return earlier.push region

/-- Initializers number the extensions of an environment, so all snapshots must agree on their order. -/
unsafe def runInitializers (env : Environment) (indices : Array Nat) : WarmM Unit := do
  let names := env.header.moduleNames
  let ours := indices.map (names[·]!) |>.filter fun name => ![`Init, `Std, `Lean].contains name.getRoot
  let before := (← get).initialized
  unless ours.isPrefixOf before || before.isPrefixOf ours do throw (.userError "other initializers")
  if before.size < ours.size then modify ({ · with initialized := ours })
  enableInitializersExecution
  withImporting (runInitAttrsForModules env indices {})

unsafe def load (file : String) : WarmM Language.Lean.InitialSnapshot := do
  if let some start := (← get).snapshots[file]? then return start
  let listed ← IO.FS.readFile (file ++ ".deps")
  let modules : Array ModuleArtifacts ← IO.ofExcept (Json.parse listed >>= fromJson?)
  let regions ← modules.flatMapM fun each => return (← mapParts each.oleanParts) ++ (← mapParts each.irParts)
  let (saved, _) ← CompactedRegion.read (α := Saved) file regions
  let some imported := saved.start.processedResult.get | throw (.userError "the imports failed")
  runInitializers imported.cmdState.env saved.withInitializers
  modify fun loaded => { loaded with snapshots := loaded.snapshots.insert file saved.start }
  return saved.start

def giveUp {α} : IO α := IO.Process.forceExit 2

def check (start : Language.Lean.InitialSnapshot) (text : String) : IO Unit := do
  -- Imports are asked for only if they are not those of the snapshot.
  let result ← Language.Lean.process (fun _ => giveUp) start { Parser.mkInputContext text "<stdin>" with }
  let failed ← (Language.toSnapshotTree result).runAndReport {} (json := true)
  IO.println failed.toNat
  (← IO.getStdout).flush

unsafe def serve : WarmM Unit := do
  repeat
    let line ← (← IO.getStdin).getLine
    let (file, text) ← IO.ofExcept (Json.parse line >>= fromJson? (α := String × String))
    let start ← load file
    -- This thread goes back to reading, so that the end of the input ends even an endless check.
    discard <| IO.asTask (prio := .dedicated) (try check start text catch _ => giveUp)

/-- It runs as a command, since only then is this program's own environment at hand. -/
unsafe def run : CoreM Unit := do
  let regions := (← getEnv).header.regions.map fun region => (region.filePath.toString, region)
  -- A command's streams are redirected, but not those of a new thread.
  let serving ← IO.asTask (prio := .dedicated) (serve.run' { regions := .ofArray regions })
  discard (IO.wait serving)
  giveUp

#eval run
