"""contract-cases: its output, its refusals, and each limit at its edge."""

import json

import pytest

DIALECT = "https://json-schema.org/draft/2020-12/schema"
AGE = {"type": "integer", "minimum": 0}


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


@pytest.fixture
def ask(assay):
    def run(schema, example, **more):
        request = {"schema": {**schema, "$schema": DIALECT}, "valid_example": example, **more}
        (response,) = assay("tool", "contract-cases", stdin=json.dumps(request)).records
        return response

    return run


def object_of(properties, **more):
    return {"type": "object", "properties": properties, **more}


def nested(depth, inner, wrap):
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def array_of(items):
    return {"type": "array", "items": items}


def test_cases_are_checked_and_gaps_are_told(ask):
    schema = object_of({"age": AGE, "nick": {"type": "string"}}, required=["age"])
    result = ask(schema, {"age": 36}, max_cases=24)["result"]
    by_value = {compact(case["value"]): case for case in result["cases"]}
    assert by_value['{"age":0}']["kind"] == "positive_boundary"
    assert by_value['{"age":-1}']["validation"] == {
        "valid": False,
        "checked_assertions": 4,
        "errors": [
            {
                "instance_pointer": "/age",
                "schema_pointer": "/properties/age/minimum",
                "keyword": "minimum",
            }
        ],
    }
    assert by_value["{}"]["instance_pointer"] == "/age"
    assert [(gap["schema_pointer"], gap["reason"]) for gap in result["coverage_gaps"]] == [
        ("/properties/nick/type", "optional_property_not_in_example")
    ]


def with_description(size):
    schema = {**AGE, "description": ""}
    padding = size - len(compact({**schema, "$schema": DIALECT}))
    return {**schema, "description": "x" * padding}, 1


def with_nodes(count):
    # 25 properties, each up to three nodes deep.
    depths = [2] * ((count - 26) // 2) + [1] * ((count - 26) % 2)
    depths += [0] * (25 - len(depths))
    members = {f"p{n}": nested(depth, AGE, array_of) for n, depth in enumerate(depths)}
    return object_of(members), {"p24": 1}


def with_properties(count):
    return object_of({f"p{n}": AGE for n in range(count)}), {"p0": 1}


def with_total_properties(count):
    return object_of({"p": AGE, "q": with_properties(count - 2)[0]}), {"p": 1}


def beside_age(value):
    return object_of({"age": AGE}), {"age": 1, "x": value}


@pytest.mark.parametrize(
    ("limit", "most", "build"),
    [
        ("schema_bytes", 8192, with_description),
        ("seed_bytes", 2048, lambda size: beside_age("x" * (size - len('{"age":1,"x":""}')))),
        ("schema_nodes", 64, with_nodes),
        ("schema_depth", 3, lambda n: (nested(n, AGE, array_of), nested(n, 1, lambda x: [x]))),
        ("properties_per_object", 25, with_properties),
        ("total_properties", 25, with_total_properties),
        ("array_items", 16, lambda n: ({"type": "array", "maxItems": n}, [])),
        ("string_length", 128, lambda n: ({"type": "string", "maxLength": n}, "")),
        ("instance_nodes", 128, lambda n: beside_age([0] * (n - 3))),
        ("instance_depth", 8, lambda n: beside_age(nested(n - 1, 0, lambda x: [x]))),
        ("number_magnitude", 10**9, lambda n: (AGE, n)),
        ("number_magnitude", 10**9, lambda n: ({"type": "number", "minimum": -n}, 0)),
    ],
)
def test_each_limit_at_its_edge_and_past_it(ask, limit, most, build):
    assert "result" in ask(*build(most))
    error = ask(*build(most + 1))["error"]
    assert (error["code"], error["details"]["limit"]) == ("input_limit", limit)


def test_budgets_of_cases_candidates_and_bytes(ask):
    bounded = {"type": "number", "minimum": 0, "maximum": 9, "enum": [0, 1, 2, 3, 4, 9]}
    schema = object_of({f"p{n}": bounded for n in range(25)})
    example = {f"p{n}": 1 for n in range(25)}
    summary = ask(schema, example)["result"]["summary"]
    assert summary["positive_cases"] + summary["negative_cases"] == 12
    assert (summary["candidates_checked"], summary["generation_capped"]) == (160, True)
    for most in (2, 24):
        assert len(ask(schema, example, max_cases=most)["result"]["cases"]) == most
    for most in (1, 25, 2.5, "3"):
        assert ask(schema, example, max_cases=most)["error"]["code"] == "invalid_input"
    result = ask(schema, {**example, "x": "x" * 1500}, max_cases=24)["result"]
    assert len(result["cases"]) < 24
    assert 12000 < len(compact(result)) <= 14000


@pytest.mark.parametrize(
    ("schema", "example", "code"),
    [
        ({"type": "string", "pattern": "a"}, "a", "unsupported_schema"),
        ({"type": ["string", "null"]}, "a", "unsupported_schema"),
        (object_of({"a": {}}), {}, "unsupported_schema"),
        (array_of(True), [], "unsupported_schema"),
        ({"type": "text"}, "a", "invalid_schema"),
        ({"type": "string", "minLength": -1}, "a", "invalid_schema"),
        (AGE, -1, "invalid_seed"),
        ({"type": "null", "const": None}, None, "no_meaningful_cases"),
    ],
)
def test_refusals(ask, schema, example, code):
    assert ask(schema, example)["error"]["code"] == code


def test_a_long_list_of_required_names_beside_an_example_of_odd_length(ask):
    schema = {"type": "object", "required": list("abcdefghii"), "properties": {"a": AGE}}
    assert ask(schema, {"a": 1})["error"]["code"] == "invalid_schema"


def test_real_schemas_give_a_fitting_output_or_a_refusal(ask, assay, write, corpora):
    results = []
    for file in sorted((corpora / "real-schemas").glob("*.jsonl")):
        for row in map(json.loads, file.read_bytes().splitlines()):
            examples = [test["data"] for test in row["tests"] if test["valid"]]
            if examples and "type" in row["schema"] and '"$ref"' not in compact(row["schema"]):
                response = ask(row["schema"], examples[0], max_cases=24)
                assert response.get("error", {}).get("code") != "invalid_seed", row["id"]
                results += [compact(response["result"])] if "result" in response else []
    assert len(results) > 100
    assert max(len(result.encode()) for result in results) <= 14000
    (description,) = assay("tool", "contract-cases", "--describe").records
    schema = write("output.json", description["output_schema"])
    assert assay("validate", schema, write("results.jsonl", "\n".join(results))).status == 0
