"""The libraries show users the header's functions and nothing else, and ask little of libc."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("ASSAY_BUILD", ROOT / "build"))
# What compilers, linkers and sanitizers add of their own accord.
TOOLCHAIN = re.compile(
    r"_GLOBAL_OFFSET_TABLE_|_+(asan|ubsan|sanitizer_cov|odr|cpu|stack_chk|start|stop)_.*"
)
# Memory and byte strings: nothing that does I/O, reads the locale or ends the process.
PURE_LIBC = re.compile(
    r"(malloc|calloc|realloc|free|bcmp|(__)?mem[a-z]+(_chk)?|str(len|n?cmp|r?chr|c?spn|str))"
)

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or "ASSAY_COVERAGE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(),
    reason="reads ELF symbols, to which gcov adds its own",
)


def symbols(library, *options):
    command = ["nm", "--portability", "--extern-only", *options, BUILD / library]
    lines = subprocess.check_output(command, text=True).splitlines()
    names = {line.split()[0] for line in lines if line and not line.endswith(":")}
    return {name for name in names if not TOOLCHAIN.fullmatch(name)}


@pytest.mark.parametrize(
    ("library", "options"), [("libassay.a", []), ("libassay.so", ["--dynamic"])]
)
def test_a_library_defines_exactly_the_functions_of_the_header(library, options):
    header = (ROOT / "include/assay.h").read_text()
    declared = set(re.findall(r"^ASSAY_API\b[^;(]*\b(assay_\w+)\(", header, re.MULTILINE))
    assert declared
    assert symbols(library, "--defined-only", *options) == declared


def test_the_core_needs_only_memory_and_string_functions():
    needed = symbols("libassay.a", "--undefined-only")
    assert "realloc" in needed
    assert {name for name in needed if not PURE_LIBC.fullmatch(name)} == set()
