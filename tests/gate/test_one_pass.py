"""`validate` says the same whether or not it skims. With --id it reads each record whole."""

import json
import random

import pytest

ITEM = {"type": "object", "properties": {"a": {"type": "integer"}}}
SCHEMA = {
    "type": "object",
    "properties": {
        "a": {"type": "integer"},
        "list": {"type": "array", "items": ITEM},
        "set": {"uniqueItems": True},
    },
}
MANY = ",".join(f'"n{index}":0' for index in range(300))


@pytest.mark.parametrize(
    ("record", "codes"),
    [
        ('{"a":1,"list":[{"a":1},{"a":2}],"other":{"a":1}}', []),
        ('{"a":"x"}', ["type"]),
        ('{"a":1,"a":2}', ["duplicate_key"]),
        (r'{"a":1,"\u0061":2}', ["duplicate_key"]),
        ('{"b":1,"list":[{"c":1}],"b":2}', ["duplicate_key"]),
        ('{"list":[{"a":1},{"b":1,"b":1}]}', ["duplicate_key"]),
        ('{"other":[{"b":1,"b":1}],"set":[1]}', ["duplicate_key"]),
        ('{"set":[{"b":1,"b":1}]}', ["duplicate_key"]),
        pytest.param("{" + MANY + "}", [], id="many names"),
        pytest.param("{" + MANY + ',"n299":0}', ["duplicate_key"], id="many names, one twice"),
    ],
)
def test_a_skim_changes_no_result(assay, record, codes):
    run = assay("validate", json.dumps(SCHEMA), "--json", stdin=record)
    assert [finding["code"] for finding in run.records[0]["findings"]] == codes
    assert run == assay("validate", json.dumps(SCHEMA), "--json", "--id", "/none", stdin=record)


def test_the_value_is_there_when_it_is_asked_for(assay, tmp_path):
    validate = ("validate", json.dumps(SCHEMA))
    assert assay(*validate, "--json", "--value", stdin='{"a":1}').column("value") == [{"a": 1}]
    assay(*validate, "--passed", "passed.jsonl", stdin='{"a":1}')
    assert json.loads((tmp_path / "passed.jsonl").read_text())["value"] == {"a": 1}


@pytest.mark.parametrize("seed", range(4))
def test_passes_that_are_only_counted_change_no_report(assay, tmp_path, seed):
    kinds = ['{"a":1}', '{"a":2}', '{"a":"x"}', '{"a":1,"a":2}', '{"a":', '{"out":{"a":1},"a":""}']
    lines = random.Random(seed).choices(kinds, k=3000)
    (tmp_path / "in.jsonl").write_text("\n".join([kinds[-1]] * (2 * seed) + lines))
    validate = ("validate", json.dumps(SCHEMA), "in.jsonl")
    counted = assay(*validate, "--summary", "counted.json")
    assert counted == assay(*validate, "--summary", "whole.json", "--junit", "junit.xml")
    assert (tmp_path / "counted.json").read_text() == (tmp_path / "whole.json").read_text()
