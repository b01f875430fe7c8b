"""Copies the core's lists of providers, dialects, format modes and signals to where C macros can't
reach: the public header, the JSON schemas and the packages' types.

Usage: generate_lists.py [--check]   With --check it only tells whether all are up to date.
"""

import json
import re
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Row(NamedTuple):
    enumerator: str
    name: str


class Place(NamedTuple):
    """In `file`, `text` belongs between the first match of `opening` and the next `closing`."""

    file: str
    opening: str
    text: str
    closing: str


def rows_in(file: str, macro: str = r"\w+") -> list[Row]:
    source = (ROOT / "src" / file).read_text()
    bodies = re.findall(rf"^#define {macro}\(ROW\)((?:.*\\\n)*.*)", source, re.MULTILINE)
    rows = [Row(*row) for row in re.findall(r'ROW\((\w+),\s*"([^"]+)"', "".join(bodies))]
    if not rows or len(rows) != "".join(bodies).count("ROW("):
        sys.exit(f"src/{file}: each row must open with an enumerator and a name")
    return rows


def quoted(rows: list[Row], separator: str = ", ") -> str:
    return separator.join(json.dumps(name) for name in dict.fromkeys(row.name for row in rows))


def union(rows: list[Row]) -> str:
    return "\n  | " + quoted(rows, "\n  | ")


def enumerators(prefix: str, rows: list[Row], first: int) -> str:
    numbered = enumerate(rows, first)
    return "".join(f"    {prefix}_{row.enumerator} = {number},\n" for number, row in numbered)


def places() -> list[Place]:
    providers = rows_in("reply/providers.h")
    envelopes = [Row(name.upper(), name) for name in ("auto", "none", "any")] + providers
    dialects = rows_in("schema/dialect.h", "DIALECTS")
    formats = rows_in("gate/contract.h", "FORMAT_MODES")
    signals = textwrap.indent(textwrap.fill(quoted(rows_in("finding/signal_list.h")), 86), " " * 14)
    header, requests = "include/assay.h", "schemas/requests.json"
    types, python = "bindings/js/src/types.ts", "bindings/python/assay/_contract.py"
    return [
        Place(header, r"ENVELOPE_ANY = .*\n", enumerators("ASSAY_ENVELOPE", providers, 3), "}"),
        Place(header, r"DIALECT_DEFAULT = .*\n", enumerators("ASSAY_DIALECT", dialects, 1), "}"),
        Place(requests, r'"envelope": \{\s*"description".*\s*"enum": \[', quoted(envelopes), "]"),
        Place(requests, r'"dialect": \{\s*"description".*\s*"enum": \[', quoted(dialects), "]"),
        Place(requests, r'"formats": \{"description".*"enum": \[', quoted(formats), "]"),
        Place("schemas/policy.json", r'"code": \{\s*"enum": \[\n', signals, "\n            ]"),
        Place(types, "type Envelope =", union(envelopes), ";"),
        Place(types, "type Dialect =", union(dialects), ";"),
        Place(types, "type FormatMode =", union(formats), ";"),
        Place(python, r"formats: Literal\[", quoted(formats), "]"),
    ]


def filled(source: str, place: Place) -> str:
    opening = re.search(place.opening, source)
    if not opening:
        sys.exit(f"{place.file}: nothing matches {place.opening}")
    end = source.index(place.closing, opening.end())
    return source[: opening.end()] + place.text + source[end:]


def main() -> int:
    for place in places():
        path = ROOT / place.file
        source = path.read_text()
        if filled(source, place) == source:
            continue
        if "--check" in sys.argv:
            print(f"{place.file} is out of date; run make generate", file=sys.stderr)
            return 1
        path.write_text(filled(source, place))
    return 0


if __name__ == "__main__":
    sys.exit(main())
