"""Checks that each folder includes only itself and the folders above it in LAYERS.

Usage: python3 tools/check_layers.py [PROJECT_ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Folders that share a row don't know each other.
LAYERS = (
    ("src/base",),
    ("src/text",),
    ("src/json",),
    ("src/regex",),
    ("src/format",),
    ("src/schema",),
    ("src/eval",),
    ("src/finding",),
    ("src/live",),
    ("src/reply",),
    ("src/stream",),
    ("src/ground",),
    ("src/content", "src/guard", "src/rules"),
    ("src/solve",),
    ("src/cases",),
    ("src/gate",),
    ("src/lint",),
    ("src/convert",),
    ("src/diff",),
    ("src/receipt",),
    ("src/batch",),
    ("src/report",),
    ("include",),
    ("src/tools",),
    ("src/api",),
    ("src/call",),
    ("host/messages", "host/platform"),
    ("host/files",),
    ("host/decoding", "host/yaml", "host/csv", "host/keys"),
    ("host/input",),
    ("host/loading", "host/parallel"),
    ("host/service",),
    ("apps/mcp",),
    ("apps/proxy",),
    ("apps/cli",),
    ("apps/server",),
)
RANKS = {folder: rank for rank, row in enumerate(LAYERS) for folder in row}
SOURCE_ROOTS = ("src", "include", "host", "apps")
INCLUDE_ROOTS = ("src", "include", "apps", ".")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(root: Path, file: Path) -> str | None:
    return next((folder for folder in RANKS if file.is_relative_to(root / folder)), None)


def find_header(root: Path, source: Path, name: str) -> Path | None:
    """The project's file that an #include names; None for a system header."""
    folders = [source.parent, *(root / folder for folder in INCLUDE_ROOTS)]
    return next(((folder / name).resolve() for folder in folders if (folder / name).exists()), None)


def may_include(layer: str, other: str | None) -> bool:
    # The public header is all that a user has, so it stands alone.
    if other is None or layer == "include":
        return other == layer
    return other == layer or RANKS[other] < RANKS[layer]


def faults_in(root: Path, source: Path) -> Iterator[str]:
    place = source.relative_to(root)
    layer = layer_of(root, source)
    if layer is None:
        yield f"{place}: its folder has no row in LAYERS of tools/check_layers.py"
        return
    for number, line in enumerate(source.read_text(encoding="utf-8").split("\n"), start=1):
        match = INCLUDE.match(line)
        header = find_header(root, source, match[1]) if match else None
        if match and header and not may_include(layer, layer_of(root, header)):
            yield f"{place}:{number}: {layer} may not include {match[1]}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    sources = sorted(file for folder in SOURCE_ROOTS for file in (root / folder).rglob("*.[ch]"))
    faults = [fault for source in sources for fault in faults_in(root, source)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
