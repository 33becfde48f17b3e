PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PORT ?= 8000
LOWEST ?= $(VENV)/lowest
PARALLEL := --numprocesses=auto --maxprocesses=4 --dist=worksteal
PYTEST := $(BIN)/pytest $(PARALLEL)
QUICK := --quick --quiet -rfE

# On small arrays, more threads for numpy only spin.
test test-quick test-lowest: export OPENBLAS_NUM_THREADS = 1

.PHONY: run test test-quick test-lowest lint bench bench-all load lab-conformance translations screenshots release-database

run: $(VENV)/run.installed
	$(BIN)/python manage.py demo --port $(PORT)

test: $(VENV)/dev.installed
	$(PYTEST)
	$(PYTEST) --postgresql -m "both_databases or postgresql_only"

test-quick: $(VENV)/dev.installed
	$(PYTEST) $(QUICK)

# After the quick tests come those of the libraries that need a database or a server.
test-lowest: $(LOWEST)/installed
	$(LOWEST)/bin/pytest $(PARALLEL) $(QUICK)
	$(LOWEST)/bin/pytest $(PARALLEL) tests/courseiva/accounts tests/courseiva/test_api.py \
		tests/courseiva/operations/test_middleware.py tests/exams/practice/test_selections.py \
		tests/test_the_whole_story_with_a_worker.py

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	for bank in fixtures/*/; do $(BIN)/python manage.py lint --strict "$$bank" || exit 1; done

# Needs GNU gettext. The compiled catalogs are committed, so that running the site does not.
MESSAGES := --all --add-location=file --no-obsolete --no-wrap --ignore=tests --ignore=benchmarks --ignore=docs
translations: $(VENV)/dev.installed
	$(BIN)/python manage.py makemessages $(MESSAGES)
	$(BIN)/python manage.py makemessages $(MESSAGES) --domain=djangojs
	$(BIN)/python manage.py compilemessages --ignore=.venv --verbosity=0

screenshots: $(VENV)/dev.installed
	$(BIN)/python -m docs.screenshots

bench: $(VENV)/load.installed
	$(BIN)/python -m benchmarks.sitting
	$(BIN)/python -m benchmarks.drawing
	$(BIN)/python -m benchmarks.labs

bench-all: bench
	$(BIN)/python -m benchmarks.importing
	$(BIN)/python -m benchmarks.waiting
	$(BIN)/python -m benchmarks.dashboard
	$(BIN)/python -m benchmarks.backup
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m benchmarks.ability

load: $(VENV)/load.installed
	$(BIN)/python -m benchmarks.load $(SCENARIOS)

lab-conformance: $(VENV)/dev.installed
	$(BIN)/python -m tests.questions.labs.conformance

release-database: $(VENV)/dev.installed
	$(BIN)/python -m tests.releases.write

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Courseiva needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/%.installed: requirements/%.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

# Exactly the minimum of each dependency, and the tools that the tests import.
$(LOWEST)/installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
		< $< | sed 's/>=/==/' > $(LOWEST)/minimums.txt
	$(LOWEST)/bin/pip install --quiet --disable-pip-version-check --requirement $(LOWEST)/minimums.txt \
		axe-playwright-python hypothesis lti1p3platform playwright pytest pytest-django pytest-xdist python-docx time-machine
	@touch $@
