"""The version that citations name. `lakefile.lean` and `CITATION.cff` repeat it, and a test keeps them equal.

Between releases it is a development version, since the last release may lack the result that is cited.
"""

VERSION = "0.2.0"
