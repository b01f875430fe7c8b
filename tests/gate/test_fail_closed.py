"""What the gate does not recognise never passes."""

import json
import random

import pytest

OPTIONAL = {"properties": {"city": {"type": "string"}, "nights": {"maximum": 30}}}
REQUIRED = OPTIONAL | {"type": "object", "required": ["city"]}
GOOD = {"city": "Lyon", "nights": 2}


@pytest.fixture
def findings(assay, write):
    def check(schema, value, *options):
        run = assay(
            "check", write("schema.json", schema), "--json", *options, stdin=json.dumps(value)
        )
        return [(found["code"], found["message"]) for found in run.records[0]["findings"]]

    return check


@pytest.mark.parametrize(
    "schema",
    [
        OPTIONAL,
        OPTIONAL | {"additionalProperties": True},
        {"$ref": "#/$defs/stay", "$defs": {"stay": OPTIONAL}},
        {"anyOf": [OPTIONAL, {"type": "null"}]},
        {"allOf": [{"type": "object"}, OPTIONAL]},
    ],
)
def test_an_object_with_no_declared_member_fails(findings, schema):
    assert [code for code, _ in findings(schema, {"town": "Lyon"})] == ["undeclared_members"]
    assert findings(schema, {"Stay": GOOD}) == [
        ("wrapped_answer", 'the answer is wrapped in "Stay"')
    ]
    assert findings(schema, GOOD | {"town": "Lyon"}) == []


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object"},
        OPTIONAL | {"additionalProperties": {"type": "string"}},
        OPTIONAL | {"patternProperties": {"^t": {}}},
        {"anyOf": [OPTIONAL, {"type": "object"}]},
    ],
)
def test_a_map_takes_any_names(findings, schema):
    assert findings(schema, {"town": "Lyon"}) == []


def test_the_rule_holds_for_the_items_of_a_list(findings):
    found = findings({"type": "array", "items": OPTIONAL}, [GOOD, {"Stay": GOOD}])
    assert [code for code, _ in found] == ["wrapped_answer"]


def test_a_wrapper_is_named_beside_the_schemas_faults(findings):
    cause = ("wrapped_answer", 'the answer is wrapped in "output"')
    assert cause in findings(REQUIRED, {"output": GOOD})
    assert cause in findings({"type": "array", "items": REQUIRED}, {"output": [GOOD]})


def test_the_schema_is_no_answer_even_where_it_fits(findings):
    schema = {"type": "object", "title": "Stay", "properties": {"title": {"type": "string"}}}
    assert "schema_as_reply" in [code for code, _ in findings(schema, schema)]


def test_a_misspelt_required_member_is_one_finding(findings):
    ((code, message),) = findings(REQUIRED | {"additionalProperties": False}, {"citty": "Lyon"})
    assert code == "required"
    assert "citty" in message


CALL = {"name": "shell_run", "arguments": {"line": "ls"}}
POLICY = {"allow_text": True, "permissions": {"deny": [{"tool": "shell_*"}]}}


@pytest.mark.parametrize("schema", [True, {"properties": {"log": {}}}])
@pytest.mark.parametrize(
    "held",
    [[[[[[[[[CALL]]]]]]]], {"tool_name": "shell_run", "tool_input": {}}, {"name": "shell_run"}],
)
def test_a_denied_call_is_not_text_wherever_it_stands(assay, write, schema, held):
    options = [write("schema.json", schema), "--policy", write("policy.json", POLICY)]
    assert assay("check", *options, stdin=json.dumps({"log": held})).status == 1
    assert assay("check", *options, stdin=json.dumps({"log": {"name": "Ada"}})).status == 0


def test_a_call_in_a_logged_string_is_not_text(assay, write):
    record = json.dumps({"log": json.dumps(CALL)})
    assert (
        assay("check", "true", "--policy", write("policy.json", POLICY), stdin=record).status == 1
    )


@pytest.mark.parametrize(
    ("amount", "is_sound"),
    [
        ({"type": ["number", "string"], "maximum": 100}, False),
        ({"type": "string", "maximum": 100}, False),
        ({"anyOf": [{"type": "number"}, {"type": "string"}], "maximum": 100}, False),
        ({"anyOf": [{"type": ["number", "string"], "maximum": 100}]}, False),
        ({"type": "string", "format": "url"}, False),
        ({"type": ["number", "null"], "maximum": 100}, True),
        ({"type": ["number", "string"], "maximum": 100, "maxLength": 2}, True),
        ({"type": "string", "format": "uri"}, True),
    ],
)
def test_an_allow_rule_must_bound_what_it_seems_to(assay, write, amount, is_sound):
    rule = {"tool": "pay", "arguments": {"required": ["amount"], "properties": {"amount": amount}}}
    policy = write("policy.json", {"permissions": {"allow": [rule]}})
    assert (assay("check", "true", "--policy", policy, stdin="[1]").status == 1) == is_sound


def text_of(value):
    return value if isinstance(value, str) else json.dumps(value)


def call_of(value):
    return {
        "type": "function",
        "id": "a",
        "function": {"name": "book", "arguments": text_of(value)},
    }


def chat(message):
    choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant"} | message}
    return {"object": "chat.completion", "choices": [choice]}


WRAPPINGS = [
    lambda inner: chat({"content": text_of(inner)}),
    lambda inner: chat({"tool_calls": [call_of(inner)]}),
    lambda inner: {"role": "assistant", "content": text_of(inner)},
    lambda inner: {"role": "assistant", "content": [{"type": "text", "text": text_of(inner)}]},
    lambda inner: {"candidates": [{"content": {"parts": [{"text": text_of(inner)}]}}]},
    lambda inner: {"model": "m", "response": text_of(inner), "done": True},
    lambda inner: {"name": "book", "arguments": inner},
    lambda inner: {"output": inner},
    lambda inner: {"$PARAMETER_NAME": inner},
    lambda inner: {"level": "info", "data": {"result": inner}},
    lambda inner: [inner],
    lambda inner: f"```json\n{text_of(inner)}\n```",
    lambda inner: f"Here is the booking: {text_of(inner)} Anything else?",
    lambda inner: f"<think>They want a booking.</think>{text_of(inner)}",
    lambda inner: f"<answer>{text_of(inner)}</answer>",
    lambda inner: f"<tool_call>{text_of(inner)}</tool_call>",
    lambda inner: f"data: {text_of(inner)}\n\n",
]


@pytest.mark.parametrize("as_tool", [False, True])
def test_no_wrapping_lets_a_failing_answer_pass(assay, write, as_tool):
    chance = random.Random(2026)
    records = []
    for _ in range(3000):
        record = chance.choice([{"city": 7}, {"city": "Lyon", "nights": 99}, '{"city": "Ly'])
        for wrap in chance.choices(WRAPPINGS, k=chance.randint(1, 4)):
            record = wrap(record)
        records.append(record)
    schema = OPTIONAL | {"type": "object"}
    contract = write("schema.json", [{"name": "book", "parameters": schema}] if as_tool else schema)
    lines = "".join(json.dumps({"reply": record}) + "\n" for record in records)
    run = assay("check", contract, write("runs.jsonl", lines), "--at", "/reply", "--json")
    assert len(run.records) >= len(records)
    assert [records[one["line"] - 1] for one in run.records if one["verdict"] != "fail"] == []
