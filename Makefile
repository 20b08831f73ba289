# Each target makes the virtual environment that it needs, and recompiles the hot loops when they change.
PYTHON ?= python3
EXTRAS ?= test,lint
HOT_LOOPS := $(shell grep -rl --include='*.py' '^. cython:' src) $(shell find src -name '*.pxd')
DEMO := .venv-demo/bin/acrosense

.PHONY: demo test lint test-checked test-installs reference

demo: .venv-demo/installed
	$(DEMO) mine examples/abstracts.jsonl -o build/demo.db
	$(DEMO) lookup ER --inventory build/demo.db --format table
	@cat examples/note.txt
	$(DEMO) expand examples/note.txt --inventory build/demo.db --format table

test: .venv/installed
	.venv/bin/pytest -n 2

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# The hot loops' tests again, on a build that stops at any index out of bounds.
test-checked: .venv/installed
	rm -rf build/checked/site
	ACROSENSE_CHECKED=1 .venv/bin/python -m pip install -q --no-deps --target build/checked/site .
	PYTHONPATH=build/checked/site .venv/bin/python -m acrosense --version | grep '(compiled)'
	PYTHONPATH=$(CURDIR)/build/checked/site .venv/bin/pytest -n 2 -m hot_loop

test-installs:
	PYTHON=$(PYTHON) scripts/check_installs.sh

reference: .venv/installed
	.venv/bin/python scripts/command_reference.py > docs/commands.md

.venv-demo/installed: pyproject.toml setup.py $(HOT_LOOPS) | .venv-demo
	.venv-demo/bin/python -m pip install -q -e .
	@mkdir -p build && touch $@

.venv/installed: pyproject.toml setup.py $(HOT_LOOPS) | .venv
	.venv/bin/python -m pip install -q -e '.[$(EXTRAS)]'
	@touch $@

.venv .venv-demo:
	$(PYTHON) -m venv $@
