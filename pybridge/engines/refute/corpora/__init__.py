"""The search for a claim about a random corpus, which lists the corpora and needs no solver."""
