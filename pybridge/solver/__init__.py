"""What the engines share: terms for z3, polynomials, linear programs, and the process that they run in."""
