"""How often `assay check` flags the hollow and the genuine rows of the structured outputs.

The tasks are split in two by a hash of their names, so that no schema is in both halves.
Tune on the first half: only its mistakes are listed. Honest empty answers are counted apart.
"""

import argparse
import hashlib
import json
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from rates import HALVES, check

LABELS = ("hollow", "genuine", "nothing_found")


def half_of(row: dict[str, Any]) -> str:
    return HALVES[hashlib.sha256(row["task"].encode()).digest()[0] % 2]


def print_mistake(row: dict[str, Any], result: dict[str, Any]) -> None:
    print(row["label"], row["id"], row["kind"], " ".join(row["output"].split()))
    for finding in result["findings"]:
        if finding["severity"] != "low":
            print("   ", finding["severity"], finding["instance_location"], finding["message"])


def print_table(flagged: Counter[tuple[str, str]], totals: Counter[tuple[str, str]]) -> None:
    print("| outputs flagged | first half | second half |\n|---|---|---|")
    for label in LABELS:
        counts = ((flagged[label, half], totals[label, half]) for half in HALVES)
        cells = (f"{found} of {total} ({found / max(total, 1):.1%})" for found, total in counts)
        print(f"| {label} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="structured.jsonl")
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    parser.add_argument("--mistakes", action="store_true", help="list those of the first half")
    arguments = parser.parse_args()
    flagged: Counter[tuple[str, str]] = Counter()
    totals: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for row in map(json.loads, arguments.corpus.read_bytes().splitlines()):
            result = check(arguments.program, row, Path(scratch) / "schema.json")
            is_flagged = result["content"] in ("THIN_CONTENT", "VALID_BUT_EMPTY")
            totals[row["label"], half_of(row)] += 1
            flagged[row["label"], half_of(row)] += is_flagged
            is_wrong = is_flagged == (row["label"] != "hollow") and row["label"] != "nothing_found"
            if arguments.mistakes and is_wrong and half_of(row) == "first":
                print_mistake(row, result)
    print_table(flagged, totals)


if __name__ == "__main__":
    main()
