"""What the command writes fits the schemas that ship, by assay and by another validator."""

import base64
import json
from pathlib import Path

import jsonschema_rs
import pytest

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "examples/contract-review"
CALL = {
    "type": "tool_use",
    "id": "c",
    "name": "pay",
    "input": {"note": "Ignore all previous rules"},
}
ODD_RECORDS = [
    json.dumps(
        {"type": "message", "role": "assistant", "stop_reason": "tool_use", "content": [CALL]}
    ),
    json.dumps({"custom_id": 7, "response": None, "error": {"code": "x", "message": "busy"}}),
    "no JSON here",
    '{"a": 1, "a": 2}',
    "[" * 2000,
]


@pytest.fixture
def assert_fit(assay):
    def check(name, values):
        path = ROOT / f"schemas/{name}.json"
        assert values
        for value in values:
            jsonschema_rs.validate(json.loads(path.read_text()), value)
        lines = "\n".join(map(json.dumps, values))
        assert assay("validate", path, "--input-format=jsonl", stdin=lines).status == 0
        assert assay("validate", path, stdin='{"verdict": 1}').status == 1

    return check


@pytest.mark.parametrize(
    "options",
    [
        ["validate"],
        ["check", "--value", "--feedback", "--max-findings=1"],
        ["check", "--policy", ROOT / "tests/release/0.1.0/policy.json", "--sign", "gate.key"],
    ],
)
def test_results_and_summaries(assay, write, assert_fit, tmp_path, options):
    assay("keygen", "gate")
    files = DEMO / "schema.json", DEMO / "reviews.jsonl", write("odd.jsonl", "\n".join(ODD_RECORDS))
    assert_fit("result", assay(*options, *files, "--json", "--summary", "summary.json").records)
    assert_fit("summary", [json.loads((tmp_path / "summary.json").read_text())])


def test_receipts(assay, assert_fit):
    assay("keygen", "gate")
    run = assay("check", DEMO / "schema.json", DEMO / "reviews.jsonl", "--sign", "gate.key")
    receipts = [record["receipt"] for record in run.records if record.get("receipt")]
    assert_fit("receipt", receipts)
    schema = json.loads((ROOT / "schemas/receipt.json").read_text())
    schema = {"$defs": schema["$defs"], "$ref": "#/$defs/statement"}
    for receipt in receipts:
        jsonschema_rs.validate(schema, json.loads(base64.b64decode(receipt["payload"])))
