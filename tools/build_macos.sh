#!/usr/bin/env bash
# Compiles and links the libraries, the programs and the Python extension for macOS, on Linux.
# Nothing is run. `make test-macos` sets up the tools.
# Usage: tools/build_macos.sh [OPTION_OF_NINJA...]
set -euo pipefail
cd "$(dirname "$0")/.."

build=$PWD/build/macos
libraries=$build/libraries
PATH=$(build/venv/bin/python -c 'import ziglang; print(ziglang.__path__[0])'):$PATH
export ZIG_LOCAL_CACHE_DIR=$build/zig ZIG_GLOBAL_CACHE_DIR=$build/zig
# No other build has these flags, so a cache would only cost time.
unset CMAKE_C_COMPILER_LAUNCHER

# conda-forge has no macOS build of libcsv or libmicrohttpd. The code that uses them is compiled
# with this system's header, and linked with a library that has the same names and no code.
stand_in_for() {
    local name=$1 header=$2
    cp "/usr/include/$header" "$libraries/include/"
    nm --dynamic --defined-only --just-symbols "$(cc -print-file-name="lib$name.so")" |
        sed 's/.*/void &(void) {}/' >"$build/$name.c"
    zig cc -target aarch64-macos -rtlib=none -fno-sanitize=undefined -shared "$build/$name.c" \
        -o "$libraries/lib/lib$name.dylib"
}

if [[ ! -d $libraries/include ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "macos: please install micromamba, which fetches the libraries for macOS" >&2
        exit 1
    fi
    rm -rf "$libraries"
    CONDA_OVERRIDE_OSX=13 micromamba create --yes --quiet --prefix "$libraries" --no-deps \
        --channel conda-forge --platform osx-arm64 python=3.11 yaml zlib libzlib libsodium
fi
[[ -f $libraries/lib/libcsv.dylib ]] || stand_in_for csv csv.h
[[ -f $libraries/lib/libmicrohttpd.dylib ]] || stand_in_for microhttpd microhttpd.h

cmake -S . -B "$build" -G Ninja --log-level=WARNING -DASSAY_WERROR=ON -DASSAY_PYTHON=ON \
    -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/MacosToolchain.cmake" -DCMAKE_FIND_ROOT_PATH="$libraries" \
    -DCMAKE_PREFIX_PATH="$libraries" -DPython_INCLUDE_DIR="$libraries/include/python3.11" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0
if grep '_LIBRARY-NOTFOUND' "$build/CMakeCache.txt"; then
    echo "macos: the code that needs these libraries would be left out" >&2
    exit 1
fi
cmake --build "$build" --target assay assay-server assay_static assay_shared assay_python -- "$@"
