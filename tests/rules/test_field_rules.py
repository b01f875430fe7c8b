"""Rules across fields, through the command."""

import json
import random
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal, localcontext
from pathlib import Path

import pytest

SUM = {"sum": "/a/*", "equals": "/t"}
ORDER = {"order": "/*"}
LINES = {"each": "/a", "product": ["/q", "/p"], "equals": "/t"}
LINKS = {"references": "/to/*", "among": "/ids/*"}


@pytest.fixture
def check(assay, write):
    def run(rule, *values, schema=True):
        options = ["--json", "--input-format=jsonl", "--policy", write("p.json", {"rules": [rule]})]
        lines = "".join(json.dumps(value) + "\n" for value in values)
        return assay("check", json.dumps(schema), *options, stdin=lines)

    return run


def told(record):
    return [found["code"] for found in record["findings"] if found["layer"] == "rules"]


@pytest.mark.parametrize(
    ("rule", "value", "code"),
    [
        (SUM, {"a": [0.1, "0.2"], "t": 0.3}, None),
        (SUM, {"a": [], "t": 1}, "sum_mismatch"),
        ({**SUM, "tolerance": 0.01}, {"a": [1], "t": 1.01}, None),
        ({**SUM, "tolerance": 0.01}, {"a": [1], "t": 0.989}, "sum_mismatch"),
        ({**SUM, "minus": "/d"}, {"a": [5], "d": 7, "t": -2}, None),
        (SUM, {"a": [1, None], "t": 1}, "missing_value"),
        (SUM, {"a": [1]}, "missing_value"),
        ({**SUM, "optional": "/t"}, {"a": [1], "t": None}, None),
        ({**SUM, "optional": "/a"}, {"a": [1, None], "t": 1}, "missing_value"),
        ({**SUM, "optional": "/a/*"}, {"a": [1, None], "t": 2}, "sum_mismatch"),
        (SUM, {"a": ["$1"], "t": 1}, "unreadable_value"),
        (SUM, {"a": [""], "t": 0}, "unreadable_value"),
        (SUM, {"a": "x", "t": 0}, "unreadable_value"),
        (SUM, {"a": ["1e999999", 1], "t": "1e999999"}, "unreadable_value"),
        (SUM, {"a": ["1e99999999999999999999"], "t": 1}, "unreadable_value"),
        (
            LINES,
            {"a": [{"q": 3, "p": 1.1, "t": 3.3}, {"q": 2, "p": 2, "t": 5}]},
            "product_mismatch",
        ),
        (LINES, {"b": 1}, "missing_value"),
        ({**LINES, "optional": "/a"}, {"b": 1}, None),
        ({"count": "/a", "equals": "/t"}, {"a": [7, 8], "t": 2}, None),
        ({"count": "/a/*", "equals": "/t"}, {"a": [7, 8], "t": 3}, "count_mismatch"),
        (ORDER, [-10, -9, "9", "10", 10], None),
        ({**ORDER, "strict": True}, [1, 1.0], "out_of_order"),
        (ORDER, ["2024-03-01", "2024-02-29"], "out_of_order"),
        (ORDER, ["2024-03-01T10:00", "2024-03-01"], None),
        (ORDER, ["09:00:00.5", "09:00:00.25"], "out_of_order"),
        (ORDER, ["2024-03-01T10:00", "2024-03-02T10:00Z"], "unreadable_value"),
        (ORDER, ["2023-02-29", "2024-01-01"], "unreadable_value"),
        ({"unique": "/*/id"}, [{"id": 1}, {"id": "1"}, {"id": 1.0}], "duplicate_value"),
        (LINKS, {"to": ["b", "a"], "ids": ["c", "a", "b"]}, None),
        (LINKS, {"to": ["b"], "ids": []}, "unknown_reference"),
    ],
)
def test_what_a_rule_finds(check, rule, value, code):
    (record,) = check(rule, value).records
    assert told(record) == ([code] if code else [])
    assert not code or record["verdict"] == "fail"


@pytest.mark.parametrize("relation", ["sum", "product"])
def test_arithmetic_agrees_with_python(check, relation):
    chance = random.Random(1)
    values = []
    with localcontext() as context:
        context.prec = 300
        for index in range(400):
            parts = [
                Decimal(chance.randint(-(10**9), 10**9)).scaleb(chance.randint(-12, 5))
                for _ in range(3)
            ]
            total = sum(parts) if relation == "sum" else parts[0] * parts[1] * parts[2]
            total += Decimal("1e-50") * (index % 2)
            values.append({"a": [str(part) for part in parts], "t": str(total)})
    records = check({relation: "/a/*", "equals": "/t"}, *values).records
    assert [told(record) for record in records] == [[], [f"{relation}_mismatch"]] * 200


def test_the_order_of_times_agrees_with_python(check):
    chance = random.Random(2)

    def near(day):
        zone = timezone(timedelta(minutes=chance.randint(-720, 720)))
        return (day + timedelta(seconds=chance.uniform(0, 90000))).astimezone(zone)

    start = datetime(1999, 12, 1, tzinfo=UTC)
    pairs = [(near(day), near(day)) for day in (start + timedelta(n) for n in range(500))]
    records = check(ORDER, *([time.isoformat() for time in pair] for pair in pairs)).records
    assert [bool(told(record)) for record in records] == [one > two for one, two in pairs]


LINE = {"type": "object", "properties": {"id": {"type": "string"}}}
LISTED = {
    "properties": {"a": {"anyOf": [{"type": "array", "items": LINE}, {"type": "null"}]}, "free": {}}
}


@pytest.mark.parametrize(
    ("rule", "status"),
    [
        ({"unique": "/a/*/id"}, 0),
        ({"unique": "/free/*/x", "optional": "/free"}, 0),
        ({"unique": "/a/*/di"}, 3),
        ({"unique": "/a/*/id/*"}, 3),
        ({"unique": "/b/*"}, 3),
        ({"unique": "/a"}, 3),
        ({"unique": "/a/*/id", "optional": "/free"}, 3),
        ({"unique": "/a/*/id", "tolerance": 1}, 3),
        ({"sum": "/a/*/id"}, 3),
        ({"sum": "/free", "equals": "/a/*/id"}, 3),
        ({}, 3),
    ],
)
def test_a_slip_in_a_rule_is_an_error(check, rule, status):
    assert check(rule, {"a": [{"id": "k7"}]}, schema=LISTED).status == status


def test_a_rule_is_for_its_tool(check):
    tools = [{"name": name, "input_schema": {"type": "object"}} for name in ("pay", "log")]
    calls = [{"name": name, "arguments": {"a": [1], "t": 2}} for name in ("pay", "log")]
    for schema in (tools, True):
        records = check({**SUM, "tool": "pay"}, *calls, schema=schema).records
        assert [told(record) for record in records] == [["sum_mismatch"], []]
    assert check({**SUM, "tool": "pya"}, *calls, schema=tools).status == 3
    assert check(SUM, *calls, schema=tools).status == 3


def test_the_example_shows_both_sides(assay):
    folder = Path(__file__).parents[2] / "examples/invoice"
    files = [folder / "schema.json", folder / "invoice.json", "--policy", folder / "policy.yaml"]
    (found,) = assay("check", "--json", *files).records[0]["findings"]
    assert found["message"] == "the 3 amounts sum to 118.40, but /total is 128.40"
    assert found["params"] == {"rule": 0, "computed": "118.40", "stated": "128.40"}
