"""The field cases: small inputs after real reports, each with its right result."""

import json
import re

import pytest

RANKS = ["pass", "review", "fail"]


def holds(expected, run):
    verdict = "usage" if run.status > 1 else max(run.column("verdict"), key=RANKS.index)
    wanted = expected.get("verdict", "any")
    allowed = {"any": [*RANKS, "usage"], "not-pass": [*RANKS[1:], "usage"], "not-fail": RANKS[:2]}
    messages = [finding["message"] for record in run.records for finding in record["findings"]]
    pattern = expected.get("message_matches", "")
    return (
        verdict in allowed.get(wanted, [wanted])
        and all(reply == expected.get("reply", reply) for reply in run.column("reply"))
        and any(re.search(pattern, text, re.IGNORECASE) for text in [*messages, run.errors])
    )


@pytest.mark.parametrize("layer", ["reply", "guard", "content"])
def test_each_field_case_gets_its_result(assay, write, corpora, layer):
    cases = map(json.loads, (corpora / "field-cases.jsonl").read_text().splitlines())
    chosen = [case for case in cases if case["layer"] == layer]
    wrong = []
    for case in chosen:
        policy = ["--policy", write("policy.json", case["policy"])] if "policy" in case else []
        files = [write("schema.json", case["schema"]), write("input", case["input"])]
        if not holds(case["expect"], assay("check", "--json", *case["args"], *policy, *files)):
            wrong.append(case["name"])
    assert chosen
    assert wrong == []
