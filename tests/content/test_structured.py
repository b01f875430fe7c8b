"""What goes wrong in replies that a strict mode made fit, and the sound replies that look alike."""

import json

import pytest

REVIEW = {
    "properties": {
        "author_name": {"description": "Full name of the author"},
        "summary": {"description": "Overall assessment", "maxLength": 29},
        "tags": {"minItems": 0},
        "findings": {"items": {"properties": {"level": {"enum": ["low", "high"]}}}},
    },
}
TEXT = "The cap is too low."


def findings_of(assay, write, value, *flags):
    schema = write("schema.json", {**REVIEW, "required": list(value)})
    (result,) = assay("check", schema, "--json", *flags, stdin=json.dumps(value)).records
    return [found["code"] for found in result["findings"] if found["severity"] != "low"]


def rows(*cells):
    return {
        "findings": [dict(zip(("line", "level", "message"), row, strict=False)) for row in cells]
    }


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ({"summary": TEXT, "recommendations": []}, "empty_list"),
        ({"status": "ok", "title": "", "note": " ", "n": 1}, "blank_string"),
        ({"summary": "full name of the author: "}, "schema_echo"),
        ({"tags": ["Author name", "summary", "Findings"]}, "schema_echo"),
        ({"body": "Thank you for the call. Regards, [Your Name]"}, "stub_value"),
        ({"body": "[insert action here]"}, "stub_value"),
        ({"name": "Unknown", "employer": "Not specified.", "age": 0}, "stub_value"),
        ({"file": "def f():\n    # The rest remains unchanged\n    return 1\n"}, "truncation"),
        ({"summary": "The café lease is void as nob"}, "truncation"),
        ({"reason": "The answer is "}, "truncation"),
        (rows((3, "low", TEXT), (17, "high", TEXT), (40, "low", TEXT)), "uniform_list"),
        (rows(*((n, "low", f"There is a fault on line {n}") for n in (4, 19, 7))), "uniform_list"),
        ({"cause": TEXT, "impact": TEXT, "remedy": TEXT}, "uniform_fields"),
    ],
)
def test_a_hollow_reply_is_flagged(assay, write, value, code):
    assert set(findings_of(assay, write, value)) == {code}


@pytest.mark.parametrize(
    "value",
    [
        {"name": "Ada", "city": "Leeds", "notes": ""},
        {"tags": []},
        {"summary": TEXT, "tags": []},
        {"sort_by": "summary", "city": "Leeds"},
        {"body": "See [your account](/account), row [1] and [FIRST NAME]."},
        {"name": "Unknown", "employer": "Unknown", "age": 34},
        {"allergies": "None", "medicines": "None"},
        {"file": "# Rest of the world\n- The rest is unchanged\n"},
        {"summary": "The café lease is void today."},
        {"summary": "The café lease is void today"},
        rows(*((n, "low", f"Sales in {2000 + n * n} came to {n} million") for n in (4, 1, 3))),
        {"findings": [{"item": "Blue pen with a cap", "cost": cost} for cost in (1.5, 2.5, 4.5)]},
    ],
)
def test_a_sound_reply_is_not(assay, write, value):
    assert findings_of(assay, write, value) == []


def test_strict_takes_each_required_blank_literally(assay, write):
    value = {"name": "Ada", "city": "Leeds", "tags": []}
    assert findings_of(assay, write, value, "--strict") == ["empty_list"]


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [({"q": "TODO"}, "review"), ({"q": "test"}, "review"), ({"q": "TODO", "in": "TBD"}, "fail")],
)
def test_one_placeholder_word_does_not_fail_a_call(assay, write, arguments, verdict):
    tools = write("tools.json", [{"name": "grep", "input_schema": {"type": "object"}}])
    call = {"type": "tool_use", "id": "a", "name": "grep", "input": arguments}
    reply = {"type": "message", "role": "assistant", "content": [call], "stop_reason": "tool_use"}
    assert assay("check", tools, "--json", stdin=json.dumps(reply)).column("verdict") == [verdict]


def test_empty_collections_beside_a_filled_one_are_honest(assay, write):
    assert findings_of(assay, write, {"hosts": ["ZnO"], "dopants": [], "links": {}}) == []
