PYTHON ?= python3
VENV := .venv/bin
READY := .venv/ready

# An active conda environment that holds this project serves the tests and JupyterLab.
# Committed outputs always come from the pinned .venv.
ifneq ($(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/odds)),)
BIN := $(CONDA_PREFIX)/bin
SETUP :=
else
BIN := $(VENV)
SETUP := $(READY)
endif

.PHONY: all defaults test lab lint bench site test-slow test-site test-install pins help

all: $(READY) ## run every notebook; refresh notebooks/, figures/ and data/results/
	$(VENV)/python -m odds.refresh

defaults: $(READY) ## make the values saved in notebook NAME's parameters cell its defaults
	$(VENV)/python -m odds.refresh $(or $(NAME),$(error Say which: make defaults NAME=zilch))

test: $(SETUP) ## check the committed notebooks with nbval; run the unit and property tests
	$(BIN)/python -m pytest -q -n 2 --dist loadfile --nbval --nbval-current-env --nbval-cell-timeout 300 \
		notebooks tests

# JupyterLab opens nothing above its root, and the notebooks link to docs/.
lab: $(SETUP) ## open the notebooks in JupyterLab
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m jupyterlab \
		--ServerApp.root_dir=. --FileContentsManager.preferred_dir=notebooks \
		--LabApp.default_url=/lab/tree/notebooks

lint: $(READY) ## ruff, mypy and the import layers
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/mypy
	$(VENV)/lint-imports

bench: $(READY) ## measure speed and memory against baselines (ONLY=name for one group)
	$(VENV)/python -m benchmarks $(ONLY)

site: $(READY) ## build the notebooks and the manual into site/ (REPOSITORY=URL links to the source)
	$(VENV)/python docs/site/build.py site $(if $(REPOSITORY),--repository "$(REPOSITORY)")

test-slow: $(READY) ## rerun notebooks and stored runs; solve the largest games
	$(VENV)/python -m pytest -q -n 2 --dist worksteal -m slow

test-site: $(READY) ## open the site, a report and JupyterLab in headless Chromium
	$(VENV)/python -m pytest -q -m site

test-install: $(READY) ## install from the site's package and from git, and rerun
	$(VENV)/python -m pytest -q -n 2 -m install

pins: $(READY) ## rewrite requirements.txt after a change of dependencies
	$(VENV)/uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest \
		--all-extras --group dev --no-annotate --custom-compile-command "make pins" \
		pyproject.toml -o requirements.txt

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-14s%s\n", $$1, $$2}' Makefile

$(READY): requirements.txt pyproject.toml
	$(PYTHON) .ci/set_up.py
	touch $@
