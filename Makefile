PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: all test lint clean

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

clean:
	rm -rf build/*/
