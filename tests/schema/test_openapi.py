"""Schemas within OpenAPI and Swagger documents."""

import json

import pytest

PET = {"$ref": "#/components/schemas/Pet"}
NAME = {"$ref": "#/components/schemas/Name"}
SCHEMAS = {
    "Pet": {
        "oneOf": [{"$ref": "#/components/schemas/Cat"}, {"$ref": "common.yaml#/Dog"}],
        "discriminator": {"propertyName": "kind", "mapping": {"cat": "#/components/schemas/Cat"}},
    },
    "Cat": {"type": "object", "required": ["kind"], "properties": {"kind": {"enum": ["cat"]}}},
    "Name": {"type": "string", "example": "Tom", "xml": {"name": "name"}},
    "Nickname": {"type": "string", "nullable": True},
    "Wrapped": {"nullable": True, "allOf": [NAME]},
    "Size": {"type": "string", "nullable": True, "enum": ["small"]},
    "SizeOrNull": {"type": "string", "nullable": True, "enum": ["small", None]},
    "Short": {**NAME, "maxLength": 1},
}
RESPONSE = "#/paths/~1pets~1{id}/get/responses/200"


def as_yaml(value, indent=""):
    if not isinstance(value, dict):
        return json.dumps(value)
    return "".join(f"\n{indent}{key}: {as_yaml(value[key], indent + '  ')}" for key in value)


@pytest.fixture(params=["json", "yaml"])
def api(request, write):
    def write_api(version, **schemas):
        response = {"description": "A pet", "content": {"application/json": {"schema": PET}}}
        document = {
            "openapi": version,
            "info": {"title": "Pets", "version": "1"},
            "paths": {"/pets/{id}": {"get": {"responses": {"200": response}}}},
            "components": {
                "schemas": SCHEMAS | schemas,
                "responses": {"Gone": {"description": "Gone"}},
            },
        }
        dog = {"kind": {"enum": ["dog"]}, "owner": {"type": "string", "nullable": True}}
        write("common.yaml", as_yaml({"Dog": {"required": ["kind"], "properties": dog}}))
        text = as_yaml(document) if request.param == "yaml" else document
        return write(f"api.{request.param}", text)

    return write_api


def passes(assay, schema, record):
    run = assay("validate", schema, stdin=json.dumps(record))
    assert run.status in (0, 1), run.errors
    return run.status == 0


@pytest.mark.parametrize(
    ("name", "record", "in_3_0", "in_3_1"),
    [
        ("Pet", {"kind": "cat"}, True, True),
        ("Pet", {"kind": "cow"}, False, False),
        ("Pet", {"kind": "dog", "owner": None}, True, False),
        ("Name", None, False, False),
        ("Nickname", None, True, False),
        ("Wrapped", None, False, False),
        ("Size", None, False, False),
        ("SizeOrNull", None, True, False),
        ("Short", "long", True, False),
    ],
)
def test_each_version_has_its_own_meaning(assay, api, name, record, in_3_0, in_3_1):
    assert passes(assay, f"{api('3.0.3')}#/components/schemas/{name}", record) == in_3_0
    assert passes(assay, f"{api('3.1.0')}#/components/schemas/{name}", record) == in_3_1


@pytest.mark.parametrize(
    ("version", "age"),
    [("3.0.3", {"minimum": 0, "exclusiveMinimum": True}), ("3.1.0", {"exclusiveMinimum": 0})],
)
def test_a_bound_is_exclusive_in_either_spelling(assay, api, version, age):
    schema = api(version, Age=age) + "#/components/schemas/Age"
    assert [passes(assay, schema, number) for number in (0, 1)] == [False, True]


@pytest.mark.parametrize("response", [RESPONSE, RESPONSE.replace("{id}", "%7Bid%7D")])
def test_a_deep_pointer_reaches_a_response(assay, api, response):
    schema = api("3.0.3") + response + "/content/application~1json/schema"
    assert passes(assay, schema, {"kind": "dog"})
    assert not passes(assay, schema, {})


def test_swagger_has_definitions(assay, write):
    write("s.yml", "swagger: 2.0\ndefinitions:\n  A: {$ref: '#/definitions/B'}\n  B: {maximum: 1}")
    assert [passes(assay, "s.yml#/definitions/A", number) for number in (1, 2)] == [True, False]
    assert "#/definitions/A" in assay("validate", "s.yml", stdin="1").errors


@pytest.mark.parametrize(
    "pointer",
    [
        "",
        "#",
        "#/components/schemas",
        RESPONSE,
        "#/components/responses",
        "#/components/responses/Gone",
    ],
)
def test_what_only_holds_schemas_is_refused(assay, api, pointer):
    address = api("3.1.0") + pointer
    for schema in (address, json.dumps({"$ref": address})):
        run = assay("validate", schema, stdin="1")
        assert run.status == 3
        assert "#/components/schemas/Pet, #/components/schemas/Cat" in run.errors


@pytest.mark.parametrize(
    ("identity", "reference"),
    [({"$anchor": "count"}, "#count"), ({"$id": "urn:example:count"}, "urn:example:count")],
)
def test_a_component_is_found_by_its_own_name(assay, api, identity, reference):
    document = api("3.1.0", Total={"$ref": reference}, Count={**identity, "type": "integer"})
    schema = document + "#/components/schemas/Total"
    assert [passes(assay, schema, record) for record in (1, "a")] == [True, False]


@pytest.mark.parametrize(
    ("section", "message"),
    [("schemas", "is not a schema"), ("parameters", "too many references")],
)
def test_many_references_do_not_hide_a_part_that_is_no_schema(assay, write, section, message):
    parts = {f"p{index}": {"schema": {}} for index in range(600)}
    references = [{"$ref": f"#/components/{section}/{name}/schema"} for name in parts]
    references.insert(300, {"$ref": "#/components/responses/Gone"})
    components = {section: parts, "responses": {"Gone": {"description": "Gone"}}}
    components.setdefault("schemas", {})["All"] = {"allOf": references}
    document = write("api.json", {"openapi": "3.1.0", "components": components})
    run = assay("validate", document + "#/components/schemas/All", stdin="1")
    assert run.status == 3
    assert message in run.errors
