# Needs Python 3.11 or later, git and make. Each target sets up the rest: a virtual environment in .venv,
# and Lean in the user's cache unless the pinned version is already installed.

PYTHON ?= python3
BIN := .venv/bin
INNOVATION := $(BIN)/innovation

.PHONY: demo test install site
.NOTPARALLEL:

MEAN := "E[g(H)] >= g(U)*(1 - K/|U|)"
STEPS := --step "forall y in U: Pr[y in F] <= K/|U|" --step "E[g(F & U)] <= g(U)*K/|U|"

# Each answer is cut down to its main lines. It goes through a variable, since a pipe would hide a failure.
demo: install
	@printf '== Lean checks every theorem of the library ==\n'
	@$(INNOVATION) verify
	@printf '\n== A proof by steps: a model g mostly hallucinates (H) on unseen statements (U), as few are facts (F) ==\n'
	@answer=$$($(INNOVATION) prove $(MEAN) $(STEPS) --step "g(H) = g(U) - g(F & U)" --expect proved) && \
		echo "$$answer" | grep -E '^proved|^  [0-9]\. |^Lean checked'
	@printf '\n== The same proof, with a slip in step 3 ==\n'
	@answer=$$($(INNOVATION) prove $(MEAN) $(STEPS) --step "g(H) = g(U) - g(F)" --expect unknown) && \
		echo "$$answer" | grep REFUTED && echo "$$answer" | sed -n '/ prior  posterior /,/^Certified/p' | grep .
	@printf '\n== The best c in E[g(H)^2] >= c*g(U)^2, where k = K - |O| and u = |U| ==\n'
	@answer=$$($(INNOVATION) sharpen "E[g(H)^2] >= c*g(U)^2" --formula) && \
		echo "$$answer" | grep -E '^best c|^Lean checked the theorem|^That the formula'
	@printf '\nThe command is $(INNOVATION). To go on, read docs/tutorial.md.\n'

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
