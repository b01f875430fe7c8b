#!/usr/bin/env bash
# Installs what is missing for the given purposes, and says so. Without apt, it names the packages.
# With --check it installs no package, and fails if one is missing.
# Usage: tools/setup.sh [--check] PURPOSE...   (as needs_of lists them)
set -euo pipefail
cd "$(dirname "$0")/.."

# A need is PACKAGE, for a program of the same name, or PACKAGE:PROBE; see is_present.
needs_of() {
    case $1 in
        build)
            echo gcc:cc libc6-dev:stdio.h cmake ninja-build:ninja
            echo libyaml-dev:yaml.h libcsv-dev:csv.h zlib1g-dev:zlib.h
            echo libsodium-dev:sodium.h libmicrohttpd-dev:microhttpd.h
            ;;
        test)
            echo openssl libcmocka-dev:cmocka.h nodejs:node binutils:nm python3-venv:ensurepip.py
            ;;
        cache) echo ccache ;;
        cmake) echo gcc:cc cmake ninja-build:ninja ;;
        wasm) echo clang lld:wasm-ld wasi-libc:wasi libclang-rt-dev-wasm32:wasi nodejs:node npm ;;
        javascript) echo nodejs:node npm ;;
        browser) echo chromium firefox-esr ;;
        python) echo python3-dev:python3-config default-jre-headless:java ;;
        package) echo git file dpkg-dev:dpkg-shlibdeps pkg-config ;;
        wheel) echo python3-venv:ensurepip.py python3-dev:python3-config ;;
        macos) echo python3-venv:ensurepip.py binutils:nm ;;
        arm)
            echo gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc qemu-user:qemu-aarch64
            echo libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/include/stdio.h
            ;;
        windows)
            echo gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc wine wine64:/usr/lib/wine/wine64
            echo libz-mingw-w64-dev:/usr/x86_64-w64-mingw32/include/zlib.h xz-utils:xz
            ;;
        coverage) echo gcovr ;;
        load) echo python3 hyperfine wrk ;;
        growth) echo python3 time:/usr/bin/time ;;
        sanitize) echo clang libclang-rt-dev:asan ;;
        lint)
            echo git clang-format clang-tidy shellcheck nodejs:node npm
            echo mingw-w64-x86-64-dev:/usr/x86_64-w64-mingw32/include
            ;;
        bench) echo python3-venv:ensurepip.py python3-dev:python3-config g++:c++ cargo ;;
        simdjson) echo libsimdjson-dev:simdjson.h ;;
        *)
            echo "setup: unknown purpose '$1'" >&2
            return 2
            ;;
    esac
}

# A probe is a path, a header, a Python module, one of clang's libraries, or a program.
is_present() {
    case $1 in
        /*) test -e "$1" ;;
        *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | cc -E - ;;
        *.py) python3 -c "import ${1%.py}" ;;
        wasi) echo 'int main(void) {}' | clang --target=wasm32-wasi -x c - -o build/wasi-probe ;;
        asan) echo 'int main(void) {}' | clang -fsanitize=address -x c - -o build/asan-probe ;;
        *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# What a user of macOS runs to get one of Debian's packages.
macos_command_for() {
    case $1 in
        gcc | libc6-dev | zlib1g-dev | binutils | git) echo xcode-select --install ;;
        cmake | openssl | libyaml-dev | libcsv-dev | libsodium-dev | libmicrohttpd-dev)
            echo "brew install ${1%-dev}"
            ;;
        ninja-build) echo brew install ninja ;;
        nodejs | npm) echo brew install node ;;
        python3*) echo brew install python ;;
        libcmocka-dev) echo brew install cmocka ;;
        *) echo "(install what Debian calls $1)" ;;
    esac
}

ask_for_macos_packages() {
    local package
    echo "setup: some packages are missing. Please run:"
    for package in "$@"; do
        echo "    $(macos_command_for "$package")"
    done | sort -u
}

install_packages() {
    if [[ $(uname) == Darwin ]]; then
        ask_for_macos_packages "$@" >&2
        exit 1
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if [[ $EUID -ne 0 ]]; then
        as_root=(sudo "${as_root[@]}")
    fi
    if ! is_present apt-get || ! is_present "${as_root[0]}"; then
        echo "setup: please install these packages (the names are Debian's): $*" >&2
        exit 1
    fi
    echo "setup: installing $*"
    # One unreachable package source should not stop an install that the others can serve.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

set_up_packages() {
    local missing=() purpose needs need
    for purpose in "$@"; do
        needs=$(needs_of "$purpose")
        for need in $needs; do
            is_present "${need#*:}" || missing+=("${need%%:*}")
        done
    done
    if [[ ${#missing[@]} -gt 0 ]]; then
        install_packages "${missing[@]}"
    fi
}

# Here and below, a copy of the pinned list records what was installed.
set_up_python_tools() {
    if ! cmp -s "tools/$1" "build/venv/$1"; then
        echo "setup: installing tools/$1 in build/venv"
        python3 -m venv build/venv
        build/venv/bin/pip install --quiet --disable-pip-version-check -r "tools/$1"
        cp "tools/$1" build/venv/
    fi
}

set_up_javascript_tools() {
    if ! cmp -s package-lock.json node_modules/installed-lock.json; then
        echo "setup: installing the JavaScript tools in node_modules"
        npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
        cp package-lock.json node_modules/installed-lock.json
    fi
}

# Debian has no actionlint.
set_up_actionlint() {
    if is_present actionlint || [[ -x build/actionlint/bin/actionlint ]]; then
        return
    fi
    if ! is_present micromamba; then
        echo "setup: please install actionlint, or micromamba to fetch it from conda-forge" >&2
        exit 1
    fi
    echo "setup: installing actionlint in build/actionlint"
    micromamba create --yes --quiet --prefix "$PWD/build/actionlint" --channel conda-forge \
        actionlint=1.7.12
}

# On Apple silicon, the compiler does not look among Homebrew's headers by itself, though CMake does.
if is_present brew; then
    CPATH=$(brew --prefix)/include${CPATH:+:$CPATH}
    export CPATH
fi

mkdir -p build
if [[ ${1:-} == --check ]]; then
    install_packages() { exit 1; }
    shift
fi
set_up_packages "$@"
for purpose in "$@"; do
    case $purpose in
        test) set_up_python_tools requirements.txt ;;
        python) set_up_python_tools requirements-python.txt ;;
        wheel) set_up_python_tools requirements-wheel.txt ;;
        macos) set_up_python_tools requirements-macos.txt ;;
        javascript) set_up_javascript_tools ;;
        lint)
            set_up_javascript_tools
            set_up_actionlint
            ;;
    esac
done
