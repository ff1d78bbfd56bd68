"""When a claim's assumptions make its prior symmetric."""

from pybridge.models.claim import Claim, Reading

FINITE_SUPPORT = "finite-support"


def is_symmetric(claim: Claim) -> bool:
    forced = claim.reading is Reading.EVERY_CORPUS and all(
        map(claim.assumes, ("sparse", "regular-facts", FINITE_SUPPORT))
    )
    return forced or claim.assumes("symmetric")
