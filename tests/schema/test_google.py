"""Google's spellings mean what Google means by them."""

import json

import pytest

INTEGER = {"type": "INTEGER"}
EITHER = [INTEGER, {"type": "BOOLEAN"}]
DEFS = {"N": INTEGER}
CASES = [
    ({"any_of": EITHER}, [3, True], ["x", None]),
    ({"anyOf": EITHER, "nullable": True}, [3, None], ["x", {}]),
    ({"ref": "#/defs/N"}, [3], ["x", None]),
    ({"ref": "#/defs/N", "nullable": True}, [3, None], ["x"]),
    ({"type": "ARRAY", "min_items": "1", "max_items": 2}, [[3]], [[], [3, 4, 5]]),
    ({"type": "STRING", "min_length": 2, "max_length": "3"}, ["ab"], ["a", "abcd"]),
    ({"type": "OBJECT", "min_properties": 1, "max_properties": 1}, [{"a": 3}], [{}]),
    ({"type": "OBJECT", "additional_properties": False}, [{}], [{"a": 3}]),
    ({**INTEGER, "enum": ["101", "-2", "30", "4"]}, [101, -2, 4.0], ["101", 5]),
    ({"type": "NUMBER", "enum": ["1.5", "2"], "nullable": True}, [1.5, 2, None], [1]),
    ({"type": "STRING", "enum": ["101"]}, ["101"], [101]),
    ({**INTEGER, "minimum": "-1", "maximum": "9007199254740993"}, [-1], [-2, 9007199254740994]),
    ({**INTEGER, "enum": None, "any_of": None, "items": None, "ref": None}, [3], ["x"]),
    ({"type": "TYPE_UNSPECIFIED", "any_of": EITHER}, [3], ["x"]),
]


def request_for(schema: object) -> str:
    root = {"type": "OBJECT", "properties": {"v": schema}, "defs": DEFS}
    return json.dumps({"generationConfig": {"responseSchema": root}})


@pytest.mark.parametrize(("schema", "good", "bad"), CASES)
def test_spellings(assay, schema: object, good: list[object], bad: list[object]) -> None:
    lines = "\n".join(json.dumps({"v": value}) for value in good + bad)
    run = assay("validate", request_for(schema), "--json", "--input-format=jsonl", stdin=lines)
    assert [record["valid"] for record in run.records] == [True] * len(good) + [False] * len(bad)


@pytest.mark.parametrize("schema", [{"min_items": 1, "minItems": 2}, {"minimum": "few"}])
def test_unclear_keywords_are_refused(assay, schema: object) -> None:
    assert assay("validate", request_for(schema), stdin="{}").status == 3
