# Every target builds .venv from a bare Python first, if it has to.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt

# Many tests start a Python of their own, which would compile Fanion afresh each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-quick test-postgres lint accessibility example wheel messages constraints bench balance fuzz fuzz-api

run: .venv/.product
	$(BIN)/fanion serve $(ARGS)

demo: .venv/.product
	$(BIN)/fanion demo $(ARGS)

test: .venv/.tools
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

test-quick: .venv/.tools
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder -m "not long" --ignore tests/browser $(ARGS)

# Debian's pg_virtualenv starts a throw-away server for the command.
test-postgres: .venv/.tools
	FANION_TEST_DATABASE_URL=postgres:///postgres pg_virtualenv -t $(BIN)/pytest --quiet tests/store --ignore tests/store/operations/test_demo.py $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

accessibility: .venv/.tools
	FANION_AXE=1 $(BIN)/pytest tests/browser/test_accessibility.py $(ARGS)

bench: .venv/.bench
	$(BIN)/python -m bench $(ARGS)

balance: .venv/.product
	$(BIN)/python scripts/survey_balance.py $(ARGS)

# The suite's own fuzzing, for longer and from another seed.
fuzz: .venv/.tools
	FANION_FUZZ_SCALE=$(or $(SCALE),20) FANION_FUZZ_SEED=$(or $(SEED),1) $(BIN)/pytest tests/fuzzing $(ARGS)

fuzz-api: .venv/.fuzz
	$(BIN)/python -m tests.fuzzing.api $(ARGS)

# In a folder of its own, so that `make run` does not serve it.
example: .venv/.tools
	$(PIP) --no-deps --upgrade --target .venv/example ./examples/league
	PYTHONPATH=.venv/example $(BIN)/pytest --quiet examples/league/tests

# As a user would have it: built from the source distribution, and installed with nothing of the checkout.
wheel: .venv/.tools
	rm -rf dist .venv/wheel
	$(BIN)/python -m hatchling build --target sdist
	$(BIN)/uv build --quiet --wheel --no-build-isolation --python $(BIN)/python dist/*.tar.gz --out-dir dist
	$(BIN)/uv venv --quiet --python $(BIN)/python .venv/wheel
	$(BIN)/uv pip install --quiet --python .venv/wheel/bin/python --constraint constraints.txt "$$(ls dist/*.whl)[postgres]" \
		|| $(BIN)/python -m pip --python .venv/wheel/bin/python install --quiet --constraint constraints.txt "$$(ls dist/*.whl)[postgres]"

messages: .venv/.tools
	$(BIN)/python scripts/update_catalogues.py

constraints: .venv/.tools
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fanion needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

.venv/.bench: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[bench]'
	touch $@ .venv/.product

.venv/.fuzz: .venv/.tools
	$(PIP) --editable '.[fuzz]'
	touch $@

# uv is much quicker than pip, which takes over where only pip's own settings reach an index.
.venv/.tools: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[dev]' \
		|| $(PIP) --editable '.[dev]'
	touch $@ .venv/.product
