"""Records that bring their own schema or tools."""

import json

import pytest

WHOLE = {"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}}
POINTERS = ("--schema-at", "/s", "--at", "/r", "--json")


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("schema", [(), ("true",)])
@pytest.mark.parametrize("command", ["check", "validate"])
def test_each_record_is_held_to_its_own(assay, write, command, schema):
    text = lines(
        {"s": WHOLE, "r": {"n": 4}},
        {"s": json.dumps(WHOLE), "r": {"n": "four"}},
        {"r": {"n": 4}},
        {"s": {"type": 7}, "r": {"n": 4}},
        {"s": {"$ref": write("whole.json", WHOLE)}, "r": {"n": 4}},
        {"s": json.dumps(WHOLE), "r": {"n": 4}},
    )
    run = assay(command, *schema, write("in.jsonl", text), *POINTERS)
    codes = [[finding["code"] for finding in found] for found in run.column("findings")]
    assert codes == [[], ["type"], *[["invalid_schema"]] * 3, []]
    assert run.column("verdict") == ["pass", *["fail"] * 4, "pass"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('Here it is: {"n": 4}', ()),
        ('Here it is: {"n": 4}', ("--at", "/r")),
        ('{"s": false, "s": true, "r": {"n": 4}}', ("--at", "/r")),
        ('{"r": [{"s": true, "n": 4}]}', ("--at", "/r/*")),
    ],
)
def test_nothing_passes_without_a_sure_schema(assay, text, options):
    assert assay("check", "--schema-at", "/s", *options, stdin=text).status == 1


def test_more_schemas_than_are_kept(assay, write):
    records = [
        {"s": {"pattern": f"^a{n % 150}$"}, "r": f"a{(n + n % 2) % 150}"} for n in range(900)
    ]
    run = assay("validate", write("in.jsonl", lines(*records)), *POINTERS)
    assert run.column("verdict") == ["pass", "fail"] * 450


def test_tools_under_a_policy(assay, write):
    arguments = json.dumps({"n": 4, "most": 3})

    def record(offered, called):
        call = {"id": "c", "type": "function", "function": {"name": called, "arguments": arguments}}
        tool = {"type": "function", "function": {"name": offered, "parameters": WHOLE}}
        return {"s": [tool], "r": {"role": "assistant", "tool_calls": [call]}}

    write("in.jsonl", lines(record("add", "add"), record("pay", "add"), record("pay", "pay")))
    assert assay("check", "in.jsonl", *POINTERS).column("verdict") == ["pass", "fail", "pass"]
    policy = write("policy.json", {"rules": [{"tool": "pay", "order": ["/n", "/most"]}]})
    run = assay("check", "in.jsonl", *POINTERS, "--policy", policy)
    assert run.column("verdict") == ["pass", "fail", "fail"]


def test_a_receipt_names_the_records_schema(assay, write):
    assay("keygen", "gate")
    text = lines({"s": WHOLE, "r": {"n": 4}})
    write("out.json", assay("check", *POINTERS, "--value", "--sign", "gate.key", stdin=text).out)
    verify = ("verify", "--key", "gate.pub", "out.json", "--schema")
    assert assay(*verify, write("whole.json", WHOLE)).status == 0
    assert assay(*verify, "true").status == 1
