# The front door to CMake. Each target installs what it needs; see docs/internals/development.md.
BUILD ?= build
CMAKE_FLAGS ?=
BENCH_FLAGS ?=
PREFIX ?= /usr/local
ASSAY_CORPORA ?= ../shared/corpora

export CMAKE_GENERATOR ?= Ninja
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
PYTHON = build/venv/bin/python
PARALLEL_PYTEST = $(PYTHON) -m pytest --numprocesses=auto --dist=worksteal
DEMO = examples/contract-review
EXTRACTION = examples/extraction

.PHONY: all native page demo install package wheel static
.PHONY: test test-js test-python test-frameworks test-packages test-threads
.PHONY: test-arm test-macos test-windows
.PHONY: generate coverage lint fuzz bench bench-programs bench-cases bench-content bench-live clean
.PHONY: bench-python-streams bench-grounding bench-diff bench-growth bench-replies
.NOTPARALLEL:

all: native
	@if tools/setup.sh --check wasm; then $(MAKE) --no-print-directory page; \
	else echo "build/assay.html needs clang, wasi-libc and npm; make page installs them"; fi

native:
	@tools/setup.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay assay-server assay_static assay_shared

page:
	@tools/setup.sh javascript
	bindings/js/build.sh
	node web/build.mjs build/assay.html

# Some of the reviews are meant to fail, so the expected exit status is 1.
demo: all
	$(BUILD)/assay check $(DEMO)/schema.json $(DEMO)/reviews.jsonl; test $$? -eq 1
	$(BUILD)/assay check $(EXTRACTION)/schema.json $(EXTRACTION)/replies.jsonl \
		--context $(EXTRACTION)/invoice.txt --grounded ''; test $$? -eq 1

# The manual comes from the command's help, so the command is built from the new lists first.
generate:
	@tools/setup.sh build test
	$(PYTHON) tools/generate_lists.py
	$(PYTHON) tools/generate_service.py
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay
	$(PYTHON) tools/generate_manual.py $(BUILD)/assay

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

package: all
	@tools/setup.sh package
	cd $(BUILD) && cpack

wheel:
	@tools/setup.sh build wheel
	rm -rf $(BUILD)/wheel
	$(PYTHON) -m build --wheel --outdir $(BUILD)/wheel/plain
	$(PYTHON) tools/repair_wheel.py $(BUILD)/wheel/plain/*.whl $(BUILD)/wheel

static:
	@tools/setup.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay_alone
	tools/copy_licences.sh $(BUILD)/static/licences libc6 libyaml-0-2 libcsv3 zlib1g libsodium23
	cp LICENSE NOTICE $(BUILD)/static/licences

test:
	@tools/setup.sh build test
	$(CONFIGURE) -DASSAY_TESTS=ON
	cmake --build $(BUILD)
	cd $(BUILD) && ctest --output-on-failure --parallel $$(getconf _NPROCESSORS_ONLN)
	@grep '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log | sort -u
	ASSAY_BUILD=$(abspath $(BUILD)) $(PARALLEL_PYTEST)

test-js: native page
	@tools/setup.sh browser
	node --test tests/js/*.test.mjs tests/js/page/*.test.mjs

FRAMEWORKS = build/venv-frameworks

$(FRAMEWORKS)/installed: tools/requirements-frameworks.txt
	@tools/setup.sh build test python
	python3 -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

# The adapters' types are checked here, where their frameworks are installed.
test-frameworks: $(FRAMEWORKS)/installed
	$(FRAMEWORKS)/bin/python -m pip install --quiet --disable-pip-version-check .
	$(FRAMEWORKS)/bin/python -m pytest tests/frameworks
	$(FRAMEWORKS)/bin/python -m mypy --cache-dir build/cache/mypy-frameworks --follow-imports=silent \
		examples/python/with_*.py bindings/python/assay/langchain.py bindings/python/assay/pydantic_ai.py

test-python: native page
	@tools/setup.sh test python
	$(CONFIGURE) -DASSAY_TESTS=ON
	cmake --build $(BUILD) --target example_check_file_static
	$(PYTHON) -m pip install --quiet --disable-pip-version-check .
	$(PYTHON) -m pytest tests/python

# These tests run one at a time, since several of them build in the checkout.
test-packages: page
	@tools/setup.sh build test python package wheel
	$(PYTHON) -m pytest tests/packages

test-threads:
	@tools/setup.sh build test sanitize
	cmake -S . -B build/threads --log-level=WARNING -DCMAKE_C_COMPILER=clang \
		-DASSAY_SANITIZE_THREADS=ON
	cmake --build build/threads --target assay assay-server
	ASSAY_BUILD=build/threads TSAN_OPTIONS=halt_on_error=1 $(PARALLEL_PYTEST) \
		tests/server/test_clients.py tests/server/test_routes.py tests/batch/test_batches.py

ARM_TESTS ?= tests/arm tests/hardening/test_pitfalls.py tests/eval/test_official_suite.py

test-arm: native
	@tools/setup.sh test arm
	cmake -S . -B build/arm --log-level=WARNING -DASSAY_WERROR=ON \
		-DCMAKE_TOOLCHAIN_FILE=$(abspath cmake/ArmToolchain.cmake)
	cmake --build build/arm --target assay
	ASSAY_BUILD=tests/arm $(PYTHON) -m pytest $(ARM_TESTS)

test-macos:
	@tools/setup.sh build macos
	tools/build_macos.sh

test-windows: native
	@tools/setup.sh test windows
	tools/test_windows.sh

coverage:
	@tools/setup.sh coverage
	$(MAKE) test BUILD=build/coverage CMAKE_FLAGS=-DASSAY_COVERAGE=ON
	gcovr build/coverage --filter src/ --txt build/coverage/lines.txt --print-summary \
		--gcov-ignore-parse-errors --fail-under-line 95

lint: page
	@tools/setup.sh build test python lint
	$(CONFIGURE) -DASSAY_TESTS=ON -DASSAY_PYTHON=ON
	cmake --build $(BUILD) --target assay
	tools/lint.sh $(BUILD)

FUZZ_BUILD ?= build/fuzzing
FUZZ_FLAGS ?= -max_total_time=600

fuzz:
	@tools/setup.sh build sanitize
	cmake -S . -B $(FUZZ_BUILD) --log-level=WARNING -DCMAKE_C_COMPILER=clang \
		-DASSAY_SANITIZE=ON -DASSAY_FUZZ=ON
	cmake --build $(FUZZ_BUILD) --target fuzzers
	fuzz/run.sh $(FUZZ_BUILD) $(FUZZ_FLAGS)

bench: page
	@tools/setup.sh build bench
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay assay_runner
	python3 bench/run.py --build $(BUILD) $(BENCH_FLAGS)

bench-programs: all
	@tools/setup.sh load
	python3 bench/programs.py $(BUILD)/assay $(ASSAY_CORPORA)

bench-replies:
	@tools/setup.sh build bench
	python3 -m venv $(BUILD)/peers/python
	$(BUILD)/peers/python/bin/python -m pip install --quiet --requirement bench/requirements.txt .
	$(BUILD)/peers/python/bin/python bench/replies.py $(ASSAY_CORPORA)

CASES_PEERS = $(BUILD)/peers/cases
REAL_SCHEMAS = $(ASSAY_CORPORA)/real-schemas

$(CASES_PEERS)/installed: bench/cases/requirements.txt bench/cases/package.json
	@tools/setup.sh test bench
	python3 -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement bench/cases/requirements.txt
	cp bench/cases/package.json $(@D)
	npm install --ignore-scripts --prefix $(@D)
	touch $@

bench-cases: all $(CASES_PEERS)/installed
	$(CASES_PEERS)/bin/python bench/cases/survey.py $(REAL_SCHEMAS) \
		--program $(BUILD)/assay $(BENCH_FLAGS)
	node bench/cases/kill_rate.mjs $(CASES_PEERS) $(REAL_SCHEMAS)/*.jsonl \
		-- $(BUILD)/assay cases {} --json

DIFF_PEERS = $(BUILD)/peers/diff
SCHEMA_CHANGES = $(ASSAY_CORPORA)/schema-changes.jsonl

$(DIFF_PEERS)/installed: bench/diff/requirements.txt
	@tools/setup.sh test bench
	python3 -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $<
	touch $@

bench-diff: all $(DIFF_PEERS)/installed
	$(DIFF_PEERS)/bin/python bench/diff/decided.py $(SCHEMA_CHANGES) --program $(BUILD)/assay
	node bench/diff/mutant_pairs.mjs 1000 $(REAL_SCHEMAS)/*.jsonl > $(DIFF_PEERS)/mutants.jsonl
	$(DIFF_PEERS)/bin/python bench/diff/decided.py $(DIFF_PEERS)/mutants.jsonl --program $(BUILD)/assay
	$(DIFF_PEERS)/bin/python bench/diff/rivals.py $(SCHEMA_CHANGES) --program $(BUILD)/assay $(BENCH_FLAGS)

bench-live:
	@tools/setup.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target live_runner
	$(BUILD)/bench/live_runner $(REAL_SCHEMAS)/*.jsonl

bench-content: all
	python3 bench/content/structured.py $(ASSAY_CORPORA)/structured.jsonl --program $(BUILD)/assay $(BENCH_FLAGS)
	python3 bench/content/rates.py $(ASSAY_CORPORA)/content --program $(BUILD)/assay $(BENCH_FLAGS)
	python3 bench/content/scaling.py --program $(BUILD)/assay

bench-growth: all
	@tools/setup.sh growth
	python3 bench/growth.py --program $(BUILD)/assay $(BENCH_FLAGS)

bench-grounding:
	@tools/setup.sh build test
	$(CONFIGURE)
	cmake --build $(BUILD) --target ground_runner
	$(PYTHON) -m pip install --quiet --disable-pip-version-check rapidfuzz
	$(PYTHON) bench/grounding.py $(BUILD)/bench/ground_runner $(ASSAY_CORPORA) $(BENCH_FLAGS)

bench-python-streams:
	@tools/setup.sh build test python
	$(PYTHON) -m pip install --quiet --disable-pip-version-check .
	$(PYTHON) bench/python_streams.py

clean:
	rm -rf $(BUILD) build-wheel node_modules
