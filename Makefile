# The recipes need a POSIX shell: on Windows, that of Git.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# Running `venv` over another Python's environment mixes the two, so one with a working pip is kept.
MAKE_VENV := $(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv $(VENV)
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
VENDOR := src/tilewise/web/static/vendor
VENDORED := lit-html fflate eventsource-parser
LIT := lit-html.js directive.js directive-helpers.js directives/live.js directives/repeat.js
SOLVER_DATA := src/tilewise/solver/data
COMPILED := $(wildcard src/tilewise/kernels/*.py src/tilewise/compiler/*.py)

.PHONY: demo serve test test-tooling lint wheel wheel-file site publish ir generated pictures vendor trained trees book positions

demo: $(VENV)/.installed
	$(BIN)/tilewise hint crane=01101 --top 5
	$(BIN)/tilewise bench --words original --strategy entropy --opener salet
	$(BIN)/tilewise optimize --words original --opener salet
	$(BIN)/tilewise crowd --demo

serve: $(VENV)/.installed
	$(BIN)/tilewise serve

# After `make site`, an empty ONLY adds the tooling's tests. One run is quicker than two.
test: ONLY ?= not tooling
test: ir
	$(PYTEST) -m "$(ONLY)"

# The static site, and the scripts of fitting/ and benchmarks/. This needs npm, as the site does.
test-tooling: ir site
	$(PYTEST) -m tooling

lint: $(VENV)/.installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(MAKE) --silent vendor VENDOR=node_modules/.vendor
	for name in $(VENDORED); do diff -r node_modules/.vendor/$$name $(VENDOR)/$$name || exit; done

# After an operation or a command is edited
generated: $(VENV)/.installed
	$(BIN)/python tools/generate.py

# The docs' pictures, after a page's looks have changed. It needs Chromium on PATH.
pictures: $(VENV)/.installed-dev
	$(BIN)/python tools/illustrate.py

# The pages' libraries are copied unchanged, so that a user needs no Node.
vendor: node_modules/.installed
	for name in $(VENDORED); do rm -rf $(VENDOR)/$$name && mkdir -p $(VENDOR)/$$name && \
		cp node_modules/$$name/LICENSE $(VENDOR)/$$name/LICENSE.txt || exit; done
	mkdir $(VENDOR)/lit-html/directives
	for file in $(LIT); do cp node_modules/lit-html/$$file $(VENDOR)/lit-html/$$file; done
	cp node_modules/fflate/esm/browser.js $(VENDOR)/fflate/browser.js
	for file in errors parse stream; do \
		cp node_modules/eventsource-parser/dist/$$file.js $(VENDOR)/eventsource-parser || exit; done

site: $(VENV)/.installed-site node_modules/.installed
	$(BIN)/python website/assemble.py dist/site $(if $(HISTORY),--history "$(HISTORY)") $(if $(DAYS),--days $(DAYS))

publish:
	website/publish.sh

wheel: wheel-file
	$(PYTHON) .ci/check_install.py dist/tilewise-*.whl --constraint constraints.txt

# This writes the kernels' IR into src, as an install does, so the two must not run at once.
wheel-file:
	rm -f dist/tilewise-*.whl
	$(PYTHON) -m pip wheel --quiet --no-deps --wheel-dir dist .

# After a kernel is edited. Until then, Numba lowers each at its first use.
ir: $(VENV)/.installed-dev
	$(BIN)/python -m tilewise.kernels

trained: $(VENV)/.installed
	$(BIN)/tilewise train --iterations 150 --train-size 1000 --eval-size 1309 \
		--out $(SOLVER_DATA)/trained.json

trees: $(VENV)/.installed
	for words in classic original; do \
		$(BIN)/tilewise optimize --words $$words --tree $(SOLVER_DATA)/$$words-normal.json && \
		$(BIN)/tilewise optimize --words $$words --hard --tree $(SOLVER_DATA)/$$words-hard.json \
		|| exit; done

# After the editor's model or the lookahead has changed
book: $(VENV)/.installed
	$(BIN)/python -m tilewise.solver.book

positions: $(VENV)/.installed
	$(BIN)/python -m tilewise.coach.themes

# This environment may have no Numba, so a changed kernel gets its IR from a new install.
$(VENV)/.installed: pyproject.toml constraints.txt $(COMPILED)
	$(MAKE_VENV)
	$(INSTALL) .
	$(BIN)/python -m compileall -q src
	touch $@

# One run of pip, since each builds the package.
$(VENV)/.installed-dev: pyproject.toml constraints.txt
	$(MAKE_VENV)
	$(INSTALL) ".[dev]"
	$(BIN)/python -m compileall -q src
	touch $(VENV)/.installed $@

$(VENV)/.installed-site: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --constraint constraints.txt ziglang # for its linker
	touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
