# Shortcuts over the CMake presets. Each installs the packages that it needs first.
#
#   make bench ARGS="--primitives scan-uint --sizes 2^20"   passes options to cudpp-bench
#   make bench CCCL=/path/to/cccl                           builds the peers from that checkout

BIN := build/release/bin
CONFIGURE := cmake --preset release
BUILD := cmake --build --preset release

.PHONY: demo test bench sanitize lint format clean
.NOTPARALLEL:

demo:
	@scripts/install-packages.sh build
	$(CONFIGURE)
	$(BUILD) --target cudpp-demo cudpp-simple
	$(BIN)/cudpp-demo

test:
	@scripts/install-packages.sh build test
	$(CONFIGURE)
	$(BUILD) --target tests/all
	ctest --preset release

bench:
	@scripts/install-packages.sh build bench
	$(CONFIGURE) -DCUDPP_CCCL_DIR="$(abspath $(CCCL))"
	$(BUILD) --target cudpp-bench
	$(BIN)/cudpp-bench --out build/bench $(ARGS)

sanitize:
	@scripts/install-packages.sh build test
	cmake --preset sanitize
	cmake --build --preset sanitize
	ctest --preset sanitize

lint:
	@scripts/install-packages.sh build test bench lint
	$(CONFIGURE)
	scripts/lint.sh build/release

format:
	@scripts/install-packages.sh lint
	scripts/lint.sh --fix-format

clean:
	rm -rf build
