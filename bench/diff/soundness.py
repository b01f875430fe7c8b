"""Holds the answers of `assay diff` to another validator.

A witness must fit the one schema and break the other. A proof can't be confirmed that way, so it is
tried: no value at hand may fit the one schema and break the other. The values are the generated
cases of both schemas, which lie on the boundaries of their keywords, and all witnesses.
"""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import jsonschema_rs

Json = dict[str, Any]
Judge = Callable[[Any], bool]

# The side whose values are asked about, and the side that must take them.
DIRECTIONS = {"backward": ("old", "new"), "forward": ("new", "old")}
MOST_CASES = 500
TIMEOUT_SECONDS = 60


@dataclass
class Audit:
    """What became of one pair."""

    id: str
    seconds: float
    verdicts: dict[str, str]
    is_judged: bool = False
    witnesses: int = 0
    proofs: int = 0
    values_tried: int = 0
    faults: list[str] = field(default_factory=list)


def fetch_nothing(uri: str) -> Any:
    raise LookupError(uri)


def judge_of(schema: Any) -> Judge | None:
    """None for a schema that the judge refuses, or that references another document."""
    exact = json.loads(json.dumps(schema), parse_float=Decimal)
    try:
        validator = jsonschema_rs.validator_for(
            exact, validate_formats=False, retriever=fetch_nothing
        )
    except (ValueError, jsonschema_rs.ReferencingError):
        return None
    return lambda value: bool(validator.is_valid(value))


def run(program: Path, *arguments: str | Path) -> list[Json]:
    """The records that a command prints. No number is rounded."""
    command = [program, *arguments, "--json", "--formats", "off"]
    done = subprocess.run(command, capture_output=True, check=False, timeout=TIMEOUT_SECONDS)
    if done.returncode < 0:
        raise RuntimeError(f"{command} ended with signal {-done.returncode}")
    return [json.loads(line, parse_float=Decimal) for line in done.stdout.splitlines()]


def cases_of(program: Path, file: Path) -> list[Any]:
    return [case["value"] for case in run(program, "cases", file, "--max", str(MOST_CASES))]


def hold(audit: Audit, answer: Json, judges: dict[str, Judge], cases: list[Any]) -> None:
    witnesses = {
        direction: [witness["value"] for witness in answer[direction].get("witnesses", [])]
        for direction in DIRECTIONS
    }
    values = cases + witnesses["backward"] + witnesses["forward"]
    for direction, (source, target) in DIRECTIONS.items():
        fits, is_taken = judges[source], judges[target]
        verdict = audit.verdicts[direction]
        wrong = [value for value in witnesses[direction] if not fits(value) or is_taken(value)]
        audit.witnesses += len(witnesses[direction])
        if verdict == "breaking" and not witnesses[direction]:
            audit.faults.append(f"{direction} is breaking, with no witness")
        if verdict == "compatible":
            fitting = [value for value in values if fits(value)]
            wrong += [value for value in fitting if not is_taken(value)]
            audit.proofs += 1
            audit.values_tried += len(fitting)
        audit.faults += [f"{direction} is {verdict}, but see {value!r:.300}" for value in wrong]


def audit_pair(program: Path, pair: Json) -> Audit:
    with tempfile.TemporaryDirectory() as folder:
        files = {side: Path(folder, f"{side}.json") for side in ("old", "new")}
        for side, file in files.items():
            file.write_text(json.dumps(pair[side]))
        start = time.perf_counter()
        answers = run(program, "diff", *files.values())
        seconds = time.perf_counter() - start
        if not answers:
            return Audit(pair["id"], seconds, dict.fromkeys(DIRECTIONS, "refused"))
        verdicts = {direction: answers[0][direction]["verdict"] for direction in DIRECTIONS}
        has_proof = "compatible" in verdicts.values()
        cases = [case for file in files.values() if has_proof for case in cases_of(program, file)]
    audit = Audit(pair["id"], seconds, verdicts)
    old, new = judge_of(pair["old"]), judge_of(pair["new"])
    if old and new:
        audit.is_judged = True
        hold(audit, answers[0], {"old": old, "new": new}, cases)
    return audit
