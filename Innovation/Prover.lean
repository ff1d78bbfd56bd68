import Innovation.Prover.Facts.Basic
import Innovation.Prover.Facts.Cells
import Innovation.Prover.Facts.Chance
import Innovation.Prover.Facts.Shortfall
import Innovation.Prover.Facts.Symmetric
import Innovation.Prover.Facts.Thresholds
import Innovation.Prover.Sums

/-! # All that a proof written by `innovation prove` may use -/
