PYTHON ?= python3
BIN := .venv/bin
TORCH := torch==2.13.0

.PHONY: demo test test-browser test-services lint messages pins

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

# Needs GNU gettext. Run it after changing a message, and again after writing its English.
CATALOGUE := locale/en/LC_MESSAGES/django
messages: .venv/base
	$(BIN)/django-admin makemessages --locale en --no-location --no-wrap --no-obsolete \
		$(addprefix --ignore=,benchmarks build ml tests)
	grep -v '^"POT-Creation-Date:' $(CATALOGUE).po > $(CATALOGUE).new
	mv $(CATALOGUE).new $(CATALOGUE).po
	msgfmt --check-format --statistics --output-file $(CATALOGUE).mo $(CATALOGUE).po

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
