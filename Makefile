# Needs only Python 3.11 or later, and make. Everything else goes into .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
NPM := PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix web
# Otherwise every process that imports NumPy starts threads that spin.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --dist worksteal
BUILT_FROM := pyproject.toml constraints.txt hatch_build.py $(wildcard web/*.*) \
	$(shell find web/src maps -type f)

.PHONY: run test test-rules lint format wire bench soak windows screenshots

run: .venv/installed  ## Serve. Pass options like this: make run ARGS="--host 0.0.0.0"
	@$(BIN)/hexfall serve $(ARGS)

# Four processes even on two cores, since many tests wait for a browser or a server.
test: .venv/dev
	$(PYTEST) --numprocesses 4 $(ARGS)

test-rules: .venv/dev  ## Only the rules and the importers
	$(PYTEST) --numprocesses auto --maxprocesses 4 rules tests/rules tests/importers $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run check

format: .venv/dev
	$(BIN)/ruff format .
	$(NPM) run format

wire: | $(BIN)/hexfall  ## Rewrite the page's message types from the server's
	$(BIN)/python -m hexfall.web.generate_types > web/src/wire.ts

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

soak: .venv/dev  ## Kill a loaded server 200 times, and check that nothing is lost
	$(BIN)/python -m tests.soak $(ARGS)

windows: .venv/dev  ## Run Hexfall on Windows' Python, under wine. Needs wine and micromamba
	$(BIN)/python -m tests.windows $(ARGS)

screenshots: .venv/dev  ## Retake the manual's pictures
	$(BIN)/pytest docs/pictures/retake.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexfall needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Installing the package is what builds the page. A .venv that uv made has no pip yet.
.venv/installed: $(BUILT_FROM) | $(BIN)/python
	@echo "Setting up Hexfall. The first time takes a minute or two."
	@$(BIN)/python -m ensurepip > /dev/null
	@$(PIP) --editable .
	@touch $@

.venv/dev: $(BUILT_FROM) | $(BIN)/python
	@$(BIN)/python -m ensurepip > /dev/null
	$(PIP) --editable ".[dev]"
	@touch .venv/installed $@

$(BIN)/hexfall:
	$(MAKE) .venv/installed
