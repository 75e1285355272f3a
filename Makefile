PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet -c constraints.txt
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
CPU_TORCH := $(shell grep '^torch==' constraints.txt)+cpu

.PHONY: demo test test-all lint

demo: .venv/installed
	$(BIN)/checkworthy shortlist examples/debate.txt --top 5

test: .venv/installed-dev
	$(BIN)/pytest -m "not system"

# Also the tests that need a browser, Ray, deployment tools or the model hub. .ci/install-tools gets the tools.
test-all: .venv/installed-system-tests
	PATH="$(CURDIR)/$(BIN):$$PATH" pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# On Linux the usual build of torch brings gigabytes of CUDA. Without an NVIDIA GPU, look for the CPU build: first
# where pip already looks, then on PyTorch's own index. A machine that reaches neither gets the usual build.
.venv/torch: constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@test "$$(uname)" != Linux || nvidia-smi -L >/dev/null 2>&1 \
		|| $(INSTALL) --no-deps $(CPU_TORCH) 2>/dev/null \
		|| $(INSTALL) --no-deps --retries 1 --timeout 15 --index-url $(TORCH_INDEX) $(CPU_TORCH) 2>/dev/null \
		|| echo "No CPU build of torch can be had from $(TORCH_INDEX). Taking the usual one, which is larger."
	touch $@

.venv/installed: .venv/torch pyproject.toml
	$(INSTALL) -e .
	touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) -e ".[$*]"
	touch $@
