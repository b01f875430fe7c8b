"""The data sets: those of the corpora, and generated ones for shapes that the corpora lack."""

import itertools
import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from model import WORKLOADS, DataSet, Suite

DIALECT = "https://json-schema.org/draft/2020-12/schema"
SAMPLE_STEP = 40
# Never profile these sets. Their figures show whether a gain carries over to other schemas.
HELD_OUT = (
    "aws-cdk",
    "cspell",
    "importmap",
    "jshintrc",
    "nest-cli",
    "semantic-release",
    "yamllint",
)
WORDS = (
    "contract",
    "the",
    "party",
    "shall",
    '"notice"',
    "C:\\terms",
    "\n",
    "合同条款",
    "違約金",
    "é",
)
AIRPORTS = ("LHR", "SFO", "NRT", "GRU", "CDG", "SIN")
CABINS = ("economy", "premium", "business", "first")


def write_set(folder: Path, schema: object, values: list[object], is_valid: bool = True) -> DataSet:
    data = DataSet(folder, is_valid)
    folder.mkdir(parents=True, exist_ok=True)
    data.schema.write_text(schema if isinstance(schema, str) else json.dumps(schema))
    lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values)
    data.instances.write_text("".join(f"{line}\n" for line in lines))
    return data


def object_of(**properties: object) -> dict[str, object]:
    return {
        "$schema": DIALECT,
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def tool_call(chance: random.Random) -> object:
    return {
        "origin": chance.choice(AIRPORTS),
        "destination": chance.choice(AIRPORTS),
        "date": f"2027-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
        "passengers": chance.randint(1, 9),
        "cabin": chance.choice(CABINS),
        "nonstop": chance.random() < 0.5,
    }


def reading(chance: random.Random) -> object:
    values = [round(chance.uniform(-999, 999), chance.randint(1, 6)) for _ in range(200)]
    return {"sensor": chance.randrange(10**6), "values": values}


def article(chance: random.Random) -> object:
    return {"title": chance.choice(WORDS), "body": " ".join(chance.choices(WORDS, k=1000))}


def shapes(_: Path, folder: Path) -> Suite:
    chance = random.Random(1)
    call_text = Path(__file__).with_name("tool_call.schema.json").read_text()
    call = {name: value for name, value in json.loads(call_text).items() if name != "$schema"}
    bounded = {"type": "number", "minimum": -1000, "maximum": 1000}
    numbers = object_of(
        sensor={"type": "integer", "minimum": 0}, values={"type": "array", "items": bounded}
    )
    text = object_of(title={"type": "string"}, body={"type": "string", "minLength": 1})
    large = object_of(calls={"type": "array", "items": call})
    sets = [
        write_set(folder / "tool-call", call_text, [tool_call(chance) for _ in range(2000)]),
        write_set(folder / "numbers", numbers, [reading(chance) for _ in range(300)]),
        write_set(folder / "text", text, [article(chance) for _ in range(100)]),
        write_set(
            folder / "50-MB", large, [{"calls": [tool_call(chance) for _ in range(472_000)]}]
        ),
    ]
    return Suite("Generated shapes", sets, ("bytes",))


def small_schema(corpora: Path, folder: Path) -> Suite:
    call_text = Path(__file__).with_name("tool_call.schema.json").read_text()
    data = write_set(folder / "1-KB-schema", call_text, [tool_call(random.Random(1))])
    return Suite("A tool's schema", [data], ("compile",))


def sampled_rows(corpora: Path) -> Iterator[dict[str, Any]]:
    """Real schemas with instances of both kinds, whose labels don't rest on formats."""
    files = sorted(corpora.glob("real-schemas/*.jsonl"))
    lines = (line for file in files for line in file.read_bytes().splitlines())
    rows = (json.loads(line) for line in lines if b'"format"' not in line)
    mixed = (row for row in rows if len({test["valid"] for test in row["tests"]}) == 2)
    return itertools.islice(mixed, 0, None, SAMPLE_STEP)


def model_written(is_valid: bool, corpora: Path, folder: Path) -> Suite:
    kind = "valid" if is_valid else "invalid"
    sets = []
    for row in sampled_rows(corpora):
        values = [test["data"] for test in row["tests"] if test["valid"] == is_valid]
        schema = {"$schema": DIALECT, **row["schema"]}  # Blaze needs one.
        # Enough copies that a pass outlasts the clock's grain.
        sets.append(write_set(folder / f"{row['id']}-{kind}", schema, values * 20, is_valid))
    return Suite(f"Model-written instances, {kind}", sets, ("bytes",), lists_sets=False)


def speed(corpora: Path, _: Path) -> Suite:
    sets = [DataSet(schema.parent) for schema in sorted(corpora.glob("speed/*/schema.json"))]
    workloads = tuple(workload.name for workload in WORKLOADS)
    held_out = tuple(data for data in sets if data.name in HELD_OUT)
    return Suite("Real configuration files", sets, workloads, held_out=held_out)


SUITES: dict[str, Callable[[Path, Path], Suite]] = {
    "speed": speed,
    "shapes": shapes,
    "small-schema": small_schema,
    "valid": partial(model_written, True),
    "invalid": partial(model_written, False),
}
