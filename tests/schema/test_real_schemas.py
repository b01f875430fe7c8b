"""Schemas as people have them load with no flags, and their slips are pointed out."""

import json

import pytest

DRAFT4 = {"$schema": "http://json-schema.org/draft-04/schema#"}
DRAFT7 = {"$schema": "https://json-schema.org/draft-07/schema"}
STRING = {"type": "string"}


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"items": [STRING], "additionalItems": False}, ["a"], ["a", "b"]),
        ({"maximum": 1, "exclusiveMaximum": True}, 0, 1),
        ({"definitions": {"s": STRING}, "$ref": "#/definitions/s"}, "a", 1),
        ({"definitions": {"s": {"id": "name.json", **STRING}}, "$ref": "name.json"}, "a", 1),
        ({"type": "array", "items": {"id": "item", "$ref": "#"}}, [[]], [1]),
        (
            {
                **DRAFT4,
                "definitions": {"s": STRING},
                "properties": {
                    "a": {"id": "same", "items": {"$ref": "#/definitions/s"}},
                    "b": {"id": "same"},
                },
            },
            {"a": ["x"]},
            {"a": [1]},
        ),
        ({**DRAFT7, "items": {**DRAFT4, "minimum": 0, "exclusiveMinimum": True}}, [1], [0]),
        ({"$schema": "http://json-schema.org/draft/2020-12/schema#", **STRING}, "a", 1),
        ({"pattern": "^\\w+\\:\\d]$", "x-note": 1, "discriminator": {}}, "a:1]", "a"),
    ],
)
def test_a_schema_needs_no_flags(assay, schema, good, bad):
    run = assay(
        "validate", json.dumps(schema), "--json", stdin=f"{json.dumps(good)}\n{json.dumps(bad)}"
    )
    assert (run.column("valid"), run.errors) == ([True, False], "")


def test_an_unknown_dialect_is_settled_by_the_flag_that_is_named(assay):
    schema = json.dumps({"$schema": "http://json-schema.org/draft-03/schema#", **STRING})
    refused = assay("validate", schema, stdin="1")
    assert refused.status == 3
    assert "--dialect" in refused.errors
    assert assay("validate", schema, "--dialect=draft4", stdin="1").status == 1


@pytest.mark.parametrize(
    ("schema", "warning"),
    [
        ({"type": "object", "requierd": ["a"]}, '/requierd: "requierd" is no keyword'),
        ({"properties": {"a": {"Type": "string"}}}, 'did you mean "type"?'),
        ({"type": "string", "max_length": 3}, 'did you mean "maxLength"?'),
        ({"type": "number", "min": 3}, 'did you mean "minimum"?'),
        ({"type": "object", "name": STRING}, 'within "properties"?'),
        ({**STRING, "nullable": True}, "ignored outside OpenAPI 3.0"),
        ({**DRAFT7, "items": {"$ref": "#", "minItems": 1}}, 'ignores "minItems" beside "$ref"'),
        ({**DRAFT4, "const": 1, "minimum": 0}, '"const" is no keyword in draft4'),
        ({"type": "array", "maxLength": 3}, '"maxLength" has no effect'),
        ({"properties": {"a": {}}, "name": STRING}, 'within "properties"?'),
        ({"properties": {"additionalProperties": False}}, "not within it"),
        ({"type": "object", "additionalProperty": False}, '"additionalProperties"?'),
        ({"prefixItems": [STRING], "additionalItems": False}, 'use "items"'),
        ({"$defs": {"a": STRING}}, "only definitions"),
        ({"$defs": {"a": STRING}, "$ref": "#/$defs"}, "all the definitions"),
        ({"$defs": {"a": {"$anchor": "x"}, "b": {"$anchor": "x"}}, "$ref": "#x"}, "this anchor"),
    ],
)
def test_a_slip_that_loosens_a_schema_is_warned_of(assay, schema, warning):
    run = assay("validate", json.dumps(schema), stdin="null")
    assert run.status in (0, 1)
    assert warning in run.errors


def test_harmless_members_are_not_warned_of(assay):
    schema = {
        **DRAFT7,
        "note": "x",
        "example": 1,
        "nullable": False,
        "properties": {"requierd": {"$ref": "#", "description": "A name, not a keyword."}},
    }
    assert assay("validate", json.dumps(schema), stdin="1").errors == ""


def test_generated_schemas_load_without_a_word(assay, corpora):
    paths = sorted((corpora / "generated-schemas").glob("*.json"))
    assert paths
    for path in paths:
        run = assay("validate", path, stdin="{}")
        assert (run.status, run.errors) == (1, ""), path
