"""The search among symmetric priors, which are regular at every corpus."""
