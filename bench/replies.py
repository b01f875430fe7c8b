"""Times the gate from Python on real model replies, beside pydantic's `model_validate_json`.

Usage: replies.py CORPORA

pydantic can't read a schema, so datamodel-code-generator writes a model for each. Only the
replies that both sides accept as valid are timed, so that neither stops early.
"""

import importlib
import json
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel

import assay

ROUNDS = 200
Call = Callable[[], object]


@dataclass(frozen=True)
class Reply:
    """One text, and the ways to check it, by the name of each."""

    size: int
    calls: dict[str, Call]


@cache
def model_of(schema: str) -> type[BaseModel]:
    generator: Any = importlib.import_module("datamodel_code_generator")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / f"model_{model_of.cache_info().currsize}.py"
        generator.generate(
            schema,
            input_file_type=generator.InputFileType.JsonSchema,
            output_model_type=generator.DataModelType.PydanticV2BaseModel,
            class_name="Generated",
            formatters=[],
            output=source,
        )
        sys.path.insert(0, folder)
        model: type[BaseModel] = importlib.import_module(source.stem).Generated
        return model


@cache
def contract_of(schema: str) -> assay.Contract:
    return assay.Contract(schema.encode())


def reply_of(schema: object, text: str) -> Reply | None:
    """None if either side can't use the schema, or rejects the text."""
    schema_text = json.dumps(schema)
    try:
        contract = contract_of(schema_text)
        model = model_of(schema_text)
        model.model_validate_json(text)
    except (assay.AssayError, ValueError, ImportError):
        return None
    if not contract.is_valid(text):
        return None
    calls: dict[str, Call] = {
        "pydantic": partial(model.model_validate_json, text),
        "check": lambda: contract.check(text).verdict,
        "is_valid": partial(contract.is_valid, text),
    }
    return Reply(len(text.encode()), calls)


def rows_of(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_bytes().splitlines())


def structured_outputs(corpora: Path) -> list[Reply | None]:
    return [reply_of(row["schema"], row["output"]) for row in rows_of(corpora / "structured.jsonl")]


def schema_of_tool(definitions: object, tool: str) -> object:
    """Every provider puts a tool's schema beside its name, though each nests them differently."""
    if isinstance(definitions, dict):
        if definitions.get("name") == tool:
            names = ("parameters", "input_schema", "parameters_json_schema", "parametersJsonSchema")
            return next((definitions[name] for name in names if name in definitions), None)
        definitions = list(definitions.values())
    if isinstance(definitions, list):
        found = (schema_of_tool(part, tool) for part in definitions)
        return next((schema for schema in found if schema is not None), None)
    return None


def recorded_arguments(corpora: Path) -> list[Reply | None]:
    replies = []
    for row in rows_of(corpora / "recorded.jsonl"):
        for call in row["calls"]:
            schema = schema_of_tool(row["request"], call["tool"]) if call["tool"] else None
            replies.append(reply_of(schema, json.dumps(call["value"])) if schema else None)
    return replies


def recorded_responses(corpora: Path) -> list[Reply | None]:
    """pydantic has no model for these, so the yardstick is the parse that an SDK begins with."""
    replies: list[Reply | None] = []
    for row in rows_of(corpora / "recorded.jsonl"):
        if "response" in row:
            text = json.dumps(row["response"])
            contract = contract_of(json.dumps(row["request"]))
            calls: dict[str, Call] = {
                "json.loads": partial(json.loads, text),
                "check_response": partial(contract.check_response, text),
            }
            replies.append(Reply(len(text.encode()), calls))
    return replies


def time_pass(calls: list[Call]) -> float:
    start = time.perf_counter()
    for call in calls:
        call()
    return time.perf_counter() - start


def print_rows(title: str, candidates: list[Reply | None]) -> None:
    replies = [reply for reply in candidates if reply]
    passes = {name: [reply.calls[name] for reply in replies] for name in replies[0].calls}
    # In turns, so that a slow spell of the machine falls on all of them.
    rounds = [[time_pass(calls) for calls in passes.values()] for _ in range(ROUNDS)]
    fastest = [min(times) for times in zip(*rounds, strict=True)]
    mean_size = sum(reply.size for reply in replies) // len(replies)
    data = f"{title}: {len(replies)} of {len(candidates)}, {mean_size} bytes each"
    for name, seconds in zip(passes, fastest, strict=True):
        microseconds = seconds / len(replies) * 1e6
        print(f"| {data} | {name} | {microseconds:.2f} | {seconds / fastest[0]:.2f} |")


def main(corpora: Path) -> None:
    warnings.simplefilter("ignore")
    print(f"pydantic {version('pydantic')} on Python {sys.version.split()[0]}\n")
    print("| data | call | µs a reply | time over the first call's |\n|---|---|--:|--:|")
    print_rows("Structured outputs", structured_outputs(corpora))
    print_rows("Arguments of recorded calls", recorded_arguments(corpora))
    print_rows("Recorded responses", recorded_responses(corpora))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
