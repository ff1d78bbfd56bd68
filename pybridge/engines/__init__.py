"""Each engine returns evidence (a witness, or a proof), or declines."""
