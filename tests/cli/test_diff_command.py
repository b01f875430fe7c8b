"""The options, the statuses and the report of `assay diff`."""

import json
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "schema-change"
INTEGER, NUMBER = '{"type": "integer"}', '{"type": "number"}'


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [(INTEGER, NUMBER, [0, 1, 1]), (NUMBER, INTEGER, [1, 0, 1]), (NUMBER, NUMBER, [0, 0, 0])],
)
def test_the_status_is_that_of_the_direction_asked_for(assay, old, new, statuses):
    directions = ("backward", "forward", "both")
    assert [assay("diff", old, new, "--direction", each).status for each in directions] == statuses
    quiet = assay("diff", old, new, "--quiet")
    assert (quiet.status, quiet.out) == (statuses[0], "")


def test_the_report_shows_each_change_with_an_example(assay):
    files = (EXAMPLE / "old.json", EXAMPLE / "new.json")
    report = assay("diff", *files).out
    assert report.startswith("backward: breaking")
    for part in ("/priority: ", '"normal"', "/team: ", "undeclared", "--declared-only"):
        assert part in report
    declared = assay("diff", *files, "--declared-only")
    assert declared.status == 1
    assert "/priority: " in declared.out
    assert "/team" not in declared.out


def test_formats_count_only_when_they_are_asserted(assay):
    schemas = ('{"type": "string"}', '{"type": "string", "format": "date"}')
    assert assay("diff", *schemas).status == 0
    assert assay("diff", *schemas, "--formats", "assert").status == 1
    assert assay("diff", *schemas, "--formats", "hint").status == 2


def test_a_missing_or_wrong_schema_is_never_compatible(assay):
    assert assay("diff", NUMBER).status == 2
    assert assay("diff", NUMBER, NUMBER, NUMBER).status == 2
    assert assay("diff", NUMBER, '{"type": 5}').status == 3
    assert assay("diff", NUMBER, '{"city": "Lyon"}').status == 3


def test_a_name_does_not_act_on_the_terminal(assay):
    new = json.dumps({"properties": {"\x1b[2J": {"type": "string"}}})
    report = assay("diff", '{"type": "object"}', new).out
    assert "\\u001b[2J" in report
    assert "\x1b" not in report
