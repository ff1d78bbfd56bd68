from pybridge.models.corpus import CORPUS

DEFAULT_ASSUMPTIONS = CORPUS.default_assumptions
