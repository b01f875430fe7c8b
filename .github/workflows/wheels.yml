# Builds and tests the wheels, and keeps them as artifacts. It publishes nothing.
# The settings of cibuildwheel are in pyproject.toml.
name: Wheels

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    name: Wheel on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      - name: Keep the line endings of the files that are compiled in
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install mingw-w64 and the libraries
        if: runner.os == 'Windows'
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p libyaml:p zlib:p libsodium:p

      # The names are those of the packages whose code is linked in.
      - name: Collect their licences, and offer the compiler to the next step
        if: runner.os == 'Windows'
        shell: msys2 {0}
        run: |
          tools/copy_licences.sh build/licences \
            "$MINGW_PACKAGE_PREFIX"-{libyaml,zlib,libsodium,winpthreads,crt}
          cygpath --windows "$MINGW_PREFIX/bin" >>"$GITHUB_PATH"
          echo "CMAKE_PREFIX_PATH=$(cygpath --mixed "$MINGW_PREFIX")" >>"$GITHUB_ENV"

      - name: Build and test the wheel
        run: pipx run cibuildwheel==4.4.0 --output-dir wheelhouse

      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.system }}
          path: wheelhouse/*.whl
          if-no-files-found: error
