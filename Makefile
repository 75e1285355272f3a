PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-all lint

demo: .venv/installed
	$(BIN)/checkworthy score examples/debate.txt --top 5 --explain

test: .venv/installed-dev
	$(BIN)/pytest -m "not system"

# Also the tests that need a browser, Ray, deployment tools or the model hub. .ci/install-tools gets the tools.
test-all: .venv/installed-system-tests
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet -c constraints.txt -e ".[$*]"
	touch $@
