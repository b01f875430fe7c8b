#!/usr/bin/env python3
"""Measures the search for values in their source: what it flags, and its speed beside RapidFuzz."""

import argparse
import importlib
import json
import random
import resource
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

VALUES = 1000
PEER_VALUES = 40  # The peer reads the source anew for each value, so a sample is scaled up.


class Case(NamedTuple):
    half: str
    source: str
    value: Any
    is_invented: bool


def read_rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def dialogue_cases(corpora: Path) -> Iterator[Case]:
    """Dialogues of one file share their services, so the halves are made of whole files."""
    for row in read_rows(corpora / "grounding.jsonl"):
        file = int(row["id"].split("/")[1].split("_")[0])
        half = "dialogues, tuning half" if file % 2 else "dialogues, other half"
        for name, value in row["value"].items():
            yield Case(half, row["context"], value, f"/{name}" in row["invented"])


def output_cases(corpora: Path) -> Iterator[Case]:
    for row in read_rows(corpora / "structured.jsonl"):
        for pointer in row.get("extractive") or []:
            value = json.loads(row["output"])
            for token in pointer.split("/")[1:]:
                value = value[int(token) if isinstance(value, list) else token]
            if type(value) in (str, int, float) and str(value).strip():
                yield Case("small models", row["context"], value, pointer in row["ungrounded"])


def children_seconds() -> float:
    """Both sides are timed by the processor time that they use."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(runner: Path, rows: list[list[Any]]) -> tuple[list[str], float]:
    lines = "".join(json.dumps(row) + "\n" for row in rows).encode()
    start = children_seconds()
    done = subprocess.run([runner], input=lines, capture_output=True, check=True)
    return done.stdout.decode().split(), children_seconds() - start


def report_rates(runner: Path, cases: list[Case], show: str | None) -> None:
    kinds, _ = run(runner, [[case.source, case.value] for case in cases])
    flags: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    for case, kind in zip(cases, kinds, strict=True):
        flags[case.half, case.is_invented].append(kind == "missing")
        if show and show in case.half and (kind == "missing") != case.is_invented:
            print(kind, json.dumps(case.value), json.dumps(case.source))
    for (half, is_invented), flagged in sorted(flags.items()):
        what = "invented values caught" if is_invented else "stated values flagged"
        print(f"{half}: {sum(flagged)} of {len(flagged)} {what}, {sum(flagged) / len(flagged):.1%}")


def workload(words: list[str], size: int) -> tuple[str, list[str]]:
    """Shuffled words, and phrases of which every second one is not among them."""
    chance = random.Random(1)
    source = " ".join(chance.choices(words, k=size // 3))[:size]
    stated = source.split()
    values = []
    for index in range(VALUES):
        start, count = chance.randrange(len(stated) - 8), chance.randint(2, 8)
        phrase = stated[start : start + count] if index % 2 else chance.choices(words, k=count)
        values.append(" ".join(phrase))
    return source, values


def report_speed(runner: Path, words: list[str]) -> None:
    partial_ratio = importlib.import_module("rapidfuzz.fuzz").partial_ratio
    for megabytes in (1, 4):
        source, values = workload(words, megabytes * 1_000_000)
        ours = min(run(runner, [[source, *values]])[1] for _ in range(3))
        start = time.process_time()
        for value in values[:PEER_VALUES]:
            partial_ratio(value, source, score_cutoff=90)
        theirs = (time.process_time() - start) * VALUES / PEER_VALUES
        print(f"{megabytes} MB: {ours:.3f} s, RapidFuzz {theirs:.1f} s, {theirs / ours:.0f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runner", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--show", metavar="HALF", help="print its errors, and skip the timing")
    arguments = parser.parse_args()
    cases = [*dialogue_cases(arguments.corpora), *output_cases(arguments.corpora)]
    report_rates(arguments.runner, cases, arguments.show)
    if not arguments.show:
        sources = sorted({case.source for case in cases})
        report_speed(arguments.runner, " ".join(sources).split())


if __name__ == "__main__":
    main()
