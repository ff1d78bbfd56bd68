"""The entry points to the claim language that the manual shows."""
