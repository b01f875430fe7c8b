"""Python reads files as the command does, and by itself."""

import gzip
import json
import os
import subprocess
import sys
import threading

import pytest

import assay

SCHEMA = {"required": ["total"], "properties": {"total": {"type": "integer"}}}
CONTRACT = assay.Contract(SCHEMA)
ROWS = [{"n": n, "reply": {"total": n if n % 7 else "é"}} for n in range(3000)]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
YAML = "n: 1\nreply:\n  total: 14\n---\nn: 2\nreply:\n  total: no\n---\nn: [\n"
FILES = {
    "plain.jsonl": LINES.encode(),
    "cut.jsonl": LINES.encode()[:-9],
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "wide.jsonl": LINES.encode("utf-16"),
    "pretty.json": "\n".join(json.dumps(row, indent=2) for row in ROWS[:50]).encode(),
    "documents.yaml": YAML.encode(),
    "documents.yml.gz": gzip.compress(YAML.encode("utf-16")),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_the_commands_records_and_summary(name, run_command, write, tmp_path):
    path = str(tmp_path / write(name, FILES[name]))
    options = ["--at", "/reply", "--id", "/n", "--json", "--summary", "summary.json"]
    run = run_command("check", json.dumps(SCHEMA), path, *options)
    results = CONTRACT.check_file(path, at="/reply", id="/n")
    assert [result.to_dict() for result in results] == run.records
    assert {"pass", "fail"} <= set(run.column("verdict"))
    assert results.summary == json.loads((tmp_path / "summary.json").read_text())
    assert list(results) == []


@pytest.mark.parametrize("name", ["rows.csv", "rows"])
def test_a_table_is_read_by_its_columns(write, tmp_path, name):
    text = 'id;reply\na;"{""total"":\n1}"\nb;{"total": "x"}\nc;1;2\n'
    path = tmp_path / write(name, gzip.compress(text.encode("utf-16")))
    results = CONTRACT.check_file(path, at="/reply", id="/id")
    assert [(one.id, one.line, bool(one)) for one in results] == [
        ("a", 2, True),
        ("b", 4, False),
        (None, 5, False),
    ]
    with pytest.raises(assay.AssayError, match='its columns are "id", "reply"'):
        list(CONTRACT.check_file(path))


def test_an_array_named_as_json_lines_gives_its_items(write, tmp_path):
    path = tmp_path / write("a.jsonl", json.dumps([{"total": 1}, {"total": "x"}], indent=2))
    assert [bool(one) for one in CONTRACT.check_file(path, at="/*")] == [True, False]


def test_the_format_may_be_named(write, tmp_path):
    path = tmp_path / write("data", "total: 14\n---\ntotal: x\n")
    results = CONTRACT.check_file(path, input_format="yaml")
    assert [(one.source, one.line, bool(one)) for one in results] == [
        (str(path), 1, True),
        (str(path), 3, False),
    ]
    with pytest.raises(ValueError, match="xlsx"):
        CONTRACT.check_file(path, input_format="xlsx")
    with pytest.raises(assay.AssayError, match="malformed"):
        CONTRACT.check_file(path, at="reply")
    with pytest.raises(FileNotFoundError):
        CONTRACT.check_file(tmp_path / "absent.jsonl")


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "empty"), (b"PK\3\4....", "zip"), (FILES["packed.jsonl.gz"][:-900], "gzip")],
    ids=["empty", "zip", "cut gzip"],
)
def test_a_file_that_is_not_read_whole_never_ends_well(content, words, write, tmp_path):
    results = CONTRACT.check_file(tmp_path / write("log.jsonl", content), at="/reply")
    with pytest.raises(assay.AssayError, match=f"log.jsonl: .*{words}"):
        list(results)
    with pytest.raises(assay.AssayError, match="before its end"):
        list(results)
    with pytest.raises(assay.AssayError, match="no summary"):
        _ = results.summary


def test_there_is_no_summary_of_a_part(write, tmp_path):
    with CONTRACT.check_file(tmp_path / write("log.jsonl", LINES), at="/reply") as results:
        assert next(results).line == 1
        with pytest.raises(assay.AssayError, match="no summary"):
            _ = results.summary
    with pytest.raises(assay.AssayError, match="closed"):
        next(results)


def test_results_come_before_the_input_ends(tmp_path):
    path = tmp_path / "pipe.jsonl"
    os.mkfifo(path)
    is_seen = threading.Event()

    def write_slowly():
        with path.open("wb", buffering=0) as pipe:
            pipe.write(b'{"total": 14}\n')
            if is_seen.wait(30):
                pipe.write(b"{}\n")

    threading.Thread(target=write_slowly).start()
    results = CONTRACT.check_file(path)
    assert next(results)
    is_seen.set()
    assert [result.verdict for result in results] == ["fail"]


def test_memory_does_not_grow_with_the_file(write, tmp_path):
    script = """if True:
        import sys, tracemalloc, assay
        tracemalloc.start()
        count = sum(1 for _ in assay.Contract(True).check_file(sys.argv[1]))
        print(count, tracemalloc.get_traced_memory()[1])
    """
    path = tmp_path / write("log.jsonl", LINES * 20)
    count, peak = map(int, subprocess.check_output([sys.executable, "-c", script, path]).split())
    assert count == 20 * len(ROWS)
    assert peak < 2 << 20


def test_a_files_results_may_be_signed(write, tmp_path):
    private, public = assay.generate_keys()
    (result,) = CONTRACT.check_file(tmp_path / write("a.json", {"total": 14}), sign=private)
    assay.verify(result.receipt, {"total": 14}, public)
    with pytest.raises(assay.VerificationError):
        assay.verify(result.receipt, {"total": 15}, public)


@pytest.mark.parametrize("name", ["schema.yaml", "schema.yaml.gz"])
def test_a_yaml_schema_needs_no_child_process(name, write, tmp_path, monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    text = b"required: [total]\n"
    path = tmp_path / write(name, gzip.compress(text) if name.endswith(".gz") else text)
    contract = assay.Contract(path)
    assert [contract.is_valid(value) for value in ({"total": 1}, {})] == [True, False]


@pytest.mark.parametrize("fault", ["    type: strnig\n", "    type: a: b\n"])
def test_a_fault_in_yaml_has_its_line_there(fault, write, tmp_path):
    part = tmp_path / write("part.yaml", "properties:\n  total:\n" + fault)
    for path in (part, tmp_path / write("root.json", {"$ref": "part.yaml"})):
        with pytest.raises(assay.SchemaError) as raised:
            assay.Contract(path)
        assert (raised.value.uri, raised.value.line) == (part.as_uri(), 3)


def test_a_file_of_another_host_is_not_taken_for_a_local_one(write, tmp_path):
    part = tmp_path / write("part.json", {"type": "number"})
    local = write("local.json", {"$ref": f"file://localhost{part}"})
    assert assay.Contract(tmp_path / local).validate("[]").verdict == "fail"
    with pytest.raises(assay.SchemaError):
        assay.Contract(tmp_path / write("remote.json", {"$ref": f"file://elsewhere{part}"}))


def test_compare_matches_the_calls_of_responses():
    def response(*totals):
        calls = [
            {"type": "tool_use", "id": "a", "name": "pay", "input": {"total": total}}
            for total in totals
        ]
        return {"type": "message", "role": "assistant", "content": calls, "stop_reason": "tool_use"}

    tools = assay.Contract([{"name": "pay", "input_schema": SCHEMA}])
    comparison = tools.compare([response(14, 15), response(14, 16)], envelope="any")
    assert comparison.consistency == "drift"
    assert [item.consistency for item in comparison.items] == ["stable", "drift"]
    assert tools.compare([response(14, 15), response(14)], envelope="any").consistency == "drift"
    single = CONTRACT.compare([ROWS[1], ROWS[1] | {"n": 9}], at="/reply")
    assert (single.consistency, single.items) == ("stable", [])
