#!/bin/sh
# A compiler launcher for CMake that uses ccache, if it is there. Paths are taken relative to the
# copy of the project that holds the build folder, so the copies which pip and npm make of it reuse
# the objects of the checkout.
# Usage: tools/cached_compile.sh COMPILER ARGUMENT...
if ! command -v ccache >/dev/null; then
    exec "$@"
fi
root=$PWD
while [ -n "$root" ] && [ ! -e "$root/include/assay.h" ]; do
    root=${root%/*}
done
CCACHE_BASEDIR=$root exec ccache "$@"
