"""Runs `assay diff` on pairs of schemas: how many it decides, how fast, and whether it is right.

Each line of PAIRS is {"id", "old", "new"}. The judge is jsonschema-rs, with formats off. The status
is 1 if it disputes an answer.
"""

import argparse
import json
import statistics
import sys
from collections import Counter
from pathlib import Path

from soundness import DIRECTIONS, Audit, audit_pair


def print_shares(name: str, audits: list[Audit]) -> None:
    for direction in DIRECTIONS:
        counts = Counter(audit.verdicts[direction] for audit in audits)
        decided = counts["compatible"] + counts["breaking"]
        share = decided / max(len(audits), 1)
        print(f"{name}, {direction}: {decided} of {len(audits)} ({share:.1%}) {dict(counts)}")


def print_totals(audits: list[Audit]) -> None:
    times = [audit.seconds * 1000 for audit in audits]
    print(f"the whole command: median {statistics.median(times):.1f} ms, most {max(times):.0f} ms")
    print(
        f"{sum(audit.is_judged for audit in audits)} pairs judged:",
        f"{sum(audit.witnesses for audit in audits)} witnesses,",
        f"{sum(audit.proofs for audit in audits)} proofs",
        f"tried with {sum(audit.values_tried for audit in audits)} values,",
        f"{sum(len(audit.faults) for audit in audits)} disputes",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, metavar="PAIRS")
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    arguments = parser.parse_args()
    audits = []
    for line in arguments.pairs.read_bytes().splitlines():
        audits.append(audit_pair(arguments.program, json.loads(line)))
        for fault in audits[-1].faults:
            print(f"{audits[-1].id}: {fault}", file=sys.stderr)
    print_shares("even rows", audits[0::2])
    print_shares("odd rows", audits[1::2])
    print_totals(audits)
    return int(any(audit.faults for audit in audits))


if __name__ == "__main__":
    sys.exit(main())
