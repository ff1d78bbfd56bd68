# Needs Python 3.11 or later, git and make. Each target sets up the rest: a virtual environment in .venv,
# and Lean in the user's cache unless the pinned version is already installed.

PYTHON ?= python3
BIN := .venv/bin
INNOVATION := $(BIN)/innovation

.PHONY: demo test install site
.NOTPARALLEL:

demo: install
	@printf '\n== Lean checks every theorem ==\n'
	$(INNOVATION) verify
	@printf '\n== Without a hypothesis, Theorem 4.2 is false; Lean checks each counterexample ==\n'
	$(INNOVATION) search 4.2 --drop regular-facts --expect refuted
	@echo
	$(INNOVATION) search 4.2 --drop sparse --expect refuted
	@printf '\n== The algebra of the corollaries ==\n'
	$(INNOVATION) algebra
	@printf '\n== A variant of your own: is half of the innovation hallucinated? ==\n'
	$(INNOVATION) search "Pr[g(H) >= g(U)/2] >= 1 - K/|U|" --expect refuted
	@printf '\n== A true variant becomes a Lean theorem, for every size ==\n'
	$(INNOVATION) prove "Pr[g(H) >= g(U)^2/(K+1)] >= 1 - K/|U|" --expect proved
	@printf '\nThe Lean files are in certificates/. Try your own: $(INNOVATION) search "CLAIM"\n'

test: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(INNOVATION) verify
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -rs $(PYTEST_FLAGS)

site: install
	$(INNOVATION) site _site

install: .venv/installed

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
		"Python 3.11 or later is needed; name one as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip uninstall --quiet --yes pybridge 2>/dev/null  # the distribution's name in 0.1.0
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
