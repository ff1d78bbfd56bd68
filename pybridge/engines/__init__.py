"""Each engine answers with evidence, a witness or a proof, or else declines."""
