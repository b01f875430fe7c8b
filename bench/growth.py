"""Shows how costs grow: each dimension at one size and at ten times that, under a memory cap.

A cost that follows the size grows about ten times, and less where starting the program counts.
"""

import argparse
import json
import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = Any
Inputs = tuple[Json, Json]  # A schema and a value.

MOST_BYTES = 1 << 30
MOST_SECONDS = 60
FACTOR = 10
RECORDS = 20  # Of the small deep values, so that checking them outweighs starting the program.
SELF = {"$ref": "#"}
TAGS = [f"b{number}" for number in range(10)]


def nested(wrap: Callable[[Json], Json], innermost: Json, depth: int) -> Json:
    for _ in range(depth):
        innermost = wrap(innermost)
    return innermost


def array_union(depth: int, leaf: Json = 1) -> Inputs:
    branches = [{"type": "array", "prefixItems": [SELF, {"const": tag}, SELF]} for tag in TAGS]
    schema = {"anyOf": [*branches, {"type": "integer"}]}
    return schema, nested(lambda inner: [inner, TAGS[-1], 2], leaf, depth)


def closed_objects(depth: int, leaf: Json = 1) -> Inputs:
    branches = [
        {"type": "object", "properties": {"child": SELF, tag: {}}, "additionalProperties": False}
        for tag in TAGS
    ]
    schema = {"oneOf": [*branches, {"type": "integer"}]}
    return schema, nested(lambda inner: {"child": inner, TAGS[-1]: 2}, leaf, depth)


def two_recursive_parts(depth: int, leaf: Json = 1) -> Inputs:
    part = {"properties": {"child": SELF}}
    schema = {"type": ["object", "integer"], "allOf": [part, part]}
    return schema, nested(lambda inner: {"child": inner}, leaf, depth)


def unevaluated_members(depth: int, leaf: Json = 1) -> Inputs:
    branches = [{"properties": {"child": SELF, tag: {}}} for tag in TAGS[:3]]
    schema = {"type": ["object", "integer"], "anyOf": branches, "unevaluatedProperties": False}
    return schema, nested(lambda inner: {"child": inner, TAGS[2]: 2}, leaf, depth)


def dynamic_references(depth: int, leaf: Json = 1) -> Inputs:
    part = {"items": {"$dynamicRef": "#node"}}
    tree = {"$id": "urn:tree", "$dynamicAnchor": "node", "allOf": [part, part]}
    typed = {"$id": "urn:typed", "$dynamicAnchor": "node", "type": ["array", "integer"]}
    schema = {"$ref": "urn:typed", "$defs": {"tree": tree, "typed": typed | {"$ref": "urn:tree"}}}
    return schema, nested(lambda inner: [inner], leaf, depth)


# Each makes a valid value around an integer, and an invalid one around null.
RECURSIONS: dict[str, Callable[[int, Json], Inputs]] = {
    "a union of arrays": array_union,
    "a union of closed objects": closed_objects,
    "an `allOf` whose parts both recurse": two_recursive_parts,
    "a union under `unevaluatedProperties`": unevaluated_members,
    "two dynamic references": dynamic_references,
}


def enum_of_objects(size: int) -> Inputs:
    values = [{"id": number, "name": f"n{number}"} for number in range(size)]
    return {"items": {"enum": values}}, values[::-1]


def tagged_union(size: int) -> Inputs:
    branches = [
        {"properties": {"kind": {"const": f"k{number}"}, "size": {"type": "integer"}}}
        for number in range(size)
    ]
    items = [{"kind": f"k{number}", "size": 1} for number in reversed(range(size))]
    return {"items": {"oneOf": branches}}, items


def dynamic_anchors(size: int) -> Inputs:
    names = [f"a{number}" for number in range(size)]
    inner = {
        "$id": "urn:inner",
        "$defs": {name: {"$dynamicAnchor": name, "type": "integer"} for name in names},
        "properties": {name: {"$dynamicRef": f"#{name}"} for name in names},
    }
    return {"$ref": "urn:inner", "$defs": {"inner": inner}}, dict.fromkeys(names, 1)


def many_findings(size: int) -> Inputs:
    return {"items": {"type": "null"}}, list(range(size))


def referring_properties(size: int) -> Inputs:
    names = [f"p{number}" for number in range(size)]
    return {
        "type": "object",
        "properties": {name: {"$ref": f"#/$defs/{name}"} for name in names},
        "$defs": {name: {"type": "integer", "minimum": 0} for name in names},
    }, None


def recursive_unique(depth: int) -> Inputs:
    value = nested(lambda inner: [inner, list(range(500))], [], depth)
    return {"uniqueItems": True, "items": SELF}, value


def long_name(size: int) -> Inputs:
    return {"additionalProperties": {"items": {"type": "null"}}}, {"n" * size: list(range(200))}


@dataclass(frozen=True)
class Dimension:
    title: str
    make: Callable[[int], Inputs]
    size: int  # The smaller one.
    command: str = "check"
    passes: bool = True
    records: int = 1


def depths(title: str, make: Callable[[int, Json], Inputs]) -> list[Dimension]:
    title = f"Depth of {title}"
    return [
        Dimension(f"{title}, valid", lambda depth: make(depth, 1), 20, records=RECORDS),
        Dimension(
            f"{title}, invalid", lambda depth: make(depth, None), 20, passes=False, records=RECORDS
        ),
    ]


DIMENSIONS = [
    *(dimension for title, make in RECURSIONS.items() for dimension in depths(title, make)),
    Dimension("Items, and objects in their `enum`", enum_of_objects, 5_000, "validate"),
    Dimension("Items, and branches of their tagged union", tagged_union, 2_000, "validate"),
    Dimension("Names of `$dynamicAnchor`", dynamic_anchors, 5_000, "validate"),
    Dimension("Findings", many_findings, 10_000, "validate --max-findings 1000000", passes=False),
    Dimension("Properties with `$ref`, for `cases`", referring_properties, 200, "cases"),
    Dimension("Depth and size under `uniqueItems`", recursive_unique, 50, "validate"),
    Dimension("Bytes of a name above 100 findings", long_name, 1_000_000, "validate", passes=False),
]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


class WrongAnswerError(Exception):
    """The program gave another verdict than the right one, or reached a cap."""


def set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def run_once(command: list[str], folder: Path, passes: bool) -> Cost:
    # A child of this process would count Python's memory as its own, so GNU time starts it.
    timed = ["time", "--quiet", "--format=%M", "--output=kilobytes", *command]
    with (folder / "output").open("wb") as output:
        process = subprocess.Popen(
            timed, cwd=folder, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=set_caps
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != (0 if passes else 1):
        raise WrongAnswerError(f"status {process.returncode}")
    if b"limit_exceeded" in (folder / "output").read_bytes():
        raise WrongAnswerError("`limit_exceeded`")
    return Cost(usage.ru_utime + usage.ru_stime, int((folder / "kilobytes").read_text()) / 1000)


def measure(program: Path, dimension: Dimension, size: int, rounds: int) -> Cost:
    schema, value = dimension.make(size)
    command = [str(program), *dimension.command.split(), "--json", "schema.json"]
    if dimension.command != "cases":
        command += ["values.jsonl", "-j", "1"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "schema.json").write_text(json.dumps(schema))
        (folder / "values.jsonl").write_text((json.dumps(value) + "\n") * dimension.records)
        costs = [run_once(command, folder, dimension.passes) for _ in range(rounds)]
    return min(costs, key=lambda cost: cost.seconds)


def cells(small: Cost, large: Cost) -> str:
    return (
        f"{large.seconds * 1000:,.0f} | {large.seconds / small.seconds:.1f} | "
        f"{large.megabytes:,.0f} | {large.megabytes / small.megabytes:.1f}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/assay"))
    parser.add_argument("--rounds", type=int, default=3, help="the quickest of these counts")
    parser.add_argument("--only", default="", help="a part of the titles to run")
    options = parser.parse_args()
    print("| dimension | larger size | CPU ms | time ratio | MB | memory ratio |")
    print("|---|---|---|---|---|---|")
    status = 0
    for dimension in (each for each in DIMENSIONS if options.only in each.title):
        sizes = dimension.size, dimension.size * FACTOR
        try:
            row = cells(
                *(measure(options.program.resolve(), dimension, n, options.rounds) for n in sizes)
            )
        except WrongAnswerError as error:
            row, status = f"{error} | - | - | -", 1
        print(f"| {dimension.title} | {sizes[1]:,} | {row} |", flush=True)
    return status


if __name__ == "__main__":
    raise SystemExit(main())
