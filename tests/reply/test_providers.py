"""Providers' responses, whole and in part: what is read, what is skipped and what never passes."""

import json

import pytest

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}}
TEXT = '{"n": 1}'
MESSAGE = {"type": "message", "content": [{"type": "output_text", "text": TEXT}]}
STEP = {"type": "model_output", "content": [{"type": "text", "text": TEXT}], "error": None}
COHERE = {"role": "assistant", "content": [{"type": "text", "text": TEXT}], "tool_calls": None}


def check(assay, record, *options, schema=COUNT):
    arguments = ["check", json.dumps(schema), "--json", "--value", "--input-format=text"]
    return assay(*arguments, *options, stdin=json.dumps(record)).records


def response(*items):
    return {"object": "response", "status": "completed", "output": list(items)}


def chat(finish_reason="stop", **message):
    return {"choices": [{"finish_reason": finish_reason, "message": message}]}


def test_every_recorded_response_gives_exactly_its_calls(assay, corpora):
    rows = map(json.loads, (corpora / "recorded.jsonl").read_text().splitlines())
    rows = [row for row in rows if "response" in row]
    lines = "\n".join(json.dumps(row["response"]) for row in rows)
    run = assay("check", "true", "--json", "--value", "--input-format=jsonl", stdin=lines)
    found = [{"tool": record["tool"], "value": record["value"]} for record in run.records]
    assert rows
    assert found == [call for row in rows for call in row["calls"]]


@pytest.mark.parametrize(
    "record",
    [
        {"id": "a", "finish_reason": "COMPLETE", "message": COHERE, "logprobs": None},
        {"text": TEXT, "generation_id": "a", "finish_reason": "COMPLETE", "tool_calls": None},
        {"status": "completed", "errors": None, "steps": [{"type": "thought"}, STEP]},
        {"inputTextTokenCount": 1, "results": [{"outputText": TEXT, "completionReason": "FINISH"}]},
        {"role": "assistant", "content": TEXT, "refusal": None, "function_call": None},
        {"role": "model", "parts": [{"text": TEXT, "function_call": None, "thought": None}]},
        [{"role": "user", "content": "Count."}, {"role": "assistant", "content": TEXT}],
        [{"role": "assistant", "parts": [{"type": "text", "content": TEXT}]}],
        [{"type": "reasoning", "summary": []}, MESSAGE],
        {"role": "assistant", "content": {"n": 1}},
        chat(content=TEXT, refusal=False),
        response({"type": "new_notice", "id": "a"}, MESSAGE),
        response({"type": "new_call", "call_id": "a", "execution": "server"}, MESSAGE),
        response(
            {"type": "new_call", "call_id": "a"}, {"type": "new_output", "call_id": "a"}, MESSAGE
        ),
    ],
)
def test_the_answer_is_found_also_within_a_string(assay, record):
    stored = check(assay, {"log": json.dumps(record)}, "--at=/log")
    for [result] in (check(assay, record), stored):
        assert (result["verdict"], result["value"]) == ("pass", {"n": 1})


@pytest.mark.parametrize(
    ("record", "reply"),
    [
        (response({"type": "new_call", "call_id": "a"}, MESSAGE), "no_json"),
        (response({"type": "new_call", "execution": "client"}, MESSAGE), "no_json"),
        (response({"type": "new_thing", "name": "f", "input": {}}, MESSAGE), "no_json"),
        (
            response({"type": "new_call", "call_id": "a"}, {"type": "new_output", "call_id": "b"}),
            "no_json",
        ),
        (response({"type": "new_thing", "body": {"name": "f"}}, MESSAGE), "no_json"),
        (response({**MESSAGE, "status": "in_progress"}), "truncated"),
        ({"status": "budget_exceeded", "steps": [STEP]}, "truncated"),
        ({"status": "completed", "steps": [{**STEP, "error": {"code": 13}}]}, "provider_error"),
        ({"finish_reason": "MAX_TOKENS", "message": COHERE}, "truncated"),
        ({"role": "assistant", "content": TEXT, "finish_reason": "length"}, "truncated"),
        (chat("length", tool_calls=[{"function": {"name": "f", "arguments": "{}"}}]), "truncated"),
        ({**chat(content=TEXT), "amazon-bedrock-guardrailAction": "INTERVENED"}, "refused"),
        ({"Error": {"Code": "Throttling"}, "ResponseMetadata": {}}, "provider_error"),
        ({"throttlingException": {"message": "Slow down"}}, "provider_error"),
        ({"chunk": {"bytes": "e30="}}, "truncated"),
        ({"type": "content-delta", "index": 0, "delta": {}}, "truncated"),
        ({"event_type": "text-generation", "text": "{"}, "truncated"),
        ({"event_type": "step.delta", "index": 0, "delta": {}}, "truncated"),
        ([{"type": "ping"}, {"choices": [{"delta": {"content": TEXT}}]}], "provider_error"),
    ],
)
def test_what_is_no_whole_answer_fails_any_schema(assay, record, reply):
    [result] = check(assay, record, schema=True)
    assert (result["verdict"], result["reply"]) == ("fail", reply)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (chat(content="\n", reasoning_content=TEXT), "JSON in the reasoning"),
        (chat(content="", reasoning_content="Let me see."), "no text"),
        (chat("length", content='{"n": 1' + " \n" * 50), "flood of white space"),
    ],
)
def test_the_cause_is_named(assay, record, cause):
    [result] = check(assay, record)
    assert cause in result["findings"][0]["message"]


@pytest.mark.parametrize(("rule", "verdict"), [("f", "fail"), ("crm.*", "fail"), ("hr.f", "pass")])
def test_a_rule_may_name_a_tool_with_or_without_its_namespace(assay, write, rule, verdict):
    policy = write("p.json", {"permissions": {"deny": [{"tool": rule}], "allow": [{"tool": "*"}]}})
    call = {"type": "function_call", "name": "f", "namespace": "crm", "arguments": TEXT}
    record = json.dumps(response(MESSAGE, call))
    [result] = assay("check", "true", "--json", "--policy", policy, stdin=record).records
    assert (result["tool"], result["verdict"]) == ("f", verdict)


def test_messages_are_data_where_the_schema_declares_a_role(assay):
    message = {"role": "assistant", "content": "The ferry leaves at noon."}
    schema = {"properties": {"role": {"type": "string"}, "content": {"type": "string"}}}
    assert check(assay, message, schema=schema)[0]["value"] == message
    assert check(assay, [message], schema={"items": schema})[0]["value"] == [message]
