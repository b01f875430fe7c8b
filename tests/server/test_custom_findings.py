"""The findings that a request brings from its sender's own checks."""

import base64
import json

ROWS = {"schema": True, "instance": [{"total": 14}, {"total": 15}], "at": "/*", "feedback": True}
ODD = {"code": "odd", "message": "is odd", "instance_location": "/total"}


def test_each_finding_joins_the_result_of_its_index(serve):
    findings = [ODD | {"index": 1}, ODD | {"severity": "medium"}]
    worst = serve().ask("/v1/check", ROWS | {"findings": findings}).json
    assert [result["verdict"] for result in worst["results"]] == ["review", "fail"]
    assert (worst["index"], worst["findings"][0]["layer"]) == (1, "custom")
    assert worst["feedback"].endswith("- /total: is odd")


def test_a_finding_for_no_result_is_refused(serve):
    answer = serve().ask("/v1/check", ROWS | {"findings": [ODD | {"index": 2}]})
    assert answer.refusal == (400, "invalid_input")


def test_the_receipt_has_the_joined_verdict(assay, serve, tmp_path):
    assay("keygen", str(tmp_path / "gate"))
    request = {"schema": True, "instance": {"total": 15}, "findings": [ODD]}
    receipt = serve("--sign", "gate.key").ask("/v1/check", request).json["receipt"]
    assert json.loads(base64.b64decode(receipt["payload"]))["predicate"]["verdict"] == "fail"
