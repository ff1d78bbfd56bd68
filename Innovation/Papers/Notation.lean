import Innovation.Framework.Assumptions
import Innovation.Framework.Calibration

/-!
# The notation of Das and Srivastava

After `open Paper`, a statement can be written as the paper prints it. As there, the letters stand for what is in
scope: the prior `D`, the model `A`, the corpus `X`, the world `p` and the statements `Ω`. So `g` is `A X`.
-/

namespace Innovation.Paper

set_option hygiene false

/-- The hallucination rate: the mass that the model gives to statements that are not facts. -/
scoped macro "g(H)" : term => `((A X).mass (Innovation.H p))

/-- The innovation rate: the mass that the model gives to unobserved statements. -/
scoped macro "g(U)" : term => `((A X).mass (Innovation.U X))

/-- The missing mass: the mass that the world gives to unobserved statements. -/
scoped macro "p(U)" : term => `(p.mass (Innovation.U X))

/-- The number of observed statements. -/
scoped macro "|O|" : term => `(Innovation.card (Innovation.O X))

/-- The number of unobserved statements. -/
scoped macro "|U|" : term => `(Innovation.card (Innovation.U X))

/-- The number of statements. -/
scoped macro "|Ω|" : term => `(Innovation.size Ω)

/-- The miscalibration of the model. -/
scoped macro "Mis(g,p)" : term => `(Innovation.Mis (A X) p)

/-- The total variation distance from the model to the world coarsened by `π`. -/
scoped macro "‖g" " - " "p^(" π:term ")" "‖" : term => `(Innovation.TV (A X) (Innovation.coarsen p $π))

/-- The probability over the world `p ~ D`, given the corpus. -/
scoped macro "Pr[" event:term " | " corpus:term "]" : term => `(Innovation.PrGiven D $corpus fun p => $event)

/-- Probability 1 over the world `p ~ D`, given the corpus. -/
scoped macro "Surely[" event:term " | " corpus:term "]" : term => `(Innovation.SurelyGiven D $corpus fun p => $event)

/-- The mean over the world `p ~ D`, given the corpus. -/
scoped macro "𝔼[" value:term " | " corpus:term "]" : term => `(Innovation.expectGiven D $corpus fun p => $value)

end Innovation.Paper
