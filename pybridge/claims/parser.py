from pybridge.language.signature import Names
from pybridge.language.spelling import ClaimError
from pybridge.models.reading import parse

__all__ = ["ClaimError", "Names", "parse"]
