import Innovation.Papers.DasSrivastava.Definitions
import Innovation.Papers.DasSrivastava.Existence
import Innovation.Papers.DasSrivastava.InnovationRate
import Innovation.Papers.DasSrivastava.MissingMass
import Innovation.Papers.KalaiVempala

/-!
# Das and Srivastava, "Innovation: An Almost Characterization of Hallucination"

Every result of the paper as printed, and the sharper forms from which they follow. Import this module to use
them without building the real numbers.

The statements use the paper's notation, which `Innovation.Papers.Notation` defines. The corpus size `n` is `X.length`.
-/
