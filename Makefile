PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
EXTRA ?= cuda
# Without the constraints, since the peers need older releases of a few packages.
INSTALL := $(BIN)/python -m pip install --quiet --editable
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal --durations 10

.PHONY: site serve test test-corpus test-firefox test-install test-races lint benchmark accelerator picture constraints

site: $(READY)
	$(BIN)/gdlab site

serve: $(READY)
	$(BIN)/gdlab site --serve

test: $(READY)
	$(PYTEST) -m 'not corpus and not firefox and not install and not races'

test-corpus: $(READY)
	$(PYTEST) -m corpus tests/diagnosis

test-firefox: $(READY)
	$(BIN)/pytest -m firefox tests/site/test_firefox.py

test-install: $(READY)
	$(PYTEST) -m install

test-races: $(READY)
	$(INSTALL) '.[bench]'
	$(PYTEST) -m races tests/benchmarks

lint: $(READY) node_modules/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent lint

benchmark: $(READY)
	$(INSTALL) '.[bench]'
	$(BIN)/python -m experiments.benchmarks

accelerator: $(READY)
	$(INSTALL) '.[bench,$(EXTRA)]'
	$(BIN)/python -m experiments.benchmarks.accelerator $(if $(filter tpu,$(EXTRA)),tpu,gpu)

picture: site
	$(BIN)/python -m experiments._picture

constraints: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra site --extra test --universal --python-version 3.11 \
		--upgrade --no-header --no-annotate --quiet --output-file constraints.txt

node_modules/ready: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gdlab needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[site,test]'
	touch $@
