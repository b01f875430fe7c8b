"""What `compare` finds between runs, and how it exits."""

import hashlib
import json
import random

import pytest

SCHEMA = '{"type":"object"}'


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def runs_of(item):
    return [group["runs"] for group in item["groups"]]


def paths_of(item):
    return [change["instance_location"] for change in item["changes"]]


@pytest.fixture
def compare(assay, write):
    """Compares texts, each as a file of its own."""

    def run(*texts, options=(), schema="true", extension="json"):
        names = [write(f"{number}.{extension}", text) for number, text in enumerate(texts)]
        return assay("compare", schema, *names, "--json", *options)

    return run


def test_an_item_has_hashes_groups_and_changes(compare):
    run = compare('{"total":14}', '{"total":15}', '{ "total": 14.0 }', schema=SCHEMA)
    [item] = run.records
    assert [result["source"] for result in item.pop("runs")] == ["0.json", "1.json", "2.json"]
    values = [{"group": 0, "value": 14}, {"group": 1, "value": 15}]
    assert item == {
        "id": None,
        "schema_sha256": digest(SCHEMA),
        "consistency": "drift",
        "groups": [
            {"sha256": digest('{"total":14}'), "runs": [0, 2]},
            {"sha256": digest('{"total":15}'), "runs": [1]},
        ],
        "changes": [{"instance_location": "/total", "values": values}],
        "missing": [],
    }
    assert run.status == 0


@pytest.mark.parametrize(
    "left, right",
    [
        ('{"a":1,"b":"é"}', '{"b":"\\u00e9", "a":1.0}'),
        ("[100,0,0.012]", "[1E+2,-0.0e5,1.20e-2]"),
        ("[9007199254740993]", "[9007199254740993.0]"),
    ],
)
def test_spelling_is_no_drift(compare, left, right):
    assert compare(left, right).column("consistency") == ["stable"]


@pytest.mark.parametrize(
    "left, right",
    [("9007199254740992", "9007199254740993"), ("0.1", "0.10000000000000001"), ("0", "1e-400")],
)
def test_numbers_that_share_a_double_drift(compare, left, right):
    [item] = compare(f"[{left}]", f"[{right}]").records
    assert (runs_of(item), paths_of(item)) == ([[0], [1]], ["/0"])
    assert item["groups"][0]["sha256"] == item["groups"][1]["sha256"]


@pytest.mark.parametrize("odd", ["[1]", '{"a":', '{"a":1e400}', '{"a":"\\ud800"}', '{"a":2,"a":1}'])
def test_an_unsound_run_is_in_no_group(compare, odd):
    run = compare(odd, '{"a":1}', schema=SCHEMA)
    assert (runs_of(run.records[0]), run.status) == ([[1]], 1)
    assert run.column("consistency") == ["not_comparable"]


def test_a_schema_without_a_canonical_form_has_no_hash(compare):
    assert compare("[1]", "[1]", schema='{"maximum":1e400}').column("schema_sha256") == [None]


def test_what_is_absent_has_no_value(compare):
    [item] = compare('{"a/b":null,"c":[1]}', '{"c":[1,2]}').records
    assert paths_of(item) == ["/a~1b", "/c/1"]
    assert item["changes"][0]["values"] == [{"group": 0, "value": None}, {"group": 1}]


def test_a_cut_list_of_changes_says_so(compare):
    [item] = compare("[1,2,3]", "[4,5,6]", options=["--max-findings", "2"]).records
    assert (paths_of(item), item["changes_omitted"]) == (["/0", "/1"], 1)


def test_ignored_parts_are_left_out(compare):
    left = '{"at":1,"rows":[{"n":1,"t":1}],"pair":[1,5],"tags":[1]}'
    right = '{"rows":[{"n":1,"t":2}],"pair":[2,6],"tags":[2,3]}'
    ignored = [f"--ignore={pointer}" for pointer in ["/at", "/rows/*/t", "/pair/0", "/tags/*"]]
    assert paths_of(compare(left, right, options=ignored).records[0]) == ["/pair/1"]
    [item] = compare(left, right, options=[*ignored, "--ignore=/pair"]).records
    assert item["groups"] == [{"sha256": digest('{"rows":[{"n":1}],"tags":[]}'), "runs": [0, 1]}]


@pytest.mark.parametrize("pointer", ["", "created", "/a~2"])
def test_a_bad_pointer_to_ignore_is_refused(compare, pointer):
    run = compare("[1]", "[2]", options=["--ignore", pointer])
    assert run.status == 2 and "JSON Pointer" in run.errors


def test_records_without_ids_match_by_position(compare):
    run = compare(lines([1], [2], [3]), lines([1], [5]), extension="jsonl")
    assert run.column("consistency") == ["stable", "drift", "not_comparable"]
    assert run.column("missing") == [[], [], ["1.jsonl"]]


def test_a_single_inputs_records_are_the_runs(assay):
    [item] = assay("compare", "true", "--json", stdin=lines([1], [2], [1])).records
    assert runs_of(item) == [[0, 2], [1]]


def test_a_folder_is_one_run(assay, write):
    for name, value in {"old/a": 1, "old/b": 2, "new/a": 1, "new/b": 3}.items():
        write(f"{name}.json", [value])
    run = assay("compare", "true", "old", "new", "--json")
    assert run.column("consistency") == ["stable", "drift"]


@pytest.mark.parametrize(
    "texts, status",
    [
        (["[1]\n", "[1]\n"], 0),
        (["[1]\n", "[2]\n"], 1),
        (["[1]\n"], 1),
        (["[1]\n[2]\n"] * 2, 0),
        (["[1]\n[2]\n", "[1]\n[2]\n", "[1]\n"], 1),
    ],
)
def test_fail_on_drift_wants_every_item_stable_and_present(compare, texts, status):
    assert compare(*texts, extension="jsonl").status == 0
    assert compare(*texts, extension="jsonl", options=["--fail-on=drift"]).status == status


def test_fail_on_review_covers_the_runs(compare):
    texts, schema = ['["nobody"]'] * 2, '{"items":{"format":"email"}}'
    assert compare(*texts, schema=schema).status == 0
    assert compare(*texts, schema=schema, options=["--fail-on=review"]).status == 1


def test_an_unreadable_run_is_trouble(assay, write):
    run = assay("compare", "true", write("a.json", [1]), "gone.json", "--json")
    assert (run.status, run.column("missing")) == (2, [["gone.json"]])


def test_people_see_only_the_eventful_items_of_a_batch(assay, write):
    old = write("old.jsonl", lines({"n": [1]}, {"n": [2, "\x1b"]}))
    new = write("new.jsonl", lines({"n": [1]}, {"n": [3, "\x9b"]}))
    out = assay("compare", SCHEMA, old, new).out
    assert out.startswith("run        results ")
    assert f"\n\ncontract {digest(SCHEMA)}\n\nrecord 2: drift\n  group 0  pass " in out
    assert "  /n/0\n    group 0: 2\n    group 1: 3\n" in out
    assert "in items:\n  1  /n/*\n" in out
    assert out.endswith("2 items: 1 stable, 1 drifted, 0 not comparable; 0 missing from a run\n")
    assert "record 1" not in out and "\x1b" not in out and "\x9b" not in out
    assert "record 1: stable" in assay("compare", SCHEMA, old, new, "-v").out


def test_people_see_where_long_strings_part(assay):
    opening = "é word " * 50
    out = assay("compare", "true", stdin=lines([opening + "yes"], [opening + "no"])).out
    assert 'word yes"\n' in out and 'word no"\n' in out


def test_a_batch_beyond_memory_is_the_same_on_any_threads(compare):
    def batch(step):
        return lines(*({"n": n + (n % step == 0), "text": f"{n} " * 40} for n in range(8000)))

    texts = [batch(100), batch(200)]
    one, many = (compare(*texts, extension="jsonl", options=[j]) for j in ["-j1", "-j8"])
    assert one.out == many.out
    drifted = [n for n, kind in enumerate(one.column("consistency")) if kind == "drift"]
    assert drifted == list(range(100, 8000, 200))


def test_changes_are_those_of_a_plain_walk(compare):
    chance = random.Random(1)
    absent = object()

    def make(depth):
        kind = chance.randrange(3 if depth else 1)
        if kind == 1:
            return [make(depth - 1) for _ in range(chance.randrange(3))]
        if kind == 2:
            return {name: make(depth - 1) for name in chance.sample("ab", chance.randrange(3))}
        return chance.choice([1, 10, "1", None])

    def walk(values, path):
        if all(isinstance(value, list) for value in values):
            values = [dict(enumerate(value)) for value in values]
        elif not all(isinstance(value, dict) for value in values):
            return [path] if any(value != values[0] for value in values) else []
        names = sorted({name for value in values for name in value})
        steps = [([value.get(name, absent) for value in values], name) for name in names]
        return [found for inner, name in steps for found in walk(inner, f"{path}/{name}")]

    items = [[[make(3)] for _ in range(3)] for _ in range(2000)]
    run = compare(*(lines(*values) for values in zip(*items, strict=True)), extension="jsonl")
    for values, item in zip(items, run.records, strict=True):
        assert paths_of(item) == walk(values, "")
        assert (item["consistency"] == "drift") == bool(item["changes"])


def test_the_summary_counts_items_and_ranks_fields(compare, tmp_path):
    old = lines({"a": 1, "b": [1, 1]}, {"b": [1]}, {"c": 1}, {"c": 2})
    new = lines({"a": 2, "b": [2, 2]}, {"b": [2]}, {"c": 1})
    compare(old, new, extension="jsonl", options=["--summary", "summary.json"])
    summary = json.loads((tmp_path / "summary.json").read_text())
    counts = [summary[name] for name in ["records", "items", "stable", "drift", "missing"]]
    assert counts == [7, 4, 1, 2, 1]
    assert summary["fields"] == [
        {"instance_location": "/b/*", "items": 2},
        {"instance_location": "/a", "items": 1},
    ]


def test_the_summary_never_replaces_a_run(compare, tmp_path):
    assert compare("[1]", "[2]", options=["--summary", "1.json"]).status == 2
    assert (tmp_path / "1.json").read_text() == "[2]"


def compare_by_id(compare, *runs):
    texts = [lines(*({"id": name, "out": [value]} for name, value in run)) for run in runs]
    return compare(*texts, extension="jsonl", options=["--id", "/id", "--at", "/out"])


def test_ids_match_in_any_order(compare):
    run = compare_by_id(compare, [("a", 1), (1, 2), ("c", 3)], [(1.0, 5), ("1", 4), ("a", 1)])
    assert run.column("id") == ["a", 1, "c", "1"]
    assert run.column("consistency")[:2] == ["stable", "drift"]
    assert run.column("missing") == [[], [], ["1.jsonl"], ["0.jsonl"]]


def test_a_repeated_id_is_kept_and_warned_of(compare):
    run = compare_by_id(compare, [("a", 1), ("a", 2)], [("a", 1), ("a", 3), ("a", 4)])
    assert run.column("consistency") == ["stable", "drift", "not_comparable"]
    assert "id came before in their run: 3" in run.errors


def test_a_single_input_is_grouped_by_id(compare):
    run = compare_by_id(compare, [("a", 1), ("b", 2), ("a", 1), ("b", 3)])
    assert (run.column("consistency"), run.errors) == (["stable", "drift"], "")


def test_the_elements_of_one_document_are_runs(compare):
    [item] = compare("[[1],[2],[1]]", options=["--at", "/*"]).records
    assert runs_of(item) == [[0, 2], [1]]


def message(*tools):
    calls = [{"type": "tool_use", "id": "t", "name": name, "input": {"n": 1}} for name in tools]
    return {"type": "message", "role": "assistant", "content": calls, "stop_reason": "tool_use"}


def test_calls_match_by_index_and_another_tool_is_drift(compare):
    first, second = compare(
        lines(message("get", "put"), message("drop")), extension="jsonl"
    ).records
    assert [group["tool"] for group in first["groups"]] == ["get", "drop"]
    assert (first["consistency"], second["missing"]) == ("drift", ["0.jsonl:2"])


def test_an_id_that_no_record_has_is_warned_of(assay, write):
    run = write("run.jsonl", '{"key": 1}')
    assert "no record has an id at /kye" in assay("compare", "true", run, run, "--id=/kye").errors
    assert "warning" not in assay("compare", "true", run, run, "--id=/key").errors


def test_drift_as_text(assay, write):
    long = "é" * 60
    old = [{"id": "x", "o": {"a": 1, "b": long + "1"}}, {"id": "z", "o": 2}]
    new = {"id": "x", "o": {"c": 1, "b": long + "2"}}
    files = write("old.jsonl", "\n".join(map(json.dumps, old))), write("new.jsonl", new)
    out = assay("compare", "true", *files, "--id=/id", "--at=/o", "--max-findings=2").out
    for line in ('id "x": drift', "group 1: absent", 'é2"', "and 1 more", "missing from new.jsonl"):
        assert line in out
