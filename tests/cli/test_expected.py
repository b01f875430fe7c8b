"""--expected counts exact matches, right fields and confusions."""

import json

import pytest

OPTIONS = ("--at", "/reply", "--expected", "/gold")
BUG = {"kind": "bug", "total": 1}
ROWS = [
    {"gold": BUG, "reply": '```json\n{"total": 1.0, "kind": "bug"}\n```'},
    {"gold": json.dumps(BUG), "reply": BUG},
    {"gold": BUG, "reply": {"kind": "idea", "total": 1}},
    {"gold": BUG, "reply": "I have no idea."},
    {"reply": BUG},
]


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def count(assay, write, tmp_path):
    def run(rows, *options):
        path = write("run.jsonl", lines(rows))
        assay("check", "true", path, *OPTIONS, "-q", "--summary", "out.json", *options)
        return json.loads((tmp_path / "out.json").read_text())["expected"]

    return run


def fields_of(expected):
    return {f["instance_location"]: (f["right"], f["compared"]) for f in expected["fields"]}


def test_matches_fields_and_confusions_are_counted(count):
    found = count(ROWS)
    names = ["compared", "exact", "accuracy", "no_value", "lacking"]
    assert [found[name] for name in names] == [4, 2, 0.5, 1, 1]
    assert fields_of(found) == {"/kind": (2, 4), "/total": (3, 4)}
    assert [tuple(confusion.values()) for confusion in found["confusions"]] == [
        ("/kind", '"bug"', '"idea"', 1),
        ("/kind", '"bug"', None, 1),
        ("/total", "1", None, 1),
    ]


@pytest.mark.parametrize("gold", [None, "", " ", "{'a': 1}", '{"a": 2, "a": 1}'])
def test_a_record_with_no_right_value_is_never_right(count, gold):
    found = count([{"gold": gold, "reply": reply} for reply in (None, "", {"a": 1})])
    assert (found["compared"], found["exact"], found["accuracy"]) == (0, 0, None)
    assert found["lacking"] + found["unreadable"] == 3


def test_arrays_of_objects_go_by_position_and_extra_parts_are_wrong(count):
    gold = {"a/b": [1, 2], "rows": [{"n": 1}, {"n": 2}]}
    reply = {"a/b": [2, 1], "rows": [{"n": 1}, {"n": "2"}, {"n": 3}], "more": None}
    assert fields_of(count([{"gold": gold, "reply": reply}])) == {
        "/a~1b": (0, 1),
        "/rows/*/n": (1, 2),
        "/rows/*": (0, 1),
        "/more": (0, 1),
    }


def test_the_tables_are_bounded_and_the_same_for_any_threads(count):
    rows = [
        {"gold": {"kind": "bug", "n": n, f"k{n}": 1}, "reply": {"kind": "idea", "n": -1}}
        for n in range(20000)
    ]
    found = count(rows, "--jobs", "1")
    assert found == count(rows, "--jobs", "4")
    assert (found["fields_omitted"], found["uncounted"]) == (924, 20000 - 1022)
    assert found["max_undercount"] > 0
    assert (found["confusions"][0]["actual"], found["confusions"][0]["count"]) == ('"idea"', 20000)


def test_people_get_the_counts_and_text_stays_text(assay, write):
    rows = [*ROWS, {"gold": {"\x1b[2J": "\x9b"}, "reply": {}}]
    run = assay("check", "true", write("run.jsonl", lines(rows)), *OPTIONS)
    assert "Exact matches: 2 of 5 (40.0%)\n" in run.out
    assert "   75.0%  /total (3 of 4)\n" in run.out
    assert '  1  /kind: expected "bug", got "idea"\n' in run.out
    assert not {"\x1b", "\x9b"} & set(run.out)


def test_compare_ranks_the_runs(assay, write, tmp_path):
    right, wrong, lacking = ROWS[0], ROWS[2], ROWS[4]
    runs = [[right, wrong], [right, right], [wrong, right], [lacking, lacking]]
    paths = [write(f"{number}.jsonl", lines(rows)) for number, rows in enumerate(runs)]
    run = assay("compare", "true", *paths, *OPTIONS, "--summary", "out.json")
    found = [row["expected"] for row in json.loads((tmp_path / "out.json").read_text())["runs"]]
    assert [(row["exact"], row["rank"]) for row in found] == [(1, 2), (2, 1), (1, 2), (0, None)]
    assert "100.0% (2 of 2)     1\n" in run.out
