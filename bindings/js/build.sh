#!/usr/bin/env bash
# Builds the npm package in bindings/js/dist: the WebAssembly module, and the TypeScript around it.
set -euo pipefail
cd "$(dirname "$0")/../.."

# npm reads standard output when it packs.
exec >&2
tools/setup.sh cmake wasm
cmake -S . -B build/wasm -G Ninja --log-level=WARNING \
    -DCMAKE_TOOLCHAIN_FILE="$PWD/cmake/WasmToolchain.cmake"
cmake --build build/wasm

node_modules/.bin/tsc --project bindings/js
# Embedded as text, the module needs no file or fetch, and so works with any bundler.
printf 'export default "%s";\n' "$(base64 <build/wasm/assay.wasm | tr -d '\n')" \
    >bindings/js/dist/module.js
