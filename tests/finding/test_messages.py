"""Each mistake gets one finding, which says what was expected and what came."""

import json

import pytest

OPTIONAL_AGE = {"anyOf": [{"type": "integer", "minimum": 0}, {"type": "null"}]}
PETS = {
    "oneOf": [
        {"properties": {"kind": {"const": "cat"}, "lives": {"maximum": 9}}, "required": ["kind"]},
        {"properties": {"kind": {"const": "dog"}}, "required": ["kind", "breed", "age"]},
    ]
}
SHAPES = {
    "anyOf": [
        {"required": ["radius"]},
        {"properties": {"width": {"type": "number"}, "height": {"type": "number"}}},
    ]
}
CLOSED = {"properties": {"customer_name": {}}, "additionalProperties": False}

CASES = [
    (
        {**PETS, "unevaluatedProperties": False},
        {"kind": "cow", "lives": 1},
        "oneOf",
        "/kind",
        'expected "cat" or "dog", got "cow"',
    ),
    (OPTIONAL_AGE, -1, "minimum", "", "expected at least 0, got -1"),
    (OPTIONAL_AGE, 1.5, "type", "", "expected an integer, got the number 1.5"),
    (PETS, {"kind": "cat", "lives": 10}, "maximum", "/lives", "expected at most 9, got 10"),
    (PETS, {"kind": "dog", "age": 1}, "required", "", 'missing the required member "breed"'),
    (PETS, {"kind": "Cat"}, "oneOf", "/kind", '"cat" or "dog", got "Cat"; did you mean "cat"?'),
    (SHAPES, {"width": "a", "height": 1}, "type", "/width", "expected a number"),
    (
        {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
        ["a", 1],
        "type",
        "/1",
        "expected a string, got the number 1",
    ),
    (
        {"anyOf": [{"type": "string"}, {"type": "number"}]},
        True,
        "anyOf",
        "",
        "expected a string or a number, got true",
    ),
    ({"anyOf": [{"const": "on"}, {"const": "off"}]}, "x", "anyOf", "", '"on" or "off", got "x"'),
    (
        {"anyOf": [{"required": ["a"]}, {"required": ["b"]}]},
        {},
        "anyOf",
        "",
        'member "a"; or missing the required member "b"',
    ),
    ({"oneOf": [{}, {"minimum": 0}]}, 1, "oneOf", "", "but it fits 2"),
    ({"enum": ["low", "medium"]}, "meduim", "enum", "", 'did you mean "medium"?'),
    ({"enum": list(range(20))}, 99, "enum", "", "5, 6 or one of 13 others, got 99"),
    ({"type": "string", "enum": ["a", "b"]}, 1, "type", "", 'expected "a" or "b", got 1'),
    (CLOSED, {"customerName": 1}, "additionalProperties", "/customerName", '"customer_name"?'),
    ({"required": ["title"]}, {"titel": 1}, "required", "", 'is "titel" meant for it?'),
    ({"type": "array"}, '["a"]', "type", "", "it is an array inside a string"),
    ({"type": "object"}, '{"a":1}', "type", "", "it is an object inside a string"),
    (OPTIONAL_AGE, "9", "type", "", "it is a number inside a string"),
    ({"allOf": [{"type": "object"}, {"type": "object"}]}, 1, "type", "", "expected an object"),
    ({"maxLength": 3}, "x" * 500, "maxLength", "", "at most 3 characters, got 500"),
    ({"pattern": "^a"}, "x" * 500, "pattern", "", 'xxx…"'),
    ({"uniqueItems": True}, [1, 2, 1.0], "uniqueItems", "", "items 0 and 2 are both 1"),
    ({"prefixItems": [{}], "items": False}, [1, 2], "items", "/1", "no item is allowed at index 1"),
    ({"contains": {"const": 1}}, [2], "contains", "", 'at least 1 item fitting {"const":1}'),
    ({"not": {"type": "null"}}, None, "not", "", 'does not fit {"type":"null"}'),
    ({"dependentRequired": {"a": ["b"]}}, {"a": 1}, "dependentRequired", "", 'along with "a"'),
    ({"propertyNames": {"maxLength": 1}}, {"ab": 1}, "maxLength", "/ab", "as a member's name"),
    ({"multipleOf": 0.01}, 0.015, "multipleOf", "", "a multiple of 0.01, got 0.015"),
    ({"minimum": 1, "exclusiveMinimum": True}, 1, "minimum", "", "more than 1, got 1"),
    (False, 1, "false_schema", "", "allows no value"),
]


def findings(assay, schema, value, *options, command="validate"):
    run = assay(command, json.dumps(schema), "--json", *options, stdin=json.dumps(value))
    return [finding for finding in run.records[0]["findings"] if finding["layer"] == "form"]


@pytest.mark.parametrize("case", CASES)
def test_one_mistake_gives_one_finding(assay, case):
    schema, value, code, location, words = case
    [finding] = findings(assay, schema, value)
    assert (finding["code"], finding["instance_location"]) == (code, location)
    assert words in finding["message"]


def union_with_late_properties(entries_before):
    sizes = {"properties": {"width": {"type": "number"}, "height": {"type": "number"}}}
    return {"anyOf": [{"required": ["radius"]}, {"allOf": [{}] * entries_before + [sizes]}]}


@pytest.mark.parametrize("entries_before", [0, 4, 300])
def test_the_meant_branch_is_found_wherever_its_properties_stand(assay, entries_before):
    schema = union_with_late_properties(entries_before)
    [finding] = findings(assay, schema, {"width": "a", "height": 1})
    assert (finding["code"], finding["instance_location"]) == ("type", "/width")


def test_no_branch_is_blamed_if_one_is_too_large_to_search(assay):
    [finding] = findings(assay, union_with_late_properties(600), {"width": "a", "height": 1})
    assert (finding["code"], finding["instance_location"]) == ("anyOf", "")


def test_the_keyword_location_goes_through_references_and_branches(assay):
    schema = {"properties": {"a/b": {"$ref": "#/$defs/age"}}, "$defs": {"age": OPTIONAL_AGE}}
    [finding] = findings(assay, schema, {"a/b": -1})
    assert finding["keyword_location"] == "/properties/a~1b/$ref/anyOf/0/minimum"
    assert finding["params"] == {"limit": 0}


def test_a_format_is_a_hint_unless_it_is_asserted(assay):
    schema = {"properties": {"on": {"anyOf": [{"format": "date"}, {"type": "null"}]}}}
    value = {"on": "next week"}
    assert findings(assay, schema, value) == []
    [hint] = findings(assay, schema, value, command="check")
    [violation] = findings(assay, schema, value, "--formats=assert")
    assert (hint["code"], hint["severity"], violation["severity"]) == ("format", "medium", "high")


@pytest.mark.parametrize("generator", ["pydantic", "zod"])
@pytest.mark.parametrize(
    ("change", "location"),
    [
        ({"action": {"kind": "refund", "amount": 5, "currency": "eur"}}, "/action/currency"),
        ({"owner": {"name": "Accounts", "age": -1}}, "/owner/age"),
    ],
)
def test_a_mistake_in_a_generated_union_gives_one_finding(
    assay, corpora, generator, change, location
):
    schema = json.loads((corpora / f"generated-schemas/{generator}-review.json").read_text())
    review = {
        "id": "7d444840-9dc0-41d1-b245-5ffdce74fad2",
        "summary": "The fee is due twice.",
        "findings": [],
        "action": {"kind": "close", "reason": "Settled."},
    }
    assert findings(assay, schema, review, command="check") == []
    [finding] = findings(assay, schema, review | change, command="check")
    assert finding["instance_location"] == location


def test_feedback_lists_the_problems_for_the_model(assay):
    schema = json.dumps({"required": ["name"], "properties": {"age": OPTIONAL_AGE}})
    lines = '{"name":"x"}\n{"age":-1}\n{"age":1,}\n{"age":'
    run = assay("validate", schema, "--json", "--feedback", stdin=lines)
    passed, invalid, broken, cut = run.column("feedback")
    assert passed is None
    assert invalid.split("\n")[1:] == [
        '- top level: missing the required member "name"',
        "- /age: expected at least 0, got -1",
    ]
    assert broken.endswith("- line 1, column 9: a trailing comma")
    assert "cut off" in cut


def test_feedback_stays_short(assay):
    schema = json.dumps({"items": {"type": "string"}})
    run = assay("validate", schema, "--json", "--feedback", stdin=json.dumps([1] * 500))
    lines = run.records[0]["feedback"].split("\n")
    assert (len(lines), lines[-1]) == (12, "- and 490 more")


def test_feedback_as_text(assay):
    run = assay("check", '{"required": ["a"]}', "--feedback", stdin="{}")
    assert '- top level: missing the required member "a"' in run.out
