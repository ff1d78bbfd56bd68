import Innovation.Prover.Models.Corpus
import Innovation.Prover.Models.Prompted
import Innovation.Prover.Sums.Coarsening
import Innovation.Prover.Sums.CutOff
import Innovation.Prover.Sums.Facts
import Innovation.Prover.Sums.Tactic

/-! # All that a proof from the definitions may use. None of the library's bounds is among it. -/
