"""`check` gets the verdict, the hints and the matches from one evaluation where it can. Nothing
that it says may depend on that."""

import json
import random

import pytest

DATE = {"format": "date"}
FIELDS = [
    DATE,
    {"not": DATE},
    {"if": DATE, "then": {"minLength": 11}},
    {"if": DATE, "else": {"enum": ["TODO", "N/A"]}},
    {"oneOf": [DATE, {"maxLength": 4}]},
    {"anyOf": [DATE, {"const": "TODO"}]},
    {"enum": ["TODO", "N/A", "", "2024-02-29"]},
]
STRINGS = ["2024-02-29", "2023-02-29", "TODO", "N/A", "", "a sound answer"]


def run_check(assay, schema, records, *options):
    lines = "".join(json.dumps(record) + "\n" for record in records)
    results = assay("check", json.dumps(schema), "--json", "-j1", *options, stdin=lines).records
    assert len(results) == len(records)
    return [
        (
            result["verdict"],
            [(finding["layer"], finding["message"]) for finding in result["findings"]],
        )
        for result in results
    ]


def breaks_form(result):
    return any(layer == "form" for layer, _ in result[1])


@pytest.mark.parametrize("field", FIELDS)
def test_a_hint_is_given_just_where_asserting_would_fail(assay, field):
    schema = {"properties": {"a": field}}
    records = [{"a": string} for string in STRINGS]
    off, hint, asserted = (
        run_check(assay, schema, records, "--formats", mode) for mode in ("off", "hint", "assert")
    )
    for without, hinted, strict in zip(off, hint, asserted, strict=True):
        assert breaks_form(hinted) == (breaks_form(without) or breaks_form(strict))
        assert hinted[0] == "fail" or not breaks_form(without)


@pytest.mark.parametrize("formats", ["off", "hint", "assert"])
@pytest.mark.parametrize("field", FIELDS)
def test_earlier_records_change_no_result(assay, field, formats):
    """An offered placeholder needs the matches, and after a run of those they come at once."""
    schema = {"properties": {"a": field, "b": FIELDS[-1], "c": {"type": "string"}}}
    choose = random.Random(7).choice
    records = [{name: choose(STRINGS) for name in "abc"} for _ in range(40)]
    results = []
    for filler in ({"b": "TODO", "c": "N/A"}, {"c": "a sound answer"}):
        spaced = [entry for record in records for entry in (*[filler] * 12, record)]
        results.append(run_check(assay, schema, spaced, "--formats", formats)[12::13])
    assert results[0] == results[1]
