"""What each route answers."""

import json

import pytest

SCHEMA = {"required": ["total"], "properties": {"total": {"type": "integer", "minimum": 0}}}
TOOL = "/v1/tools/json-schema-output-validate/versions/1.0.0"


@pytest.fixture
def server(serve, write):
    write("contracts/invoice.json", SCHEMA)
    write("contracts/tools.yaml", "[{name: pay, input_schema: {$ref: invoice.json}}]")
    return serve("--contracts", "contracts")


def test_check_gives_the_commands_record(server, assay):
    reply = 'Here: {"total": -1, "note": "TODO"}'
    (expected,) = assay("check", json.dumps(SCHEMA), "--json", "--feedback", stdin=reply).records
    for contract in ({"schema": SCHEMA}, {"contract": "invoice"}, {"schema": SCHEMA}):
        answer = server.ask("/v1/check", {**contract, "text": reply, "feedback": True})
        assert (answer.status, answer.json) == (200, {**expected, "source": None})
    assert "assay_cache_hits_total 1\n" in server.ask("/metrics").body.decode()


def test_an_instance_keeps_its_digits_and_its_duplicates(server):
    body = '{"instance": {"total": 1, "\\"]": [], "total": 2}, "contract": "invoice"}'
    assert "duplicate_key" in [
        one["code"] for one in server.ask("/v1/check", body).json["findings"]
    ]
    body = '{"schema": {"multipleOf": 2}, "instance": 9007199254740993}'
    assert server.ask("/v1/validate", body).json["valid"] is False


def test_of_a_responses_calls_the_worst_stands_for_all(server):
    content = [
        {"type": "tool_use", "id": "c", "name": "pay", "input": {"total": n}} for n in (1, -1)
    ]
    response = {
        "type": "message",
        "role": "assistant",
        "stop_reason": "tool_use",
        "content": content,
    }
    record = server.ask("/v1/check", {"contract": "tools", "response": response}).json
    assert [record["verdict"], *(one["verdict"] for one in record["results"])] == [
        "fail",
        "pass",
        "fail",
    ]


def test_the_other_calls(server):
    runs = ['{"total": 1}', {"instance": {"total": 2}}]
    assert (
        server.ask("/v1/compare", {"contract": "invoice", "runs": runs}).json["consistency"]
        == "drift"
    )
    assert len(server.ask("/v1/cases", {"schema": SCHEMA, "max": 3}).json["cases"]) == 3
    assert server.ask("/v1/hash", {"text": "[1.0]", "canonical": True}).json["canonical"] == "[1]"
    assert server.ask("/v1/contracts").json == {"contracts": ["invoice", "tools"]}


def test_a_batch_answers_line_by_line(server):
    lines = [json.dumps({"contract": "invoice", "instance": {"total": n}}) for n in (1, -1)]
    body = "\n".join([lines[0], "nonsense", "", lines[1]])
    answer = server.ask("/v1/check", body, {"Content-Type": "application/x-ndjson"})
    records = map(json.loads, answer.body.splitlines())
    assert [record.get("verdict", "error") for record in records] == ["pass", "error", "fail"]


def test_the_tools(server):
    request = {"schema": False, "instance": 1, "output_format": "flag"}
    assert server.ask(f"{TOOL}/execute", request).json == {"result": {"valid": False}}
    assert server.ask("/v1/tools").json["tools"][0] == server.ask(TOOL).json
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "null",
        "const": None,
    }
    answer = server.ask(
        "/v1/tools/contract-cases/versions/0.1.1/execute", {"schema": schema, "valid_example": None}
    )
    assert answer.refusal == (422, "no_meaningful_cases")


@pytest.mark.parametrize(
    ("path", "body", "refusal"),
    [
        ("/nowhere", None, (404, "not_found")),
        (TOOL.replace("1.0.0", "2.0.0") + "/execute", {}, (404, "tool_version_not_found")),
        (f"{TOOL}/execute", {}, (400, "invalid_input")),
        ("/v1/check", None, (405, "method_not_allowed")),
        ("/v1/check", "{", (400, "invalid_input")),
        ("/v1/check", {"schema": True}, (400, "invalid_input")),
        ("/v1/check", {"schema": True, "text": "1", "instance": 1}, (400, "invalid_input")),
        ("/v1/check", {"text": "1"}, (400, "invalid_input")),
        ("/v1/check", {"contract": "../invoice", "text": "1"}, (404, "contract_not_found")),
        (
            "/v1/check",
            {"contract": "invoice", "text": "1", "formats": "off"},
            (400, "invalid_input"),
        ),
        ("/v1/check", {"schema": {"type": 5}, "text": "1"}, (422, "invalid_schema")),
        (
            "/v1/check",
            {"schema": {"$ref": "contracts/invoice.json"}, "text": "1"},
            (422, "invalid_schema"),
        ),
        ("/v1/cases", {"schema": False}, (422, "no_cases")),
        ("/v1/hash", {"text": "1e999"}, (422, "no_canonical_form")),
        ("/v1/verify", {"receipt": {}, "text": "1"}, (400, "invalid_input")),
    ],
)
def test_every_refusal_is_json(server, path, body, refusal):
    assert server.ask(path, body).refusal == refusal


def test_a_request_cannot_loosen_the_policy(serve, write):
    policy = write("policy.yaml", "permissions: {allow: [{tool: search}]}")
    server = serve("--policy", policy, "--strict", "--formats", "assert")
    call = {"schema": True, "instance": {"name": "shell", "arguments": {"command": "ls"}}}
    assert server.ask("/v1/check", call).json["findings"][0]["code"] == "denied"
    assert server.ask("/v1/check", {**call, "policy": {}}).status == 400
    loose = {"tool": "search", "strict": False, "formats": "off"}
    assert (
        server.ask("/v1/check", {**loose, "schema": {"format": "date"}, "instance": "x"}).json[
            "valid"
        ]
        is False
    )
    assert (
        server.ask("/v1/check", {**loose, "schema": True, "instance": [1, []]}).json["verdict"]
        == "review"
    )


def test_receipts(serve, assay, tmp_path):
    assay("keygen", "gate")
    assay("keygen", "other")
    server = serve("--sign", "gate.key")
    claim = {
        "receipt": server.ask("/v1/check", {"schema": SCHEMA, "instance": {"total": 1}}).json,
        "text": '{"total":1}',
    }
    assert server.ask("/v1/verify", {**claim, "schema": SCHEMA}).json["verified"]
    for change in ({"text": "{}"}, {"schema": True}, {"key": (tmp_path / "other.pub").read_text()}):
        assert not server.ask("/v1/verify", {**claim, **change}).json["verified"]


def test_a_request_adds_no_key_to_those_that_the_server_trusts(serve, assay, tmp_path):
    assay("keygen", "gate")
    assay("keygen", "other")
    server = serve("--key", "gate.pub")
    for name, status in [("gate", 200), ("other", 400)]:
        [receipt] = assay("check", "true", "--sign", f"{name}.key", stdin="1").records
        claim = {"receipt": receipt, "instance": 1, "key": (tmp_path / f"{name}.pub").read_text()}
        assert server.ask("/v1/verify", claim).status == status


def test_a_slip_in_the_schema_is_warned_of(server):
    request = {"schema": {"type": "object", "requried": ["n"]}, "instance": {"j": 1}}
    [warning] = server.ask("/v1/check", request).json["warnings"]
    assert warning["pointer"] == "/requried"
    assert 'did you mean "required"' in warning["message"]


def test_the_log_and_the_metrics_hold_nothing_of_the_clients(server):
    server.ask("/v1/check?secret=1", {"contract": "invoice", "text": "secret"})
    server.ask("/secret")
    metrics = server.ask("/metrics").body.decode()
    assert 'assay_requests_total{route="/v1/check",status="200"} 1' in metrics
    assert 'assay_verdicts_total{verdict="fail"} 1' in metrics
    assert " POST /v1/check 200 " in server.log.read_text()
    assert "secret" not in metrics + server.log.read_text()


def test_the_page_is_served_where_it_was_built(server, program):
    page = program.parent / "assay.html"
    answer = server.ask("/")
    assert answer.body == page.read_bytes() if page.exists() else answer.status == 404


def test_a_media_type_ignores_case_and_parameters(server):
    line = json.dumps({"contract": "invoice", "instance": {"total": 1}}) + "\n"
    answer = server.ask("/v1/check", line * 2, {"Content-Type": "Application/X-NDJSON; a=b"})
    assert [json.loads(one)["verdict"] for one in answer.body.splitlines()] == ["pass"] * 2
    answer = server.ask("/v1/check", line * 2, {"Content-Type": "application/json; from=jsonl"})
    assert answer.status == 400


def test_an_absolute_target_names_the_route_and_the_host(server):
    assert server.ask(f"HTTP://127.0.0.1:{server.port}/healthz?a=b").status == 200
    answer = server.ask("http://other.test/healthz", headers={"Host": "localhost"})
    assert answer.refusal == (403, "foreign_host")


def test_a_response_is_not_taken_for_the_answer(server):
    message = {"role": "assistant", "content": "I can't."}
    response = {"object": "chat.completion", "choices": [{"message": message}]}
    for given in ({"instance": response}, {"text": json.dumps(response)}):
        record = server.ask("/v1/check", {"schema": {}, **given}).json
        assert record["verdict"] == "fail"
        assert 'use "response"' in record["findings"][0]["message"]
        for way in ({"schema": {}, "envelope": "none"}, {"schema": {"required": list(response)}}):
            assert server.ask("/v1/check", {**way, **given}).json["valid"] is True


@pytest.mark.parametrize(
    ("given", "total", "verdict"), [(True, 4, "pass"), (True, -4, "fail"), (SCHEMA, 4, "fail")]
)
def test_a_records_own_schema_replaces_only_true(server, given, total, verdict):
    record = {"s": SCHEMA, "r": {"total": total}}
    body = {"schema": given, "instance": record, "at": "/r", "schema_at": "/s"}
    assert server.ask("/v1/check", body).json["verdict"] == verdict
