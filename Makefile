PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: all test lint bench pictures clean

all: $(VENV)/.installed
	$(BIN)/cardwright build chickens-and-wolves
	$(BIN)/cardwright build chicken-fight

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

test: $(VENV)/.installed
	$(BIN)/python -m pytest -n auto

# Every game's module is called `rules`, so mypy takes them one at a time.
lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy src
	for rules in $(wildcard cards/*/rules.py); do $(BIN)/mypy $$rules || exit 1; done
	$(BIN)/lint-imports

# The peers are not dependencies, so they get an environment of their own.
build/peers/.installed: Makefile
	$(PYTHON) -m venv build/peers
	build/peers/bin/python -m pip install --quiet protograf open_spiel pyminion
	touch $@

bench: $(VENV)/.installed build/peers/.installed
	$(BIN)/python bench/printing.py build/peers/bin/python
	$(BIN)/python bench/pictures.py
	$(BIN)/python bench/lists.py
	$(BIN)/python bench/referee.py
	$(BIN)/python bench/rules.py build/peers/bin/python
	$(BIN)/python bench/lab.py
	$(BIN)/python bench/preview.py
	$(BIN)/python bench/table.py

pictures: $(VENV)/.installed
	for script in docs/*_pictures.py; do $(BIN)/python $$script || exit 1; done

clean:
	rm -rf build/*/
