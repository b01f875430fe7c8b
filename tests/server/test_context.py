"""The context as a member of a request, over HTTP and MCP."""

import json

REQUEST = {"schema": True, "grounded": ["/total"], "instance": {"total": 120}}


def test_each_request_has_its_own_context(serve):
    server = serve()
    for context, verdict in (("Paid 120.", "pass"), ("Paid 130.", "fail"), ([{"n": 120}], "pass")):
        assert server.ask("/v1/check", REQUEST | {"context": context}).json["verdict"] == verdict
    assert server.ask("/v1/check", REQUEST).refusal == (400, "invalid_input")


def test_mcp_takes_a_context(assay):
    params = {"name": "check", "arguments": REQUEST | {"context": "Paid 130."}}
    done = assay("mcp", stdin=json.dumps({"id": 1, "method": "tools/call", "params": params}))
    assert done.records[0]["result"]["structuredContent"]["findings"][0]["code"] == "ungrounded"
