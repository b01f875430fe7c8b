"""assay convert, and checking replies to a converted schema against the original."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ["openai", "anthropic", "gemini", "gemini-openapi", "bedrock"]
STRING = {"type": "string"}


def holding(required: tuple[str, ...] = (), **members: object) -> dict[str, Any]:
    return {"type": "object", "properties": members, "required": list(required)}


PETS = holding(
    ("pet",),
    name={"type": "string", "maxLength": 5},
    note={"type": ["string", "null"]},
    pet={"oneOf": [{"$ref": "#/$defs/cat"}, {"$ref": "#/$defs/dog"}]},
) | {
    "$defs": {
        "cat": holding(("kind",), kind={"const": "cat"}, toy=STRING),
        "dog": holding(("kind", "toy"), kind={"const": "dog"}, toy=STRING),
    }
}


@pytest.fixture
def run_on(assay: Any, tmp_path: Path) -> Any:
    def run(command: str, schema: object, target: str, *more: str, stdin: str = "") -> Any:
        (tmp_path / "schema.json").write_text(json.dumps(schema))
        return assay(command, "schema.json", "--for", target, "--json", *more, stdin=stdin)

    return run


def test_openai_gets_closed_objects_with_every_member_required(run_on: Any) -> None:
    answer = run_on("convert", PETS, "openai").records[0]
    schema = answer["schema"]
    assert schema["required"] == ["name", "note", "pet"]
    assert schema["additionalProperties"] is False
    assert schema["properties"]["name"] == {
        "description": "(maxLength: 5)",
        "type": ["string", "null"],
    }
    assert list(schema["properties"]["pet"]) == ["anyOf"]
    notes = {(note["code"], note["pointer"]) for note in answer["given_up"]}
    assert {("described", "/properties/name/maxLength"), ("closed", "/$defs/cat")} <= notes


@pytest.mark.parametrize(
    ("schema", "target", "code", "pointer"),
    [
        (STRING, "openai", "root", ""),
        (holding(a={}), "openai", "any_value", "/properties/a"),
        (holding(a={"additionalProperties": STRING}), "openai", "free_names", "/properties/a"),
        (holding(a={"$ref": "#"}), "anthropic", "recursion", "/properties/a"),
        (holding(a={"$ref": "#"}), "gemini-openapi", "recursion", "/properties/a"),
        (holding(a=STRING) | {"anyOf": [holding(b=STRING)]}, "openai", "root", ""),
        (holding(a={"enum": list(range(1001))}), "openai", "rejected", ""),
    ],
)
def test_a_refusal_has_its_place(
    run_on: Any, schema: object, target: str, code: str, pointer: str
) -> None:
    run = run_on("convert", schema, target)
    refusal = run.records[0]["refusal"]
    assert (run.status, refusal["code"], refusal["pointer"]) == (1, code, pointer)


def test_a_root_union_that_only_requires_is_left_to_the_check(run_on: Any) -> None:
    either = holding(a=STRING, b=STRING) | {"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}
    notes = run_on("convert", either, "openai").records[0]["given_up"]
    assert (notes[0]["code"], notes[0]["pointer"]) == ("dropped", "/oneOf")
    assert run_on("validate", either, "openai", stdin='{"a": null, "b": "x"}').status == 0
    assert run_on("validate", either, "openai", stdin='{"a": null, "b": null}').status == 1


def test_tools_keep_their_definitions(run_on: Any) -> None:
    tools = [{"name": "find", "input_schema": holding(query=STRING)}]
    [tool] = run_on("convert", tools, "anthropic").records[0]["schema"]
    assert (tool["name"], tool["input_schema"]["additionalProperties"]) == ("find", False)


def test_only_introduced_nulls_read_as_absent(run_on: Any) -> None:
    reply = {"name": None, "note": None, "other": None, "pet": {"kind": "cat", "toy": None}}
    [result] = run_on("validate", PETS, "openai", "--value", stdin=json.dumps(reply)).records
    assert result["value"] == {"note": None, "other": None, "pet": {"kind": "cat"}}
    assert run_on("validate", PETS, "openai", stdin=json.dumps(reply)).status == 0
    assert run_on("validate", PETS, "anthropic", stdin=json.dumps(reply)).status == 1


@pytest.mark.parametrize("more", [(), ("--live",)])
@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ({"name": None, "pet": {"kind": "cat", "toy": "a ball of wool"}}, 0),
        ({"name": None, "pet": None}, 1),
        ({"name": None, "pet": {"kind": "dog", "toy": None}}, 1),
        ({"name": "Bartholomew", "pet": {"kind": "cat", "toy": None}}, 1),
    ],
)
def test_the_original_still_decides(
    run_on: Any, reply: object, status: int, more: tuple[str, ...]
) -> None:
    assert run_on("check", PETS, "openai", *more, stdin=json.dumps(reply)).status == status


def convert_sample(run_on: Any, corpora: Path, target: str) -> list[object]:
    schemas = [PETS]
    for file in sorted((corpora / "generated-schemas").glob("*.json")):
        schemas.append(json.loads(file.read_text()))
    for file in sorted((corpora / "real-schemas").glob("*.jsonl")):
        with file.open() as lines:
            schemas.append(json.loads(next(lines))["schema"])
    runs = [run_on("convert", schema, target) for schema in schemas]
    converted = [run.records[0]["schema"] for run in runs if run.status == 0]
    assert len(converted) >= 5
    return converted


@pytest.mark.parametrize("target", TARGETS)
def test_a_result_lints_clean_and_stays_as_it_is(run_on: Any, corpora: Path, target: str) -> None:
    for schema in convert_sample(run_on, corpora, target):
        assert run_on("lint", schema, target).status == 0
        again = run_on("convert", schema, target).records[0]
        assert (again["schema"], again["given_up"]) == (schema, [])


def test_the_openai_sdk_takes_each_result(run_on: Any, corpora: Path) -> None:
    if not shutil.which("node") or not (ROOT / "node_modules/openai").exists():
        pytest.skip("the npm package openai is not installed")
    script = """
        const { toStrictJsonSchema } = require("openai/lib/transform");
        JSON.parse(require("fs").readFileSync(0)).forEach((schema) => toStrictJsonSchema(schema));
    """
    schemas = json.dumps(convert_sample(run_on, corpora, "openai"))
    subprocess.run(["node", "-e", script], input=schemas, text=True, cwd=ROOT, check=True)


def test_the_services_take_the_target(assay: Any) -> None:
    def is_valid(**options: str) -> bool:
        arguments = {"schema": holding(a=STRING), "instance": {"a": None}, **options}
        params = {"name": "check", "arguments": arguments}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        client = {"name": "test", "version": "1"}
        opening = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        hello = {"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": opening}
        answer = assay("mcp", stdin=f"{json.dumps(hello)}\n{json.dumps(call)}\n").records[-1]
        return bool(answer["result"]["structuredContent"]["valid"])

    assert is_valid(target="openai")
    assert not is_valid()
