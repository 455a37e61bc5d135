PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-install lint bench audit chromium

# Flags go in ARGS, as in `make run ARGS=--class` or `make test ARGS=tests/unit`.
run: .venv/app-installed
	$(BIN)/python -m playground $(ARGS)

test: .venv/tools-installed node_modules/.package-lock.json chromium
	$(BIN)/python -m pytest $(ARGS)

# Each way of installing the app, in an environment of its own.
test-install: .venv/tools-installed chromium
	$(BIN)/python -m pytest tests/install $(ARGS)

lint: .venv/tools-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m scripts.block_types > playground/stage/web/blocks.d.ts
	npx tsc

bench: .venv/tools-installed chromium
	$(BIN)/python -m benchmarks $(ARGS)

audit: .venv/app-installed
	$(BIN)/python -m audit $(ARGS)

.venv/app-installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/tools-installed: .venv/app-installed
	$(BIN)/python -m pip install --editable '.[notebook,test,dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

chromium: .venv/tools-installed
	@sh .ci/install-chromium $(BIN)/python
