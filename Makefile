# The front door to CMake. Each target installs what it needs; see docs/development.md.
BUILD ?= build
CMAKE_FLAGS ?=
BENCH_FLAGS ?=

export CMAKE_GENERATOR ?= Ninja
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
PYTHON = build/venv/bin/python
DEMO = examples/contract-review

.PHONY: all demo test lint bench clean
.NOTPARALLEL:

all:
	@tools/setup.sh build
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay assay_static assay_shared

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

lint:
	@tools/setup.sh build test lint
	$(CONFIGURE) -DASSAY_TESTS=ON
	tools/lint.sh $(BUILD)

bench:
	@tools/setup.sh build bench
	$(CONFIGURE)
	cmake --build $(BUILD) --target assay_runner
	python3 bench/run.py --build $(BUILD) $(BENCH_FLAGS)

clean:
	rm -rf $(BUILD) node_modules
