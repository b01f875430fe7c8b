"""What the MCP server does with messages that no proper client sends."""

import json


def test_bad_messages_get_errors_and_the_next_is_answered(assay):
    ping = json.dumps({"jsonrpc": "2.0", "id": "last", "method": "ping"})
    messages = [
        "{",
        "[]",
        '{"jsonrpc": "2.0", "id": 1, "method": "nothing"}',
        '{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "verify"}}',
        '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
        ping.ljust(2000),
        ping,
    ]
    done = assay("mcp", "--max-body-bytes", "1K", stdin="\n".join(messages))
    codes = [record.get("error", {}).get("code") for record in done.records]
    assert (done.status, codes) == (0, [-32700, -32600, -32601, -32602, -32600, None])
    assert done.records[-1] == {"jsonrpc": "2.0", "id": "last", "result": {}}


def test_arguments_keep_their_digits(assay):
    arguments = '{"schema": {"multipleOf": 2}, "instance": 9007199254740993}'
    params = f'{{"name": "check", "arguments": {arguments}}}'
    call = f'{{"id": 1, "method": "tools/call", "params": {params}}}'
    assert assay("mcp", stdin=call).records[0]["result"]["structuredContent"]["valid"] is False


def test_a_message_over_a_limit_is_refused_under_its_id(assay):
    values = ["[" * 1100 + "]" * 1100, json.dumps('}"' * 100_000), json.dumps(["]" * 200_000])]
    calls = [
        f'{{"method": "tools/call", "params": {{"arguments": {value}}}, "id": {number}}}'
        for number, value in enumerate(values)
    ]
    done = assay("mcp", "--max-body-bytes", "100K", stdin="\n".join(calls))
    assert done.column("id") == [0, 1, 2]
    assert all("limit" in error["message"] for error in done.column("error"))


def test_a_batch_gets_the_responses_of_its_requests(assay):
    notice = {"method": "notifications/initialized"}
    batches = [[notice], [notice, {"id": 1, "method": "ping"}, notice, 5], [notice] * 101]
    answered, refused = assay("mcp", stdin="\n".join(map(json.dumps, batches))).records
    assert [(one["id"], "error" in one) for one in answered] == [(1, False), (None, True)]
    assert refused["error"]["code"] == -32600
