# Each target sets up what it needs in .venv.
PYTHON ?= python3
SCENARIO ?= bridge-ambush
FOLDER ?= fights
BIN := .venv/bin

.PHONY: app run test lint bench reference phrases

run: .venv/has-base
	$(BIN)/rixe run $(SCENARIO)

app: .venv/has-app
	$(BIN)/rixe app $(FOLDER)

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

.venv/has-app .venv/has-test .venv/has-lint: .venv/has-%: .venv/has-base
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[$*]'
	touch $@
