PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
export PYTHON

.PHONY: run test lint bench pictures vscode clean

run: $(VENV)/.installed  ## install, then validate the example levels
	$(BIN)/mapkit validate --strict $(filter-out examples/broken/,$(wildcard examples/*/))

test: lint  ## lint, then run every test
	@sh tests/system-tools.sh
	$(BIN)/pytest -n auto

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/.installed-bench  ## every benchmark; takes several minutes
	$(BIN)/python -m benchmarks

pictures: $(VENV)/.installed  ## the docs' pictures of levels
	$(BIN)/mapkit export examples/so_long/courtyard.ber --route --tile-size 40 -o docs/images/so_long.png
	$(BIN)/mapkit export examples/sokoban/warehouse.xsb --level 3 --tile-size 40 -o docs/images/sokoban.png
	$(BIN)/mapkit export examples/ice/4-glasshouse.rink --route --tile-size 36 -o docs/images/ice.png
	$(BIN)/mapkit export examples/copa/garden.copa --tile-size 32 -o docs/images/copa.png
	$(BIN)/mapkit export examples/labirinto/four-corners.lab --tile-size 40 -o docs/images/labirinto.png
	$(BIN)/mapkit export examples/2048/endgame.2048 -o docs/images/2048.png

vscode:  ## the VS Code extension, as dist/mapkit.vsix; needs Node.js 20 or later
	mkdir -p dist
	cd editor/vscode && npm test && npm install && npm run package -- --out ../../dist/mapkit.vsix

clean:
	rm -rf $(VENV) dist editor/vscode/dist editor/vscode/node_modules .hypothesis .*_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || \
		{ echo "mapkit needs Python 3.10 or later: try make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tests/system-tools.sh venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@touch $@
