PYTHON ?= python3
BIN := .venv/bin
SOURCES := $(shell find instgen -name '*.py')

.PHONY: install test demo clean

install: .venv/compiled

.venv/compiled: pyproject.toml setup.py constraints.txt $(SOURCES)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

demo: install
	$(BIN)/python experiments/demo.py

# Without the compiled modules the same source runs as plain Python.
clean:
	rm -rf build .venv/compiled
	find instgen -name '*.so' -delete
