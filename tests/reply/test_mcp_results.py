"""MCP results: one value for each, held to the tool's output schema and to no permission."""

import json

import pytest

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
TEXT = [{"type": "text", "text": '{"n": 3}'}]
SAMPLE = {"role": "assistant", "model": "m", "content": TEXT[0]}


def tool(output: object) -> object:
    return {"name": "count", "inputSchema": {"type": "object"}, "outputSchema": output}


def rpc(**result: object) -> object:
    return {"jsonrpc": "2.0", "id": 1, "result": result}


@pytest.mark.parametrize(
    ("schema", "record", "reply", "valid"),
    [
        (tool(COUNT), rpc(content=[], structuredContent=[{"n": 3}]), "ok", False),
        (tool({"items": COUNT}), rpc(structuredContent=[{"n": 3}, {"n": 4}]), "ok", True),
        (tool({"type": "array"}), rpc(content=TEXT, structuredContent=[]), "ok", True),
        (tool({"type": "null"}), rpc(content=TEXT, structuredContent=None), "ok", True),
        (tool(COUNT), rpc(content=TEXT, structuredContent=None), "ok", False),
        (COUNT, {"content": TEXT, "structured_content": None}, "ok", True),
        (tool(COUNT), rpc(content=TEXT), "no_json", False),
        (tool(COUNT), {"content": TEXT}, "no_json", False),
        (True, rpc(resultType="input_required", requestState="s"), "provider_error", False),
        (True, {"resultType": "input_required", "requestState": "s"}, "provider_error", False),
        (True, rpc(task={"taskId": "t", "status": "working"}), "truncated", False),
        (COUNT, {**SAMPLE, "stopReason": "endTurn"}, "ok", True),
        (COUNT, {**SAMPLE, "stopReason": "maxTokens"}, "truncated", False),
    ],
)
def test_results(assay, schema: object, record: object, reply: str, valid: bool) -> None:
    (result,) = assay("check", json.dumps(schema), "--json", stdin=json.dumps(record)).records
    assert (result["reply"], bool(result["valid"])) == (reply, valid)


def test_permissions_judge_calls_and_not_results(assay, tmp_path) -> None:
    policy = tmp_path / "policy.json"
    policy.write_text(json.dumps({"permissions": {"deny": [{"tool": "count"}]}}))
    command = ["check", json.dumps(tool(COUNT)), "--tool=count", f"--policy={policy}"]
    result = {"content": [], "structuredContent": {"n": 3}}
    call = {"name": "count", "arguments": {"n": 3}}
    assert assay(*command, stdin=json.dumps(result)).status == 0
    assert assay(*command, stdin=json.dumps(call)).status == 1
    assert assay(*command, stdin=json.dumps({**result, **call})).status == 1
