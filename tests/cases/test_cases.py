"""assay cases: its formats, its options, and running a command on the cases."""

import json
import re
import shlex

import pytest

PERSON = {
    "type": "object",
    "required": ["name"],
    "properties": {"name": {"type": "string"}, "age": {"type": "integer", "minimum": 0}},
}


def values(assay, schema, *options):
    done = assay(
        "cases", schema if isinstance(schema, str) else json.dumps(schema), "--json", *options
    )
    assert done.status == 0, done.errors
    return {
        line.split('"value":', 1)[1][:-1]: '"valid":true' in line for line in done.out.splitlines()
    }


def test_a_case_says_what_it_breaks(assay, write):
    arguments = (
        "cases",
        write("s.json", PERSON),
        "--example",
        write("e.yaml", "{name: Ada, age: 36}"),
    )
    done = assay(*arguments, "--json", "--summary", "summary.json")
    (below,) = (case for case in done.records if case["keyword"] == "minimum" and not case["valid"])
    assert list(below) == [
        "id", "valid", "keyword", "keyword_location", "instance_location", "description", "value",
    ]  # fmt: skip
    assert (below["instance_location"], below["value"]) == ("/age", {"name": "Ada", "age": -1})
    assert "5 of 5 assertions covered" in done.errors
    assert assay(*arguments, "--json").out == done.out
    assert "invalid: /age: just below the minimum of 0" in assay(*arguments).out


@pytest.mark.parametrize(
    ("schema", "valid", "invalid"),
    [
        ('{"type":"number","minimum":0.25}', "0.25", "0.249"),
        ('{"type":"number","exclusiveMaximum":-3}', "-3.1", "-3"),
        ('{"type":"integer","maximum":7.5}', "7", "8"),
        ('{"type":"integer","multipleOf":5,"minimum":11}', "15", "10"),
        ('{"type":"number","multipleOf":0.01,"maximum":0.3}', "0.3", "0.31"),
        ('{"type":"number","multipleOf":0.01}', "0.01", "1.001"),
        (
            '{"type":"integer","maximum":9223372036854775807}',
            "9223372036854775807",
            "9223372036854778000",
        ),
        ('{"type":"number","minimum":1e-300}', "1e-300", "9.999999999999999e-301"),
        ('{"type":"integer","not":{"maximum":1000}}', "1001", "1"),
    ],
)
def test_numbers_sit_on_their_bounds(assay, schema, valid, invalid):
    found = values(assay, schema)
    assert (found.get(valid), found.get(invalid)) == (True, False), found


def test_formats_can_be_left_out(assay):
    schema = {"type": "string", "format": "date"}
    assert any(text[0] == '"' and not valid for text, valid in values(assay, schema).items())
    found = values(assay, schema, "--formats", "off")
    assert all(valid for text, valid in found.items() if text[0] == '"')


def test_gaps_go_to_the_summary(assay, tmp_path):
    done = assay("cases", json.dumps(PERSON), "--max", "2", "--json", "--summary", "s.json")
    summary = json.loads((tmp_path / "s.json").read_text())
    assert len(done.records) == 2
    assert summary["assertions"] == summary["assertions_covered"] + len(summary["gaps"])
    assert {gap["reason"] for gap in summary["gaps"]} == {"case_budget"}
    assert {gap["message"] for gap in summary["gaps"]} == {"there was no room for its case"}


NODE = {
    "type": "object",
    "required": ["name"],
    "properties": {"name": {"type": "string"}, "kids": {"$ref": "#/definitions/list"}},
    "definitions": {"list": {"type": "array", "items": {"$ref": "#"}}},
}
SIBLING = {
    "properties": {"a": {"$ref": "#/definitions/text", "maxLength": 1}},
    "definitions": {"text": {"type": "string"}},
}
NAMED = {
    "$defs": {
        "list": {"$id": "urn:list", "type": "array", "items": {"$ref": "urn:one"}},
        "one": {"$id": "urn:one", **PERSON},
    }
}
API = {
    "openapi": "3.1.0",
    "paths": {"/": {"schema": {"type": "array", "items": {"$ref": "#/components/schemas/One"}}}},
    "components": {"schemas": {"One": PERSON}},
}


@pytest.mark.parametrize(
    ("document", "arguments"),
    [
        (NODE, "s.json"),
        (NODE, "s.json#/properties/kids"),
        (NODE, "s.json#/definitions/list"),
        (NODE, "s.json#/definitions/list --dialect draft4"),
        ({"$id": "https://example.com/node", **NODE}, "s.json#/definitions/list"),
        (SIBLING, "s.json --dialect draft7"),
        ({**NODE, "$ref": "#/definitions/list"}, "s.json#/definitions/list --dialect draft7"),
        (NAMED, "s.json#/$defs/list"),
        (API, "s.json#/paths/~1/schema"),
    ],
)
def test_a_suite_stands_alone(assay, write, document, arguments):
    write("s.json", document)
    ((group,),) = assay("cases", *arguments.split(), "--suite").records
    data = "\n".join(json.dumps(test["data"]) for test in group["tests"])
    done = assay("validate", json.dumps(group["schema"]), write("d.jsonl", data), "--json")
    assert done.column("valid") == [test["valid"] for test in group["tests"]]


def test_a_tool_is_chosen_by_name(assay, write):
    tools = write(
        "t.json", [{"name": n, "input_schema": {**PERSON, "required": [n]}} for n in "ab"]
    )
    assert assay("cases", tools).status == 2
    assert values(assay, tools, "--tool", "b")['{"b":"text"}']


def test_run_reports_only_disagreements(assay, write, program):
    schema = write("s.json", PERSON)
    validator = f"{shlex.quote(str(program))} validate"
    assert assay("cases", schema, "--run", f"{validator} s.json").status == 0
    write("lax.json", {**PERSON, "required": []})
    done = assay("cases", schema, "--run", f"{validator} lax.json")
    assert done.status == 1
    assert done.out.startswith('accepted: case-2: invalid: without the required member "name"')
    assert done.out.endswith("disagrees on 1\n")


@pytest.mark.parametrize(
    ("command", "outcome"), [("sleep 30", "timed_out"), ("kill -9 $$", "crashed")]
)
def test_a_hang_or_a_crash_is_no_rejection(assay, command, outcome):
    done = assay("cases", "true", "--run", command, "--timeout", "1", "--json")
    assert (done.status, done.column("outcome")) == (1, [outcome])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (['{"required":["a"],"type":"object","properties":{"a":false}}'], 1, "at #/properties/a"),
        ([json.dumps(PERSON), "--example", "bad.json"], 1, 'missing the required member "name"'),
        (["true", "--example", "cut.json"], 2, "cut.json:1:2: error"),
        (["true", "--example", "bad.json", "--summary", "bad.json"], 2, "the example"),
        (["true", "--run", "./no-such-program"], 2, "can't run"),
        (["true", "--formats", "hint"], 2, "assert or off"),
        (["true", "bad.json"], 2, "one argument too many"),
    ],
)
def test_trouble_is_explained(assay, write, arguments, status, message):
    write("bad.json", {})
    write("cut.json", "[")
    done = assay("cases", *arguments)
    assert (done.status, done.out) == (status, "")
    assert message in done.errors


@pytest.mark.parametrize(
    ("name", "pattern"),
    [("uuid", "^[0-9a-f]{8}-[0-9a-f]{4}-7"), ("date-time", "\\+00:00$"), ("date", "^2031-")],
)
def test_a_pattern_may_narrow_a_format(assay, name, pattern):
    schema = json.dumps({"type": "string", "format": name, "pattern": pattern})
    first = assay("cases", schema, "--json").records[0]
    assert first["valid"]
    assert re.search(pattern, first["value"])
