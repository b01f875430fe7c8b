"""assay lint, alone and for each target."""

import json

import pytest
from manual import ROOT

STRING = {"type": "string"}


def closed(**members):
    return {
        "type": "object",
        "properties": members,
        "required": list(members),
        "additionalProperties": False,
    }


def nested(levels):
    return closed(a=nested(levels - 1)) if levels else STRING


@pytest.fixture
def lint(assay, write):
    """The findings of a schema, as "severity code"."""

    def run(schema, *arguments):
        done = assay("lint", "--json", write("s.json", schema), *arguments)
        (answer,) = done.records
        assert done.status == (0 if answer["ok"] else 1)
        assert answer["ok"] == (answer["errors"] == 0)
        return [f"{each['severity']} {each['code']}" for each in answer["findings"]]

    return run


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "number", "minimum": 1, "exclusiveMaximum": 1},
        {"type": "integer", "minimum": -0.9, "maximum": -0.1},
        {"type": "integer", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        {"type": "number", "minimum": -9, "maximum": -6, "multipleOf": 5},
        {"type": "string", "allOf": [{"minLength": 3}, {"maxLength": 2}]},
        {"type": "string", "$ref": "#/$defs/n", "$defs": {"n": {"type": "null"}}},
        {"type": "array", "prefixItems": [{}], "items": False, "minItems": 2},
        {"type": "array", "items": {"enum": [1, 2]}, "uniqueItems": True, "minItems": 3},
        {"type": "object", "required": ["a", "b"], "maxProperties": 1},
        {"type": "string", "enum": [1, 2]},
        {"const": "a", "pattern": "b"},
    ],
)
def test_what_nothing_satisfies_is_an_error(lint, schema):
    assert lint(schema) == ["error unsatisfiable"]


@pytest.mark.parametrize(
    "schema",
    [
        False,
        {"type": "number", "minimum": 0.1, "maximum": 0.9},
        {"type": "integer", "minimum": -0.5, "maximum": 0.5},
        {"type": "integer", "minimum": -9, "maximum": -5, "multipleOf": 5},
        {"type": "number", "allOf": [{"type": "integer"}]},
        {"properties": {"never": False, "also": {"not": {}}}},
        {"required": ["ab"], "patternProperties": {"^a": {}}, "additionalProperties": False},
        {"type": "string", "format": "date", "default": ""},
        {"type": "STRING", "nullable": True, "enum": ["a"], "default": "a"},
    ],
)
def test_what_is_sound_draws_nothing(lint, schema):
    assert lint(schema) == []


@pytest.mark.parametrize(
    ("schema", "finding"),
    [
        ({"minimum": 2, "maximum": 1}, "warning unsatisfiable"),
        ({**closed(), "required": ["a"]}, "error required_forbidden"),
        ({"allOf": [closed(a=STRING), {"required": ["b"]}]}, "error required_forbidden"),
        ({"required": ["ab"], "propertyNames": {"maxLength": 1}}, "warning required_forbidden"),
        ({"type": "string", "enum": ["a", None]}, "warning impossible_choice"),
        ({"oneOf": [STRING, STRING]}, "warning impossible_choice"),
        ({"type": "string", "default": None}, "warning invalid_default"),
        ({"type": "string", "examples": ["a", 1]}, "warning invalid_example"),
        ({"type": "string", "formatMinimum": "2020-01-01"}, "warning ignored_keyword"),
        ({"const": {"$data": "1/a"}}, "warning ignored_keyword"),
        ({"type": "string", "minimum": 1}, "warning likely_slip"),
    ],
)
def test_faults_without_a_target(lint, schema, finding):
    assert lint(schema) == [finding]


@pytest.mark.parametrize(
    ("target", "schema", "findings"),
    [
        ("openai", closed(a={"type": ["string", "null"]}, b={"$ref": "#"}), []),
        ("openai", STRING, ["error root_not_object"]),
        ("openai", closed(a={"type": "object"}), ["error open_object"]),
        ("openai", {**closed(a=STRING), "required": []}, ["error optional_member"]),
        ("openai", closed(a={"type": "array"}), ["error bare_array"]),
        ("openai", closed(a={"oneOf": [{}]}), ["error unsupported_keyword", "error untyped"]),
        ("openai", closed(a={**STRING, "pattern": "(?=a)"}), ["error lookaround"]),
        ("openai", closed(a={**STRING, "default": ""}), ["warning unsupported_keyword"]),
        ("openai", {**closed(), "$defs": {"unused": {"type": "object"}}}, ["error open_object"]),
        ("openai", nested(10), []),
        ("openai", nested(11), ["error too_large"]),
        ("openai", closed(a={"enum": list(range(1000))}), []),
        ("openai", closed(a={"enum": list(range(1001))}), ["error too_large"]),
        ("openai", closed(**{f"{n:030}": STRING for n in range(5001)}), ["error too_large"] * 2),
        ("anthropic", closed(a={"$ref": "#"}), ["error recursion"]),
        ("anthropic", closed(a={"type": "integer", "minimum": 1}), ["error unsupported_keyword"]),
        ("anthropic", {"type": "array", "items": STRING, "minItems": 2}, ["error large_min_items"]),
        ("anthropic", {**closed(**{f"m{n}": STRING for n in range(24)}), "required": []}, []),
        (
            "anthropic",
            {**closed(**{f"m{n}": STRING for n in range(25)}), "required": []},
            ["error too_large"],
        ),
        ("gemini", {**STRING, "pattern": "a"}, ["warning unenforced_keyword"]),
        ("gemini-openapi", {"type": ["string", "null"]}, ["error type_list"]),
        ("gemini-openapi", {"type": "ARRAY", "min_items": 1, "items": {"type": "STRING"}}, []),
        ("bedrock", closed(a={"type": "number", "maximum": 1}), ["error unsupported_keyword"]),
    ],
)
def test_a_target_is_held_to_its_table(lint, target, schema, findings):
    assert lint(schema, "--for", target) == findings


def test_a_request_names_its_target_and_what_is_strict(lint):
    tools = [
        {"type": "function", "name": name, "strict": strict, "parameters": {"type": "object"}}
        for name, strict in (("a", False), ("b", True))
    ]
    request = {"model": "gpt-5", "input": [], "tools": tools}
    assert lint(request) == ["warning not_strict", "error open_object"]
    assert lint({**request, "model": "llama"}) == []
    assert lint(tools[:1], "--for", "openai") == ["error open_object"]


def test_a_schema_in_a_string_is_placed_at_that_string(assay, write):
    form = {"type": "json_schema", "structure": {"jsonSchema": {"schema": '{"type":"object"}'}}}
    request = json.dumps({"messages": [], "outputConfig": {"textFormat": form}}, indent=1)
    (answer,) = assay("lint", "--json", write("r.json", request)).records
    assert answer["target"] == "bedrock"
    assert [(each["code"], each["line"]) for each in answer["findings"]] == [("open_object", 8)]


def test_findings_have_their_file_and_line(assay, write):
    write("part.yaml", "# A part.\n\ntype: string\ndefault: 1\n")
    run = assay("lint", write("s.json", {"$ref": "part.yaml"}))
    assert run.status == 0
    assert "part.yaml:4:10: warning: /default: the default breaks its own schema" in run.out
    assert assay("lint", "--strict", "s.json").status == 1


def test_the_worst_of_several_schemas_decides(assay, write):
    files = [write("a.json", {"type": "string", "const": 1}), write("b.json", STRING)]
    run = assay("lint", "--json", *files)
    assert (run.status, run.column("ok")) == (1, [False, True])
    assert assay("lint", *files, write("c.json", "{")).status == 3
    assert assay("lint", "b.json", "--for", "nobody").status == 2


def test_findings_beyond_the_most_are_counted(assay, write):
    schema = write("s.json", closed(**{f"m{n}": {} for n in range(1200)}))
    (answer,) = assay("lint", "--json", "--for", "openai", schema).records
    assert (answer["errors"], answer["omitted"]) == (1200, 200)


def test_no_request_that_a_provider_took_draws_an_error(assay, write, corpora):
    rows = [json.loads(line) for line in (corpora / "recorded.jsonl").read_bytes().splitlines()]
    files = [write(f"{index}.json", row["request"]) for index, row in enumerate(rows)]
    run = assay("lint", "--json", *files)
    assert run.column("errors") == [0] * len(rows)
    assert set(run.column("target")) >= {"openai", "anthropic", "gemini", "gemini-openapi"}


def test_the_manual_shows_the_examples_output(assay, write):
    name = write("booking.schema.json", (ROOT / "examples/lint/booking.schema.json").read_text())
    run = assay("lint", name, "--for", "openai")
    assert run.status == 1
    assert run.out in (ROOT / "docs/reference/schema-tools.md").read_text()
