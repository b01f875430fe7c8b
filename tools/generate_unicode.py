#!/usr/bin/env python3
"""Writes src/text/unicode_tables.h from the Unicode Character Database (Debian: unicode-data)."""

import argparse
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

Ranges = list[tuple[int, int]]  # Each is a start and the code point after the end.
Sets = dict[str, Ranges]

CODE_POINTS = 0x110000
OUTPUT = Path(__file__).resolve().parent.parent / "src/text/unicode_tables.h"

# In the order of UnicodeCategory.
CATEGORIES = """Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po
    Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn"""

# The binary properties that ECMA-262 allows, by short name, besides ASCII, Any and Assigned.
BINARY_PROPERTIES = """AHex Alpha Bidi_C Bidi_M CI Cased CWCF CWCM CWL CWKCF CWT CWU Dash DI Dep
    Dia Emoji EComp EMod EBase EPres ExtPict Ext Gr_Base Gr_Ext Hex IDSB IDST IDC IDS Ideo Join_C
    LOE Lower Math NChar Pat_Syn Pat_WS QMark Radical RI STerm SD Term UIdeo Upper VS WSpace
    XIDC XIDS"""
BINARY_FILES = [
    "PropList.txt",
    "DerivedCoreProperties.txt",
    "DerivedNormalizationProps.txt",
    "emoji/emoji-data.txt",
    "extracted/DerivedBinaryProperties.txt",
]


def read_rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        content = line.partition("#")[0].strip()
        if content:
            yield [field.strip() for field in content.split(";")]


def merge(ranges: Ranges) -> Ranges:
    merged: Ranges = []
    for start, end in sorted(ranges):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def invert(ranges: Ranges) -> Ranges:
    edges = [0, *(edge for pair in merge(ranges) for edge in pair), CODE_POINTS]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def union(sets: Iterable[Ranges]) -> Ranges:
    return merge([pair for ranges in sets for pair in ranges])


def read_sets(path: Path) -> Sets:
    sets: Sets = defaultdict(list)
    for span, values, *_ in read_rows(path):
        first, _separator, last = span.partition("..")
        for value in values.split():
            sets[value].append((int(first, 16), int(last or first, 16) + 1))
    return {name: merge(ranges) for name, ranges in sets.items()}


def value_aliases(source: Path, key: str) -> list[list[str]]:
    return [row[1:] for row in read_rows(source / "PropertyValueAliases.txt") if row[0] == key]


def read_scripts(source: Path) -> Sets:
    """The code points of each script, by four-letter code."""
    sets = read_sets(source / "Scripts.txt")
    sets["Unknown"] = invert(union(sets.values()))
    return {names[0]: sets[names[1]] for names in value_aliases(source, "sc") if names[1] in sets}


def category_properties(source: Path, categories: Sets) -> Iterator[tuple[str, Ranges]]:
    for names in value_aliases(source, "gc"):
        prefixes = ("Lu", "Ll", "Lt") if names[0] == "LC" else (names[0],)
        ranges = union(categories[name] for name in categories if name.startswith(prefixes))
        for name in names:
            yield f"gc={name}", ranges


def script_properties(source: Path, scripts: Sets) -> Iterator[tuple[str, Ranges]]:
    extensions = read_sets(source / "ScriptExtensions.txt")
    listed = union(extensions.values())
    for names in value_aliases(source, "sc"):
        if names[0] not in scripts:
            continue
        ranges = scripts[names[0]]
        unlisted = invert(invert(ranges) + listed)
        for name in names:
            yield f"sc={name}", ranges
            yield f"scx={name}", merge(unlisted + extensions.get(names[0], []))


def binary_properties(source: Path, categories: Sets) -> Iterator[tuple[str, Ranges]]:
    sets: Sets = {}
    for file in BINARY_FILES:
        sets |= read_sets(source / file)
    yield "ASCII", [(0, 0x80)]
    yield "Any", [(0, CODE_POINTS)]
    yield "Assigned", invert(categories["Cn"])
    for names in read_rows(source / "PropertyAliases.txt"):
        if names[0] in BINARY_PROPERTIES.split():
            for name in names:
                yield name, sets[names[1]]


def encode(ranges: Ranges) -> bytes:
    """The distances between successive edges, seven bits a byte, lowest first."""
    output = bytearray()
    previous = 0
    for edge in (edge for pair in ranges for edge in pair):
        distance, previous = edge - previous, edge
        while distance >= 0x80:
            output.append(distance & 0x7F | 0x80)
            distance >>= 7
        output.append(distance)
    return bytes(output)


def array(declaration: str, items: Iterable[object]) -> str:
    body = " ".join(f"{item}," for item in items)
    indent = " " * 4
    lines = textwrap.fill(body, 100, initial_indent=indent, subsequent_indent=indent)
    return f"static const {declaration} = {{\n{lines}\n}};\n"


def runs(sets: Iterable[Ranges]) -> list[str]:
    """Where each run of one value starts, with the value's index in the lowest byte."""
    packed = [start << 8 | index for index, ranges in enumerate(sets) for start, _ in ranges]
    return [hex(run) for run in sorted(packed)]


def property_arrays(properties: Sets) -> list[str]:
    data = bytearray()
    rows = []
    for name, ranges in sorted(properties.items()):
        encoded = encode(ranges)
        if encoded not in data:
            data += encoded
        rows.append(f'{{"{name}",{data.index(encoded)},{len(ranges)}}}')
    return [array("PropertyRow property_rows[]", rows), array("uint8_t property_edges[]", data)]


def generate(source: Path) -> str:
    heading = (source / "Scripts.txt").read_text(encoding="utf-8").partition("\n")[0]
    version = heading.removeprefix("# Scripts-").removesuffix(".txt")
    categories = read_sets(source / "extracted/DerivedGeneralCategory.txt")
    scripts = read_scripts(source)
    properties = dict(category_properties(source, categories))
    properties.update(script_properties(source, scripts))
    properties.update(binary_properties(source, categories))
    folds = [
        f"{{0x{row[0]},0x{row[2]}}}"
        for row in read_rows(source / "CaseFolding.txt")
        if row[1] in ("C", "S")
    ]
    parts = [
        f"/* Generated by tools/generate_unicode.py from the Unicode Character Database {version}."
        "\n * The data is copyright Unicode, Inc., under the Unicode licence (Unicode-DFS-2016)."
        "\n * Only unicode.c includes this file. */\n/* clang-format off */\n",
        array("uint32_t category_runs[]", runs(categories[name] for name in CATEGORIES.split())),
        array("uint32_t script_runs[]", runs(scripts.values())),
        array("char script_codes[][5]", (f'"{code}"' for code in scripts)),
        array("UnicodeFold folds[]", folds),
        *property_arrays(properties),
    ]
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=Path("/usr/share/unicode"))
    OUTPUT.write_text(generate(parser.parse_args().source), encoding="utf-8")


if __name__ == "__main__":
    main()
