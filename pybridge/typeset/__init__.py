"""Claims, arguments and counterexamples in the prose that citations, the site and notebooks show."""
