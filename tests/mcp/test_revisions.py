"""Requests that name their own revision of the protocol."""

import json

VERSION = "io.modelcontextprotocol/protocolVersion"
META = {VERSION: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}


def ask(assay, method, meta):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"_meta": meta}}
    return assay("mcp", stdin=json.dumps(request)).records[0]


def test_only_the_stateless_revision_gets_its_members(assay):
    newer = ask(assay, "tools/list", META)["result"]
    assert (newer["resultType"], newer["ttlMs"], newer["cacheScope"]) == ("complete", 0, "private")
    assert ask(assay, "tools/list", {"progressToken": 1})["result"] == {"tools": newer["tools"]}


def test_an_unknown_revision_is_told_the_supported_one(assay):
    error = ask(assay, "tools/list", META | {VERSION: "2099-01-01"})["error"]
    assert error["code"] == -32022
    assert error["data"] == {"supported": ["2026-07-28"], "requested": "2099-01-01"}


def test_incomplete_requests_and_removed_methods_are_refused(assay):
    assert ask(assay, "server/discover", {})["error"]["code"] == -32602
    assert ask(assay, "tools/list", {VERSION: "2026-07-28"})["error"]["code"] == -32602
    assert ask(assay, "ping", META)["error"]["code"] == -32601
