"""The bounds on a request's time and memory, over HTTP and MCP. None of them ends in a verdict."""

import json
import socket

LIMIT = (422, "limit_exceeded")
SMALL = {"schema": {"type": "integer"}, "instance": 1}
SLOW = {"pattern": r"^(a*)*\1b$"}
# With this many steps, only the timeout can end the slow pattern.
PATIENT = ("--timeout", "1", "--max-steps-per-byte", "1000000")
SLOW_REQUEST = {"schema": {"not": SLOW}, "instance": "a" * 60}


def calls_that_miss_members(count):
    """Each call adds about 20 KB to the answer."""
    schema = {"type": "object", "required": [f"member{number}" for number in range(100)]}
    call = {"type": "tool_use", "id": "c", "name": "pay", "input": {}}
    response = {"type": "message", "role": "assistant", "stop_reason": "tool_use"}
    return {
        "schema": [{"name": "pay", "input_schema": schema}],
        "response": response | {"content": [call] * count},
    }


def call_tools(assay, options, *calls):
    messages = [
        {"id": number, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
        for number, (name, arguments) in enumerate(calls)
    ]
    return assay("mcp", *options, stdin="\n".join(map(json.dumps, messages))).column("result")


def test_the_timeout_ends_an_evaluation(serve):
    server = serve(*PATIENT)
    answer = server.ask("/v1/check", SLOW_REQUEST)
    assert answer.refusal == LIMIT
    assert "--timeout" in answer.json["error"]["message"]
    assert server.ask("/v1/validate", SLOW_REQUEST | {"instance": "c"}).json["verdict"] == "pass"


def test_the_timeout_ends_a_diff(serve):
    """Each tool has a budget of its own, and the slow pattern spends all of it."""

    def tools(member):
        schema = {"type": "object", "properties": {"a": member}}
        return [{"name": f"tool{number}", "input_schema": schema} for number in range(500)]

    request = {"old": tools({"const": "a" * 60}), "new": tools(SLOW)}
    answer = serve("--timeout", "1").ask("/v1/diff", request)
    assert answer.refusal == LIMIT
    assert "--timeout" in answer.json["error"]["message"]


def test_the_timeout_ends_a_tool(assay):
    refused, after = call_tools(assay, PATIENT, ("check", SLOW_REQUEST), ("check", SMALL))
    assert refused["isError"]
    assert "--timeout" in refused["content"][0]["text"]
    assert after["structuredContent"]["valid"]


def test_a_request_may_take_half_of_the_memory(serve):
    server = serve("--max-memory", "8M")
    request = calls_that_miss_members(400)
    answer = server.ask("/v1/check", request)
    assert answer.refusal == LIMIT
    assert "--max-memory" in answer.json["error"]["message"]
    lines = "\n".join(map(json.dumps, [SMALL, request]))
    assert server.ask("/v1/check", lines, {"Content-Type": "application/x-ndjson"}).refusal == LIMIT
    assert server.ask("/v1/check", calls_that_miss_members(4)).json["verdict"] == "fail"


def test_a_tool_may_take_half_of_the_memory(assay):
    calls = [("check", calls_that_miss_members(count)) for count in (400, 4)]
    refused, after = call_tools(assay, ("--max-memory", "8M"), *calls)
    assert refused["isError"]
    assert "--max-memory" in refused["content"][0]["text"]
    assert after["structuredContent"]["verdict"] == "fail"


def ask_without_reading(server, body):
    """Returns the status, and the link on which the rest of the response waits."""
    link = socket.socket()
    link.settimeout(60)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect(("127.0.0.1", server.port))
    head = f"POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    link.sendall((head + body).encode())
    return int(link.recv(len("HTTP/1.1 200"), socket.MSG_WAITALL).split()[1]), link


def test_responses_that_wait_make_the_server_busy_for_large_requests_only(serve):
    server = serve("--max-memory", "128M")
    body = json.dumps(calls_that_miss_members(600))
    links = []
    status = 200
    while status == 200 and len(links) < 12:
        status, link = ask_without_reading(server, body)
        links.append(link)
    assert len(links) > 2
    assert server.ask("/v1/check", body).refusal == (503, "busy")
    assert server.ask("/v1/check", SMALL).json["valid"]
    for link in links:
        link.close()
    assert any(server.ask("/v1/check", body).status == 200 for _ in range(50))
