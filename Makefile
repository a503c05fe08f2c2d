PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test test-slow lint benchmark install language-data classifiers

install: $(READY)

$(READY): pyproject.toml
	sh packaging/qt-libraries.sh
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: $(READY)
	$(BIN)/copia demo

language-data: $(READY)
	sh packaging/language-data.sh $(BIN)/python

test: language-data
	$(BIN)/pytest

test-slow: language-data
	$(BIN)/pytest -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(READY)
	$(BIN)/python tests/benchmarks/translation.py
	$(BIN)/python tests/benchmarks/everything.py $(BENCHMARK)
	$(BIN)/python tests/benchmarks/measures.py

classifiers: $(READY)
	$(BIN)/python tests/benchmarks/classifiers.py build ../shared/corpus build/classifiers
