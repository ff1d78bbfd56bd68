import Innovation.Papers.DasSrivastava
import Innovation.Papers.Extensions.Feedback
import Innovation.Papers.Extensions.Loss
import Innovation.Papers.Extensions.Observation
import Innovation.Papers.Extensions.WorstCase
import Innovation.Papers.KalaiEtAl.AnyConfidence
import Innovation.Papers.KalaiEtAl.ArbitraryFacts
import Innovation.Papers.KalaiEtAl.Evaluation
import Innovation.Papers.KalaiEtAl.GoodTuring
import Innovation.Papers.KalaiEtAl.Grading
import Innovation.Papers.KalaiEtAl.MultipleChoice
import Innovation.Papers.KalaiEtAl.Preprint
import Innovation.Papers.KalaiEtAl.Reduction
import Innovation.Papers.KalaiVempala.Corollaries
import Innovation.Papers.KalaiVempala.GoodTuring
import Innovation.Papers.KalaiVempala.Lemmas
import Innovation.Papers.KalaiVempala.Monofact
import Innovation.Papers.KalaiVempala.Posterior
import Innovation.Papers.Sharper.Consequences
import Innovation.Papers.SingletonBound
import Innovation.Papers.Symmetry
import Innovation.Papers.Tightness

/-!
# Innovation: why language models hallucinate

This module imports every bound, each stated over any ordered field. It does not import the real numbers
(`Innovation.Math.Real`), the remarks or the instances; `lake build` checks those too.
-/
