#!/usr/bin/env bash
# Cross-compiles for Windows, and runs the C tests, the command and the Python package under Wine.
# `make test-windows` installs what it needs, and builds the native command that it is compared with.
set -euo pipefail
cd "$(dirname "$0")/.."

build=$PWD/build/windows
debian=$build/debian
conda=$build/conda
toolchain=$PWD/cmake/WindowsToolchain.cmake
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEPATH="$build;$conda/Library/bin;$conda"
export LC_ALL=C.UTF-8

# Nobody packages cmocka and libcsv for mingw-w64, so this builds Debian's source packages. They come
# from where the machine gets its packages, and the machine's own lists stay as they are.
build_debian_sources() (
    mkdir -p "$debian"/{lists/partial,cache,cmocka,libcsv}
    cd "$debian"
    # shellcheck disable=SC2016 # These fields are apt's.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' 'Label: Debian' 'Component: main' | sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
    "${apt[@]}" update
    "${apt[@]}" source --download-only cmocka libcsv
    tar --extract --strip-components=1 --directory cmocka --file cmocka_*.orig.tar.xz
    tar --extract --strip-components=1 --directory libcsv --file libcsv_*.orig.tar.*z
    cmake -S cmocka -B objects --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$toolchain" \
        -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF
    cmake --build objects --target cmocka-static
    x86_64-w64-mingw32-gcc -O2 -c libcsv/libcsv.c
    x86_64-w64-mingw32-ar rcs libcsv.a libcsv.o
)

install_conda_packages() {
    if ! command -v micromamba >/dev/null; then
        echo "test-windows: please install micromamba, which fetches Python for Windows" >&2
        return 1
    fi
    micromamba create --quiet --yes --prefix "$conda" --platform win-64 --channel conda-forge \
        python=3.11 yaml libsodium
}

build_project() {
    local library=$conda/Library
    cmake -S . -B "$build" --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$toolchain" \
        -DASSAY_WERROR=ON -DASSAY_TESTS=ON -DASSAY_PYTHON=ON -DCMAKE_CROSSCOMPILING_EMULATOR=wine \
        -DCMOCKA_INCLUDE_DIR="$debian/cmocka/include" \
        -DCMOCKA_LIBRARY="$debian/objects/src/libcmocka-static.a" \
        -DLIBCSV_INCLUDE_DIR="$debian/libcsv" -DLIBCSV_LIBRARY="$debian/libcsv.a" \
        -DLIBYAML_INCLUDE_DIR="$library/include" -DLIBYAML_LIBRARY="$library/lib/yaml.lib" \
        -DLIBSODIUM_INCLUDE_DIR="$library/include" -DLIBSODIUM_LIBRARY="$library/lib/libsodium.lib" \
        -DPython_INCLUDE_DIR="$conda/include" -DPython_LIBRARY="$conda/libs/python311.lib"
    cmake --build "$build"
}

mkdir -p "$WINEPREFIX"
[[ -e $debian/libcsv.a ]] || build_debian_sources
[[ -e $conda/python.exe ]] || install_conda_packages
build_project

# One server serves all the tests. Otherwise each might wait for Wine to start again.
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot >"$build/wineboot.log" 2>&1
ctest --timeout 200 --test-dir "$build" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
build/venv/bin/python -m pytest tests/windows
