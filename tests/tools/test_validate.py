"""json-schema-output-validate: its units, its refusals, and each limit at its edge."""

import json

import pytest

TOOL = "json-schema-output-validate"


@pytest.fixture
def ask(assay):
    def run(request):
        text = request if isinstance(request, str) else json.dumps(request, separators=(",", ":"))
        done = assay("tool", TOOL, stdin=text)
        (response,) = done.records
        assert done.status == (0 if "result" in response else 1)
        return response

    return run


def limit_of(response):
    assert response["error"]["code"] == "limit_exceeded"
    return response["error"]["details"]["limit"]


def nested(depth, inner, wrap):
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def test_the_corpus_matches_in_order_too(ask, corpora):
    for line in (corpora / "validate-tool.jsonl").read_text().splitlines():
        row = json.loads(line)
        response = ask(row["request_text"])
        expected = row["expect"]
        if "error" in expected:
            assert response["error"]["code"] == expected["error"], row["id"]
        else:
            assert json.dumps(response["result"]) == json.dumps(expected), row["id"]


def test_units_are_condensed_and_fit_the_described_schema(ask, assay):
    schema = {
        "required": ["name", "age"],
        "properties": {"name": {"type": "string"}, "age": {"type": "integer", "minimum": 0}},
        "additionalProperties": False,
    }
    result = ask({"schema": schema, "instance": {"name": "Ada", "extra": True, "age": -1}})[
        "result"
    ]
    assert [tuple(unit.values()) for unit in result["errors"]] == [
        ("branch", "", ""),
        ("assertion", "/properties/age/minimum", "/age", "minimum", {"limit": 0}),
        (
            "assertion",
            "/additionalProperties",
            "/extra",
            "additionalProperties",
            {"property": "extra"},
        ),
    ]
    (description,) = assay("tool", TOOL, "--describe").records
    described = json.dumps(description["output_schema"])
    assert assay("validate", described, stdin=json.dumps(result)).status == 0


def test_input_bytes(ask):
    request = '{"schema":true,"instance":1}'
    assert ask(request.ljust(65536))["result"]["valid"]
    assert limit_of(ask(request.ljust(65537))) == "max_input_bytes"


def test_json_depth_counts_each_part_apart(ask):
    def request(schema_depth, instance_depth):
        return {
            "schema": nested(schema_depth - 1, {}, lambda inner: {"items": inner}),
            "instance": nested(instance_depth, 1, lambda inner: [inner]),
        }

    assert ask(request(32, 32))["result"]["valid"]
    assert limit_of(ask(request(33, 1))) == "max_json_depth"
    assert limit_of(ask(request(1, 33))) == "max_json_depth"


def test_evaluation_depth(ask):
    def chain(applications):
        links = {str(n): {"$ref": f"#/$defs/{n + 1}"} for n in range(2, applications)}
        schema = {"$ref": "#/$defs/2", "$defs": {**links, str(applications): True}}
        return {"schema": schema, "instance": 1}

    assert ask(chain(64))["result"]["valid"]
    assert limit_of(ask(chain(65))) == "max_evaluation_depth"


@pytest.mark.parametrize(
    ("schema", "instance", "work"),
    [
        ({"items": True}, [0] * 5, 11),
        ({"prefixItems": [True, True]}, [0] * 5, 5),
        ({"properties": {"a": True}, "additionalProperties": True}, {"a": 1, "b": 2}, 5),
        ({"properties": {"a": True}}, {"a": 1, "b": 2}, 4),
        ({"required": ["a", "b", "c"]}, {"a": 1}, 4),
        ({"uniqueItems": True}, [1, 2, 1, 3], 4),
        ({"anyOf": [False, True, True]}, 1, 3),
        ({"oneOf": [True, True, True]}, 1, 4),
        ({"not": {"items": False}}, [1, 2, 3], 4),
        ({"enum": list(range(500)), "minLength": 900}, "x" * 800, 1),
    ],
)
def test_work(ask, schema, instance, work):
    def request(total):
        # Around the part that is measured: the root, two items, and an array with its items.
        pairs, odd = divmod(total - work - 4, 2)
        padding = {"items": True, **({"not": False} if odd else {})}
        return {"schema": {"prefixItems": [schema, padding]}, "instance": [instance, [0] * pairs]}

    assert "result" in ask(request(20000))
    assert limit_of(ask(request(20001))) == "max_evaluation_work"


def test_errors(ask):
    for count in (100, 101):
        result = ask({"schema": {"items": False}, "instance": [0] * count})["result"]
        assert (len(result["errors"]), result["truncated"]) == (101, count > 100)


def test_output_bytes(ask):
    def request(padding):
        missing = [f"{n:02}" for n in range(99)] + ["x" * padding]
        schema = {"properties": {"n" * 1200: {"required": missing}}}
        return {"schema": schema, "instance": {"n" * 1200: {}}}

    room = 262144 - len(json.dumps(ask(request(0))["result"], separators=(",", ":")))
    assert "result" in ask(request(room))
    assert limit_of(ask(request(room + 1))) == "max_output_bytes"


@pytest.mark.parametrize(
    ("schema", "code", "location"),
    [
        ({"x-note": 1}, "unsupported_input", "/x-note"),
        ({"items": {"$id": "a"}}, "unsupported_input", "/items/$id"),
        ({"$ref": "#anchor"}, "unsupported_input", "/$ref"),
        ({"$ref": "#/const", "const": {}}, "invalid_input", "/$ref"),
        ({"$ref": "#/nowhere", "pattern": "a"}, "unsupported_input", "/pattern"),
        ({"type": "text", "if": True}, "unsupported_input", "/if"),
        ({"type": ["null", "null"]}, "invalid_input", "/type"),
        ({"items": [True]}, "invalid_input", "/items"),
        ({"anyOf": []}, "invalid_input", "/anyOf"),
        ({"multipleOf": 0}, "invalid_input", "/multipleOf"),
        ({"$id": "https://example.com/a#b"}, "invalid_input", "/$id"),
        ({"title": 1}, "invalid_input", "/title"),
        (5, "invalid_input", ""),
    ],
)
def test_schemas_are_vetted_in_order(ask, schema, code, location):
    error = ask({"schema": schema, "instance": 1})["error"]
    assert (error["code"], error["details"]["schema_location"]) == (code, location)


@pytest.mark.parametrize(
    "request_text",
    [
        "",
        "[]",
        '{"schema":true}',
        '{"schema":true,"instance":1,"more":1}',
        '{"schema":true,"instance":1,"output_format":"verbose"}',
    ],
)
def test_a_malformed_request_is_invalid_input(ask, request_text):
    assert ask(request_text)["error"]["code"] == "invalid_input"


def test_an_unknown_tool_is_wrong_usage(assay):
    done = assay("tool", "nothing")
    assert (done.status, done.out) == (2, "")
    assert "contract-cases" in done.errors
