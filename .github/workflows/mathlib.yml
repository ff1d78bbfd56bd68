# The tests use stand-ins for Mathlib. This job uses the real one; it has not been run yet.
name: Mathlib

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    defaults:
      run:
        working-directory: examples/mathlib
    steps:
      - uses: actions/checkout@v7
      - name: Install Lean
        run: |
          curl -sSfL https://elan.lean-lang.org/elan-init.sh | sh -s -- -y --default-toolchain none
          echo "$HOME/.elan/bin" >> "$GITHUB_PATH"
          cp ../../lean-toolchain .
      - run: lake update
      - run: lake exe cache get
      - run: lake build
