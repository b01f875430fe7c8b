"""Which schemas and tool definitions load, and what the others are told."""

import json

import pytest

DRAFT4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
CHAIN = {str(number): {"$ref": f"#/$defs/{number + 1}"} for number in range(1200)} | {"1200": True}
GOOGLE_PARAMETERS = {
    "type": "OBJECT",
    "properties": {
        "list": {"type": "ARRAY", "minItems": "2"},
        "choice": {"type": "STRING", "enum": ["a"], "nullable": True},
    },
}
GOOGLE = {"functionDeclarations": [{"name": "f", "parameters": GOOGLE_PARAMETERS}]}
FUNCTION = {"type": "function", "name": "f", "parameters": {"required": ["a"]}}


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"tools": [{"name": "f", "input_schema": {}}] * 2}, "two tools have this name"),
        ([{"type": "function", "function": {"name": "f"}, "parameters": {}}], "beside its name"),
        ({"name": "f", "inputSchema": {}, "outputSchema": {"type": 1}}, "/outputSchema/type"),
        ({"uniqueItems": 1}, "must be true or false"),
        ({"properties": []}, "must be an object"),
        ({**DRAFT4, "id": 1}, '"id" must be a string'),
        ({**DRAFT4, "exclusiveMinimum": True}, 'means nothing without "minimum"'),
        ({**DRAFT4, "exclusiveMinimum": 2}, "is true or false"),
        ({"pattern": "(?<>a)"}, "the group name is missing"),
        ({"pattern": "(?<a-b>a)"}, "a group name cannot hold"),
        ({"$recursiveRef": "#", "$dynamicRef": "#"}, "no dialect has both"),
        ({"$defs": CHAIN, "$ref": "#/$defs/0"}, "--max-depth"),
    ],
)
def test_refused_schemas(assay, write, schema, words):
    run = assay("check", write("schema.json", schema), stdin="1")
    assert run.status == 3
    assert words in run.errors


@pytest.mark.parametrize(
    ("schema", "valid", "invalid"),
    [
        (GOOGLE, {"choice": None, "list": [1, 2]}, {"list": [1]}),
        ({"tools": [{"type": "namespace", "name": "n", "tools": [FUNCTION]}]}, {"a": 1}, {"b": 1}),
        ({"$schema": "https://spec.openapis.org/oas/3.1/dialect/base", "maximum": 1}, 1, 2),
        ({"items": {"$schema": "urn:unknown", "type": "null"}}, [None], [1]),
        ({"pattern": "^(?<\\u0061é>a)\\k<aé>$"}, "aa", "ab"),
    ],
)
def test_accepted_schemas(assay, write, schema, valid, invalid):
    lines = f"{json.dumps(valid)}\n{json.dumps(invalid)}"
    run = assay("validate", write("schema.json", schema), "--json", stdin=lines)
    assert run.column("valid") == [True, False]
