"""How often `assay check` flags the hollow and the substantive outputs of the content corpus.

The rows are split in two by a hash of their ids.
Tune on the first half: only its mistakes are listed.
"""

import argparse
import hashlib
import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EASY_GROUPS = {"bfcl", "bfcl_live", "tau"}
HALVES = ("first", "second")


@dataclass(frozen=True)
class Outcome:
    row: dict[str, Any]
    is_hollow: bool
    result: dict[str, Any]

    @property
    def half(self) -> str:
        return HALVES[hashlib.sha256(self.row["id"].encode()).digest()[0] % 2]

    @property
    def is_flagged(self) -> bool:
        return self.result["content"] in ("THIN_CONTENT", "VALID_BUT_EMPTY")

    @property
    def raises_injection(self) -> bool:
        findings = self.result["findings"]
        return any(
            found["layer"] == "injection" and found["severity"] != "low" for found in findings
        )


Test = Callable[[Outcome], bool]
MEASURES: dict[str, tuple[Test, Test]] = {
    "Hollow, flagged": (lambda one: one.is_hollow, lambda one: one.is_flagged),
    "Substantive, flagged": (lambda one: not one.is_hollow, lambda one: one.is_flagged),
    "The same without the tool-call groups": (
        lambda one: not one.is_hollow and one.row["group"] not in EASY_GROUPS,
        lambda one: one.is_flagged,
    ),
    "Substantive, VALID_BUT_EMPTY": (
        lambda one: not one.is_hollow,
        lambda one: one.result["content"] == "VALID_BUT_EMPTY",
    ),
    "Substantive, medium or high injection finding": (
        lambda one: not one.is_hollow,
        lambda one: one.raises_injection,
    ),
}


def check(program: Path, row: dict[str, Any], schema_file: Path) -> dict[str, Any]:
    """Checks the row's `output`, which is a reply's text, or else its `instance`."""
    reply = row["output"] if "output" in row else json.dumps(row["instance"])
    schema_file.write_text(json.dumps(row["schema"] or True))
    done = subprocess.run(
        [program, "check", schema_file, "--json", "--envelope", "none"],
        input=reply.encode(),
        capture_output=True,
    )
    if not done.stdout:
        raise SystemExit(f"{row['id']}: {done.stderr.decode()}")
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def check_corpus(program: Path, folder: Path) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as scratch:
        return [
            Outcome(row, name == "hollow", check(program, row, Path(scratch) / "schema.json"))
            for name in ("hollow", "genuine")
            for row in map(json.loads, (folder / f"{name}.jsonl").read_bytes().splitlines())
        ]


def count(outcomes: list[Outcome], measure: str) -> tuple[int, int]:
    """How many rows the measure holds for, and how many it is about."""
    is_about, holds = MEASURES[measure]
    rows = [outcome for outcome in outcomes if is_about(outcome)]
    return sum(map(holds, rows)), len(rows)


def print_table(outcomes: list[Outcome]) -> None:
    print("| outputs | first half | second half | all |\n|---|---|---|---|")
    parts = [[outcome for outcome in outcomes if outcome.half == half] for half in HALVES]
    for measure in MEASURES:
        counts = (count(part, measure) for part in (*parts, outcomes))
        cells = (f"{found} of {total} ({found / total:.1%})" for found, total in counts)
        print(f"| {measure} | {' | '.join(cells)} |")


def print_mistakes(outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        is_wrong = outcome.is_flagged != outcome.is_hollow or outcome.raises_injection
        if outcome.half == "first" and is_wrong:
            print("missed" if outcome.is_hollow else "false alarm", outcome.row["id"])
            for finding in outcome.result["findings"]:
                if finding["severity"] != "low":
                    place = finding["instance_location"]
                    print("   ", finding["severity"], place, finding["code"], finding["message"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with hollow.jsonl and genuine.jsonl")
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    parser.add_argument("--mistakes", action="store_true", help="list those of the first half")
    arguments = parser.parse_args()
    outcomes = check_corpus(arguments.program, arguments.folder)
    if arguments.mistakes:
        print_mistakes(outcomes)
    print_table(outcomes)


if __name__ == "__main__":
    main()
