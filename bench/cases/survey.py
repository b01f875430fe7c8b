"""Runs `assay cases` on real schemas: how often it finds a value, how fast, and how truthfully."""

import argparse
import hashlib
import json
import math
import re
import statistics
import subprocess
import tempfile
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from judges import first_judge, second_opinion

TIMEOUT_SECONDS = 20
START_UP_RUNS = 51
SLOWEST_SHOWN = 5
SEPARATOR = re.compile(r"\s*[{:,]\s*")


@dataclass(frozen=True)
class Schema:
    id: str
    text: str


@dataclass(frozen=True)
class Run:
    seconds: float
    lines: list[str]
    failure: str | None = None


@dataclass
class Survey:
    """What was found. The lists hold lines of the report."""

    seconds: dict[str, float] = field(default_factory=dict)
    labels: Counter[str] = field(default_factory=Counter)
    without_value: list[str] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)
    disputes: list[str] = field(default_factory=list)


def member_text(line: str, wanted: str) -> str:
    """A member of a JSON object as it was written, since printing it again could round numbers."""
    decoder = json.JSONDecoder()

    def read(position: int) -> tuple[object, int, int]:
        separator = SEPARATOR.match(line, position)
        if not separator:
            raise KeyError(f"no member {wanted!r} in {line[:100]!r}")
        value, end = decoder.raw_decode(line, separator.end())
        return value, separator.end(), end

    end = 0
    while True:
        name, _, end = read(end)
        _, start, end = read(end)
        if name == wanted:
            return line[start:end]


def lines_of(data: bytes) -> list[str]:
    return [line.decode() for line in data.splitlines() if line]


def read_schemas(folder: Path) -> list[Schema]:
    """In the order of their ids' hashes, so that the first few are a fair sample."""
    schemas = [
        Schema(json.loads(line)["id"], member_text(line, "schema"))
        for file in folder.glob("*.jsonl")
        for line in lines_of(file.read_bytes())
    ]
    return sorted(schemas, key=lambda schema: hashlib.sha256(schema.id.encode()).digest())


def run(*command: str | Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # With its own timeout, subprocess sleeps between polls, which adds a millisecond or so.
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        output, errors = process.communicate()
        seconds = time.perf_counter() - start
        watchdog.cancel()
    if seconds >= TIMEOUT_SECONDS:
        return Run(seconds, [], f"stopped after {TIMEOUT_SECONDS} s")
    if process.returncode != 0:
        message = " ".join(errors.decode(errors="replace").split())
        return Run(seconds, [], f"exit status {process.returncode}: {message!r}")
    return Run(seconds, lines_of(output))


def check_labels(schema: Schema, lines: list[str], survey: Survey) -> None:
    try:
        is_valid = first_judge(schema.text)
    except ValueError as error:
        survey.labels["not judged"] += len(lines)
        survey.unjudged.append(f"{schema.id}: {first_line(error)}")
        return
    for line in lines:
        case = json.loads(line)
        value = member_text(line, "value")
        try:
            agrees = is_valid(value) == case["valid"]
        except ValueError as error:
            survey.labels["not judged"] += 1
            survey.unjudged.append(f"{schema.id} {case['id']}: {first_line(error)}")
            continue
        survey.labels["agreed" if agrees else "disputed"] += 1
        if not agrees:
            dispute = {
                "schema": schema.id,
                "label": "valid" if case["valid"] else "invalid",
                "second_opinion": second_opinion(schema.text, value),
                "keyword": case.get("keyword"),
                "keyword_location": case.get("keyword_location"),
                "instance_location": case.get("instance_location"),
            }
            opening = json.dumps(dispute).removesuffix("}")
            survey.disputes.append(f'{opening}, "value": {value}}}')


def first_line(error: Exception) -> str:
    return repr(str(error).partition("\n")[0])


def take_survey(program: Path, schemas: list[Schema]) -> Survey:
    survey = Survey()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "schema.json"
        for schema in schemas:
            file.write_text(schema.text, encoding="utf-8")
            result = run(program, "cases", file, "--json")
            survey.seconds[schema.id] = result.seconds
            if not any(json.loads(line)["valid"] for line in result.lines):
                survey.without_value.append(f"{schema.id}: {result.failure or 'no valid case'}")
            if result.lines:
                check_labels(schema, result.lines, survey)
    return survey


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def print_list(title: str, lines: list[str]) -> None:
    if lines:
        print(f"{title}:", *lines, "", sep="\n")


def report(survey: Survey, start_up: float) -> None:
    ranked = sorted(survey.seconds.items(), key=lambda item: item[1], reverse=True)
    print_list("Without a valid value", sorted(survey.without_value))
    print_list("Not judged, since jsonschema-rs refused", sorted(survey.unjudged))
    print_list("Labels that jsonschema-rs disputes", sorted(survey.disputes))
    slowest = [f"{name}: {milliseconds(seconds)}" for name, seconds in ranked[:SLOWEST_SHOWN]]
    print_list("Slowest", slowest)

    times = sorted(survey.seconds.values())
    found = len(times) - len(survey.without_value)
    print(f"Schemas with a valid value: {found} of {len(times)} ({found / len(times):.2%})")
    print(
        f"Whole command: median {milliseconds(statistics.median(times))},",
        f"99th percentile {milliseconds(times[math.ceil(len(times) * 0.99) - 1])},",
        f"worst {milliseconds(times[-1])}; start-up alone (--version) {milliseconds(start_up)}",
    )
    counts = (f"{survey.labels[kind]} {kind}" for kind in ("agreed", "disputed", "not judged"))
    print("Labels:", ", ".join(counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="JSON Lines files of {id, schema}")
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    parser.add_argument("--limit", type=int, metavar="N", help="only a fixed sample of N schemas")
    parser.add_argument("--ids", nargs="+", metavar="ID", help="only these schemas")
    arguments = parser.parse_args()
    program = arguments.program.resolve()
    if not program.is_file():
        parser.error(f"no program at {program}")
    if arguments.limit is not None and arguments.limit < 1:
        parser.error("--limit must be at least 1")

    schemas = read_schemas(arguments.folder)
    if not schemas:
        parser.error(f"no schemas in {arguments.folder}")
    if arguments.ids:
        if unknown := set(arguments.ids) - {schema.id for schema in schemas}:
            parser.error(f"no such schemas: {', '.join(sorted(unknown))}")
        schemas = [schema for schema in schemas if schema.id in arguments.ids]

    start_up = statistics.median(run(program, "--version").seconds for _ in range(START_UP_RUNS))
    report(take_survey(program, schemas[: arguments.limit]), start_up)


if __name__ == "__main__":
    main()
