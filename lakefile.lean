import Lake
open Lake DSL

package innovation where
  version := v!"0.2.0"
  description := "Lower bounds on hallucination in language models, after Das and Srivastava and Kalai et al."
  keywords := #["math", "probability", "machine-learning", "language-models", "hallucination"]
  license := "Apache-2.0"
  -- The workbench runs `lean` on the build folder, so what Lake takes from its cache must be put there.
  restoreAllArtifacts := true
  leanOptions := #[
    ⟨`autoImplicit, false⟩,
    ⟨`linter.missingDocs, true⟩,
    -- An ordered field is six classes that travel together; lemmas do not pick among them.
    ⟨`linter.unusedSectionVars, false⟩]

@[default_target]
lean_lib Innovation where
  globs := #[.andSubmodules `Innovation]

/-- What `innovation verify` and `innovation site` run. No theorem depends on it. -/
@[default_target]
lean_lib InnovationAudit where
  globs := #[.submodules `InnovationAudit]
