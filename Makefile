# The front door to CMake. Each target installs what it needs; see docs/development.md.
BUILD ?= build
CMAKE_FLAGS ?=
BENCH_FLAGS ?=
ASSAY_CORPORA ?= ../shared/corpora

export CMAKE_GENERATOR ?= Ninja
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
PYTHON = build/venv/bin/python
DEMO = examples/contract-review

.PHONY: all page demo test lint fuzz bench bench-cases bench-content clean
.NOTPARALLEL:

all:
	@tools/setup.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay assay-server assay_static assay_shared
	@if tools/setup.sh --check wasm; then $(MAKE) --no-print-directory page; \
	else echo "build/assay.html needs clang, wasi-libc and npm; make page installs them"; fi

page:
	@tools/setup.sh javascript
	bindings/js/build.sh
	node web/build.mjs build/assay.html

# Some of the reviews are meant to fail, so the expected exit status is 1.
demo: all
	$(BUILD)/assay check $(DEMO)/schema.json $(DEMO)/reviews.jsonl; test $$? -eq 1

test:
	@tools/setup.sh build test
	$(CONFIGURE) -DASSAY_TESTS=ON
	cmake --build $(BUILD)
	cd $(BUILD) && ctest --output-on-failure --parallel $$(getconf _NPROCESSORS_ONLN)
	@grep '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log | sort -u
	ASSAY_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest

lint: page
	@tools/setup.sh build test lint
	$(CONFIGURE) -DASSAY_TESTS=ON
	tools/lint.sh $(BUILD)

FUZZ_FLAGS ?= -max_total_time=600

fuzz:
	@tools/setup.sh build sanitize
	cmake -S . -B build/fuzzing --log-level=WARNING -DCMAKE_C_COMPILER=clang \
		-DASSAY_SANITIZE=ON -DASSAY_FUZZ=ON
	cmake --build build/fuzzing --target fuzzers
	fuzz/run.sh build/fuzzing $(FUZZ_FLAGS)

bench:
	@tools/setup.sh build bench
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay_runner
	python3 bench/run.py --build $(BUILD) $(BENCH_FLAGS)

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

bench-content: all
	python3 bench/content/rates.py $(ASSAY_CORPORA)/content --program $(BUILD)/assay $(BENCH_FLAGS)
	python3 bench/content/scaling.py --program $(BUILD)/assay

clean:
	rm -rf $(BUILD) node_modules
