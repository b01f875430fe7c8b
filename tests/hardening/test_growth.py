"""Large inputs of the growth benchmark get their verdicts within the default limits."""

import json

import pytest

from bench import growth

DEPTH = 200
EXPLAINED_DEPTH = 150  # Explaining takes more of the limit on nesting than a verdict does.
COMMANDS = [["validate"], ["check"], ["check", "--live"]]


def result_of(assay, write, command, inputs):
    schema, value = inputs
    files = write("schema.json", schema), write("value.json", json.dumps(value))
    [record] = assay(*command, *files, "--json").records
    return record["verdict"], [finding["code"] for finding in record["findings"]]


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
@pytest.mark.parametrize("name", growth.RECURSIONS)
def test_a_deep_value_gets_its_verdict(assay, write, name, command):
    make = growth.RECURSIONS[name]
    assert result_of(assay, write, command, make(DEPTH, 1)) == ("pass", [])
    verdict, codes = result_of(assay, write, command, make(DEPTH, None))
    assert verdict == "fail"
    assert codes
    assert "limit_exceeded" not in codes


@pytest.mark.parametrize("name", growth.RECURSIONS)
def test_a_deep_fault_is_found_where_it_is(assay, write, name):
    schema, value = growth.RECURSIONS[name](EXPLAINED_DEPTH, None)
    run = assay("validate", write("schema.json", schema), write("value.json", value), "--json")
    assert run.records[0]["findings"][0]["instance_location"].count("/") == EXPLAINED_DEPTH


@pytest.mark.parametrize(("leaf", "code"), [("no date", "format"), ("TODO", "stub_value")])
def test_hints_and_signals_reach_the_bottom(assay, write, leaf, code):
    schema, value = growth.two_recursive_parts(DEPTH, leaf)
    schema |= {"type": ["object", "string"], "format": "date"}
    assert code in result_of(assay, write, ["check"], (schema, value))[1]


@pytest.mark.parametrize(
    ("make", "size", "wrong", "code"),
    [
        (growth.enum_of_objects, 5_000, {"id": 1, "name": "n2"}, "enum"),
        (growth.tagged_union, 20_000, {"kind": "k7", "size": "1"}, "type"),
    ],
)
def test_many_items_against_as_many_choices(assay, write, make, size, wrong, code):
    schema, items = make(size)
    assert result_of(assay, write, ["validate"], (schema, items)) == ("pass", [])
    assert result_of(assay, write, ["check"], (schema, [*items, wrong])) == ("fail", [code])


def test_many_dynamic_anchors(assay, write):
    schema, value = growth.dynamic_anchors(5_000)
    assert result_of(assay, write, ["validate"], (schema, value)) == ("pass", [])
    assert result_of(assay, write, ["validate"], (schema, value | {"a7": ""})) == ("fail", ["type"])


def test_more_faults_than_the_memo_holds(assay, write):
    schema, _ = growth.array_union(0)
    value = growth.nested(lambda inner: [inner, growth.TAGS[-1], inner], None, 14)
    verdict, codes = result_of(assay, write, ["validate"], (schema, value))
    assert (verdict, set(codes)) == ("fail", {"anyOf"})
