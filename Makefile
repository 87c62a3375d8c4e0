# Each target sets up what it needs in .venv.
PYTHON ?= python3
SCENARIO ?= bridge-ambush
BIN := .venv/bin

.PHONY: run test lint bench reference phrases

run: .venv/has-base
	$(BIN)/rixe run $(SCENARIO)

test: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright --pythonpath $(BIN)/python

bench: .venv/has-base
	$(BIN)/python benchmarks/run.py

reference: .venv/has-base
	$(BIN)/python scripts/reference.py

phrases: .venv/has-base
	$(BIN)/python scripts/phrases.py

.venv/has-base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/has-test .venv/has-lint: .venv/has-%: .venv/has-base
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[$*]'
	touch $@
