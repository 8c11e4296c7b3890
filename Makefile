PYTHON ?= python3
BIN := .venv/bin
TORCH := torch==2.13.0

.PHONY: demo test test-browser test-services lint pins

demo: .venv/base
	$(BIN)/evalsite demo

test: .venv/dev
	$(BIN)/pytest

test-browser: .venv/dev
	$(BIN)/pytest -m browser

test-services: .venv/dev
	tests/with-services $(BIN)/pytest -m "not browser"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/base: requirements/base.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps -r requirements/base.txt -e .
	touch $@

# torch's own dependencies differ by platform and build, so pip chooses them.
.venv/dev: .venv/base requirements/dev.txt
	$(BIN)/pip install --quiet --no-compile --no-deps -r requirements/dev.txt
	$(BIN)/pip install --quiet --no-compile $(TORCH)
	touch $@

# Needs uv. Run it after changing the dependencies in pyproject.toml.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate
pins:
	echo torch | $(COMPILE) --all-extras --excludes - -o requirements/dev.txt
	$(COMPILE) -c requirements/dev.txt -o requirements/base.txt
