"""Signals over a batch."""

import json

import pytest

SCHEMA = {
    "properties": {
        "kind": {"const": "review"},
        "answer": {},
        "lang": {},
        "n": {},
        "rows": {"items": {"properties": {"level": {"enum": ["low", "high"]}}}},
    }
}
ANSWER = "The liability cap is far below the value of the contract."


@pytest.fixture
def signals_of(assay, write, tmp_path):
    def run(outputs, *options):
        lines = [json.dumps({"id": name, "out": output}) for name, output in outputs]
        batch = write("batch.jsonl", "\n".join(lines))
        arguments = ("--at", "/out", "--id", "/id", "--summary", "summary.json", *options)
        done = assay("check", json.dumps(SCHEMA), batch, *arguments)
        assert done.status == 0
        signals = json.loads((tmp_path / "summary.json").read_text())["signals"]
        return [
            (found["code"], found["instance_location"], found["results"]) for found in signals
        ], done.out

    return run


def review(number, level="low"):
    return number, {"kind": "review", "lang": "en", "rows": [{"level": level, "n": number}]}


def test_stuck_and_constant_fields(signals_of):
    signals, text = signals_of([review(number) for number in range(6)])
    assert signals == [("enum_first_value", "/rows/*/level", 6), ("constant_field", "/lang", 6)]
    assert "over the batch: /rows/*/level: enum_first_value: all 6 results" in text
    assert signals_of([review(number) for number in range(4)])[0] == []


def test_one_other_value_anywhere_clears_a_field_for_any_number_of_threads(signals_of):
    outputs = [review(number, "high" if number == 30000 else "low") for number in range(40000)]
    for threads in "14":
        assert signals_of(outputs, "-j", threads)[0] == [("constant_field", "/lang", 40000)]


def test_the_same_output_counts_for_different_ids_only(signals_of):
    same = {"answer": ANSWER}
    signals, text = signals_of([("a", same), ("a", same), ("b", {"n": 1}), ("c", same)])
    assert signals == [("same_output", "", 2)]
    assert '2 ids have the same output, such as "a", "c"' in text
    assert signals_of([("a", same), ("a", same)])[0] == []


def test_a_policy_turns_them_off(signals_of, write):
    policy = write(
        "p.json", {"signals": [{"code": "constant_field", "at": "/lang", "severity": "off"}]}
    )
    signals, _ = signals_of([review(number) for number in range(6)], "--policy", policy)
    assert [signal[0] for signal in signals] == ["enum_first_value"]


def test_endless_new_fields_do_not_crowd_out_the_first(signals_of):
    outputs = [(number, {"lang": "en", f"k{number}": 1}) for number in range(30000)]
    assert signals_of(outputs, "-j", "4")[0] == [("constant_field", "/lang", 30000)]
