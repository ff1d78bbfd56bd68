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
	@printf '\n== Without Regular Facts, Theorem 4.2 is false; Lean checks the counterexample ==\n'
	$(INNOVATION) search 4.2 --drop regular-facts --expect refuted
	@printf '\n== A true variant becomes a Lean theorem, for every size ==\n'
	$(INNOVATION) prove "Pr[g(H) >= g(U)^2/(K+1)] >= 1 - K/|U|" --expect proved
	@printf '\n== The claims of a whole paper, under assumptions of its own ==\n'
	$(INNOVATION) check examples/claims.toml
	@printf '\nCopy examples/claims.toml and put in your own. For the appendix: $(INNOVATION) cite examples/claims.toml\n'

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
	$(BIN)/python -m compileall -q pybridge
	@touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
