PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: play web notebook test lint

play: $(VENV)/has-game
	@$(BIN)/holecard $(ARGS)

web: $(VENV)/has-game
	@$(BIN)/holecard web $(ARGS)

notebook: $(VENV)/has-notebook
	@$(BIN)/holecard notebook

test: $(VENV)/has-dev
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

$(VENV)/has-game: pyproject.toml constraints.txt
	@echo "Setting up $(VENV). This happens once."
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) .
	@touch $@

$(VENV)/has-%: $(VENV)/has-game
	@echo "Installing the $* extra. This happens once."
	@$(INSTALL) ".[$*]"
	@touch $@
