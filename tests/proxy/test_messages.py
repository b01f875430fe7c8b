"""What the proxy does with each kind of message, and when a side ends."""

import json
import os
import sys
from pathlib import Path

import pytest

SERVER = (sys.executable, str(Path(__file__).with_name("scripted_server.py")))
GOOD = {"content": [], "structuredContent": {"n": 1}}
BAD = {"content": [], "structuredContent": {}}


def request(identity, method, give, **params):
    params = {"_meta": {"give": give}, **params}
    return {"jsonrpc": "2.0", "id": identity, "method": method, "params": params}


def call(identity, give, name="count"):
    return request(identity, "tools/call", give, name=name)


def converse(assay, *messages, options=()):
    lines = [line if isinstance(line, str) else json.dumps(line) for line in messages]
    done = assay("proxy", *options, "--", *SERVER, stdin="\n".join(lines))
    assert done.status == 0, done
    return done.records


def test_early_calls_wait_for_every_page_and_results_are_checked(assay):
    barred = [call(name, GOOD, name) for name in ("poisoned", "broken", "absent")]
    replies = converse(assay, call(1, GOOD), call(2, BAD), call(3, {"content": []}), *barred)
    assert len(replies) == 6
    assert [reply["id"] for reply in replies if not reply["result"].get("isError")] == [1]


def test_a_suspect_tool_is_not_listed(assay):
    (reply,) = converse(assay, request(1, "tools/list", None))
    assert [tool["name"] for tool in reply["result"]["tools"]] == ["broken"]


def test_a_batch_is_answered_as_one(assay):
    (batch,) = converse(assay, [call(1, GOOD), call(2, GOOD, "absent")])
    assert {reply["id"]: "isError" in reply["result"] for reply in batch} == {1: False, 2: True}


def test_unclear_messages_are_not_forwarded(assay):
    twice = '{"id": 1, "method": "ping", "method": "tools/call"}'
    replies = converse(assay, "{", twice, {"id": 2, "method": "ping", "Method": "tools/call"})
    assert [reply["error"]["code"] for reply in replies] == [-32700, -32600, -32600]


def test_a_response_under_another_id_is_dropped(assay):
    message = call(1, BAD)
    message["params"]["_meta"]["as"] = "1"
    assert converse(assay, message) == []


def test_the_result_of_a_task_is_checked(assay):
    fetches = [request(n, "tasks/result", give, taskId="t") for n, give in ((2, GOOD), (3, BAD))]
    replies = converse(assay, call(1, {"task": {"taskId": "t"}}), *fetches)
    assert ["isError" in reply["result"] for reply in replies] == [False, False, True]


def test_full_pipes_do_not_stall_it(assay):
    pings = [request(n, "ping", {"text": "a" * 200_000}) for n in range(30)]
    assert [reply["id"] for reply in converse(assay, *pings)] == list(range(30))


def test_each_decision_is_logged_with_a_receipt(assay, tmp_path):
    assert assay("keygen", "gate").status == 0
    key = next(path for path in tmp_path.iterdir() if "PRIVATE" in path.read_text())
    converse(assay, call(1, BAD), options=("--log", "log", "--sign", key))
    records = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [record["verdict"] for record in records if record["id"] == 1] == ["pass", "fail"]
    assert all(record["receipt"] for record in records)


def test_a_server_that_ignores_the_end_is_stopped(assay, tmp_path):
    assay("proxy", "--", "sh", "-c", "trap '' TERM; echo $$ >pid; exec sleep 60")
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_cancelled_call_withdraws_its_question(assay, write):
    policy = write("policy.json", {"permissions": {"ask": [{"tool": "count"}]}})
    hello = request(0, "initialize", {}, capabilities={"elicitation": {}})
    cancel = {"method": "notifications/cancelled", "params": {"requestId": 1}}
    options = ("--policy", policy)
    _, question, notice = converse(assay, hello, call(1, GOOD), cancel, options=options)
    assert question["method"] == "elicitation/create"
    assert notice["params"] == {"requestId": question["id"]}


def test_a_client_that_cannot_ask_is_refused(assay, write):
    policy = write("policy.json", {"permissions": {"ask": [{"tool": "count"}]}})
    (reply,) = converse(assay, call(1, GOOD), options=("--policy", policy))
    assert "approval" in reply["result"]["content"][0]["text"]


def test_an_id_in_flight_is_not_taken_twice(assay):
    replies = converse(assay, call(1, GOOD), request(1, "ping", {}))
    assert [reply.get("result") for reply in replies] == [None, GOOD]
