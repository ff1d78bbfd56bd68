"""The names that a user cannot declare, by model. A model that is not listed reserves all of its own.

These lists never grow. A user's name hides any that is built in later, so stored work keeps its meaning.
"""

_CORPUS = ("c", "Omega", "K", "n", "delta", "r", "O", "g", "p", "pPi", "U", "F", "H", "k", "u", "TV", "Mis")
_PROMPTED = ("c", "Omega", "maxV", "minE", "V", "V_c", "E_c", "p", "phat", "err", "err_iiv", "gap", "delta")
_REGULARITY = ("regular-facts", "r-regular-facts", "regular-probabilities")
_OF_PRIORS = ("sparse", *_REGULARITY, "symmetric", "finite-support", "archimedean")

RESERVED_NAMES = {"corpus": _CORPUS, "sampled": (*_CORPUS, "count", "sr"), "prompted": _PROMPTED}
RESERVED_ASSUMPTIONS = {
    "corpus": _OF_PRIORS,
    "sampled": _OF_PRIORS,
    "prompted": ("valid-data", "plausible", "one-prompt", "archimedean"),
}
