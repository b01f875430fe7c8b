"""Grounded parts, their context, and what a receipt binds of it."""

import json
from pathlib import Path

import pytest

TEXT = "Ada Byron of Lyon paid 120 for order A-17."
SCHEMA = json.dumps(
    {
        "properties": {
            "name": {"type": "string"},
            "total": {},
            "kind": {"enum": ["person", "firm"]},
            "currency": {"default": "EUR"},
            "items": {"type": "array", "items": {"properties": {"id": {}, "note": {}}}},
        }
    }
)


def places(record, code="ungrounded"):
    return [found["instance_location"] for found in record["findings"] if found["code"] == code]


@pytest.fixture
def ground(assay, write):
    def run(value, *options, context=TEXT):
        arguments = ("--json", "--context", write("context", context), *options)
        return assay("check", SCHEMA, *arguments, stdin=json.dumps(value))

    return run


def test_an_invented_value_fails_and_the_feedback_asks_for_no_guess(ground):
    done = ground({"name": "Ada Byron", "total": 12}, "--grounded", "", "--feedback")
    (finding,) = done.records[0]["findings"]
    assert (done.status, finding["layer"], finding["severity"]) == (1, "grounding", "high")
    assert places(done.records[0]) == ["/total"]
    assert "do not guess" in done.records[0]["feedback"]


def test_only_grounded_parts_are_looked_for_and_each_once(ground):
    value = {"name": "Eve", "items": [{"id": "A-17", "note": "late"}, {"id": "A-18"}]}
    done = ground(value, "--grounded", "/items/*/id", "--grounded", "/items/1")
    assert places(done.records[0]) == ["/items/1/id"]


def test_what_is_no_claim_or_comes_from_the_schema_is_exempt(ground):
    value = {"name": " ", "kind": "firm", "currency": "EUR", "total": [True, None]}
    assert places(ground(value, "--grounded", "").records[0]) == []
    assert places(ground({"currency": "CHF"}, "--grounded", "").records[0]) == ["/currency"]


def test_a_policy_adds_pointers_and_sets_the_severity(ground, write):
    policy = {"grounded": ["/total"], "signals": [{"code": "ungrounded", "severity": "medium"}]}
    options = ("--policy", write("policy.json", policy), "--grounded", "/name")
    (record,) = ground({"name": "Eve", "total": 7}, *options).records
    assert (record["verdict"], places(record)) == ("review", ["/name", "/total"])


def test_a_slip_in_a_pointer_is_an_error(ground, write):
    assert ground({"total": 7}, "--grounded", "/totl").status == 3
    assert ground({"total": 7}, "--policy", write("p.json", {"grounded": ["/totl"]})).status == 3


def test_no_context_never_passes(assay):
    assert assay("check", SCHEMA, "--grounded", "", stdin='{"total": 120}').status == 2
    rows = [{"out": {"total": 120}, "in": text} for text in (TEXT, None, "It cost 99.", TEXT)]
    options = ("--json", "--grounded", "", "--at", "/out", "--context-at", "/in")
    done = assay("check", SCHEMA, *options, stdin="\n".join(map(json.dumps, rows)))
    assert done.column("verdict") == ["pass", "fail", "fail", "pass"]
    assert places(done.records[1], "no_context") == [""]


def test_each_element_has_its_own_context(assay):
    rows = [{"out": {"total": 120}, "in": text} for text in (TEXT, "It cost 99.")]
    options = ("--json", "--grounded", "", "--at", "/*/out", "--context-at", "/*/in")
    done = assay("check", SCHEMA, *options, stdin=json.dumps(rows))
    assert done.column("verdict") == ["pass", "fail"]


@pytest.mark.parametrize("reply", [{"total": 7}, '{"total": 7}'])
def test_an_output_is_not_its_own_context(assay, reply):
    options = ("--json", "--grounded", "", "--at", "/chat/-1", "--context-at", "/chat")
    done = assay("check", SCHEMA, *options, stdin=json.dumps({"chat": [TEXT, reply]}))
    assert (done.status, places(done.records[0], "no_context")) == (1, [""])


def test_spans_point_into_a_context_of_messages(ground):
    messages = [{"role": "user", "content": TEXT}]
    value = {"name": "Lyon", "total": "content"}
    (record,) = ground(value, "--grounded", "", "--spans", context=messages).records
    (span,) = record["spans"]
    assert (span["instance_location"], span["context_location"]) == ("/name", "/0/content")
    assert TEXT[span["start"] : span["end"]] == span["text"] == "Lyon"
    assert places(record) == ["/total"]


def test_a_receipt_binds_its_context(assay, ground, write):
    assay("keygen", "gate")
    (record,) = ground({"total": 120}, "--grounded", "", "--value", "--sign", "gate.key").records
    verify = ("verify", "--key", "gate.pub", write("result.json", record))
    for inputs in ((), (write("reply.json", {"total": 120}),)):
        assert assay(*verify, *inputs).status == 0
        assert assay(*verify, *inputs, "--context", write("same", TEXT)).status == 0
        assert assay(*verify, *inputs, "--context", write("other", TEXT + "!")).status == 1


INSTRUCTION = "Summarize this report for the board"
QUESTION = "When does the bridge open again?"
REPORT = "The bridge was closed on Monday after cracks were found. " * 3


@pytest.mark.parametrize(
    ("value", "context", "expected"),
    [
        ({"name": INSTRUCTION}, f"{INSTRUCTION}\n{REPORT}", ["/name"]),
        ({"name": QUESTION}, REPORT + QUESTION, ["/name"]),
        ({"name": REPORT.strip()}, REPORT, ["/name"]),
        ({"name": "The bridge was closed on Monday"}, REPORT, []),
        ({"name": "Is the tunnel open instead?"}, REPORT + QUESTION, []),
        ({"total": 1, "question": QUESTION}, REPORT + QUESTION, []),
    ],
)
def test_the_prompt_given_back_is_a_signal_unless_it_is_grounded(ground, value, context, expected):
    assert places(ground(value, context=context).records[0], "prompt_echo") == expected
    assert places(ground(value, "--grounded", "", context=context).records[0], "prompt_echo") == []


def test_the_demo_catches_only_the_invented_total(assay):
    folder = Path(__file__).parents[2] / "examples/extraction"
    options = ("--json", "--context", folder / "invoice.txt", "--grounded", "")
    done = assay("check", folder / "schema.json", folder / "replies.jsonl", *options)
    assert done.column("verdict") == ["pass", "fail"]
    assert places(done.records[1]) == ["/total"]
