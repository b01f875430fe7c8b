"""CSV and TSV as input, and an array that is named as JSON Lines."""

import csv
import gzip
import io
import json
import random
from typing import Any

import pytest

SCHEMA = '{"type": "object", "required": ["n"], "properties": {"n": {"type": "integer"}}}'
CHECK = ("check", SCHEMA, "--json", "--at", "/reply", "--id", "/id")
ROWS = [["id", "reply"], ["a", '{\n"n": 1\n}'], ["b", '{"n": "x;\ty, z"}'], ["é", '{"n": 3}']]


def table(rows: list[list[str]], **dialect: Any) -> str:
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def outcomes(run: Any) -> list[tuple[Any, ...]]:
    return [(one.get("id"), one["line"], one["verdict"]) for one in run.records]


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_a_table_gives_the_same_results_however_it_is_saved(assay, write, delimiter, line_break):
    text = table(ROWS, delimiter=delimiter, lineterminator=line_break)
    for run in [
        assay(*CHECK, write("a.csv", text)),
        assay(*CHECK, write("a.TSV", text.rstrip().encode("utf-8-sig"))),
        assay(*CHECK, write("a.txt", text.encode("utf-16"))),
        assay(*CHECK, write("a.csv.gz", gzip.compress(text.encode()))),
        assay(*CHECK, stdin=text),
        assay(*CHECK, "--input-format=csv", stdin=text),
    ]:
        assert outcomes(run) == [("a", 2, "pass"), ("b", 5, "fail"), ("é", 6, "pass")]
        assert run.status == 1


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('sep=;\nid;reply;a,b,c,d\na;{"n": 1};\n', 3),
        ('\n,\nid,reply\n\n , \na,{"n": 1}\n,\n', 6),
        ('id,reply\r\ra,{"n": 1}\r', 3),
        ('id, reply \na, "{""n"": 1}" ,,\n', 2),
        ('id,reply,note\na,{"n": 1}\n', 2),
        (',id,x,x,reply,\n0,a,1,2,{"n": 1},\n', 2),
        ('id\treply\na\t{"n": 1, "m": "x"}\n', 2),
    ],
)
def test_untidy_tables_are_read(assay, write, text, line):
    assert outcomes(assay(*CHECK, write("a.csv", text))) == [("a", line, "pass")]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (b'a,{"n": 1},more', "has 3 cells, but the header has 2"),
        (b"a", "has 1 cell,"),
        (b'a,"{"n": 1}"', "written twice"),
        (b'caf\xe9,{"n": 1}', "not UTF-8"),
    ],
)
def test_a_broken_row_fails_alone(assay, write, row, words):
    name = write("a.csv", b"id,reply\n" + row + b'\nb,{"n": 1}\n')
    run = assay(*CHECK, "--skip-missing", name)
    assert outcomes(run) == [(None, 2, "fail"), ("b", 3, "pass")]
    assert words in run.out


@pytest.mark.parametrize("later", ["b,wrong,\n", 'b,"wrong",\n'])
def test_an_open_quote_hides_no_rows(assay, write, later):
    run = assay(*CHECK, write("a.csv", 'id,reply,note\na,{"n": 1},"so\n' + later))
    assert outcomes(run) == [(None, 2, "fail")]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ('id,reply\na,{"n": 1}\n', [], '(--at /NAME); its columns are "id", "reply"'),
        ('id,reply\na,{"n": 1}\n', ["--at=/out"], 'no column "out"; its columns are "id", "reply"'),
        ('id,reply\na,{"n": 1}\n', ["--at=/reply", "--id=/key"], 'no column "key"'),
        ('id,reply\na,{"n": 1}\n', ["--at=/reply", "--expected=/gold"], 'no column "gold"'),
        ('ID,Reply\na,{"n": 1}\n', ["--at=/reply"], 'are "ID", "Reply"\n'),
        ('reply,reply\nx,{"n": 1}\n', ["--at=/reply"], 'more than one column "reply"'),
        ('My run\n\nid,reply\na,{"n": 1}\n', ["--at=/reply"], "a title"),
        ('My run\n\nid,reply\na,{"n": 1}\n', [], "a title"),
        ("id,reply\n", ["--at=/reply"], "a header and no rows"),
        ('id,reply\na,"' + "x" * 2000, ["--at=/reply", "--max-record-bytes=1K"], "line 2: a quote"),
        ("id,reply\na," + "x" * 2000 + "\n", ["--at=/reply", "--max-record-bytes=1K"], "larger"),
    ],
)
def test_a_table_is_never_one_reply(assay, write, text, options, words):
    for name in [write("a.csv", text), write("a.txt", text), "-"]:
        run = assay("check", SCHEMA, name, *options, stdin=text)
        assert run.status == 2
        assert words in run.errors


@pytest.mark.parametrize("lead", ["Sure, here it is", "Sure,here it is", "Yes;\tdone:", "a,b\n"])
def test_prose_with_commas_is_no_table(assay, lead):
    assert assay("check", SCHEMA, "--json", stdin=lead + '\n{"n": 1,"m": 2}').column("valid") == [
        True
    ]


def test_cells_that_hold_json_can_be_entered(assay, write):
    name = write("a.csv", table([["id", "log"], ["007", '{"out": [{"n": 1},\n {"n": "x"}]}']]))
    run = assay("check", SCHEMA, name, "--json", "--at=/log/out/*", "--id=/id")
    assert outcomes(run) == [("007", 2, "pass"), ("007", 2, "fail")]
    assert (
        assay("validate", '{"required": ["out"], "type": "object"}', name, "--at=/log").status == 0
    )
    assert assay("check", '{"type": "string"}', name, "--json", "--at=/log").column("valid") == [
        True
    ]


def test_broken_json_in_a_cell_is_neither_missing_nor_a_string(assay, write):
    name = write("a.tsv", 'id\tlog\na\t{"out": {"n": 1}}\nb\t{"out": {"n":\n')
    for run in [
        assay("check", SCHEMA, name, "--json", "--at=/log/out", "--skip-missing"),
        assay("validate", '{"required": ["out"]}', name, "--json", "--at=/log"),
    ]:
        assert run.column("verdict") == ["pass", "fail"]


def test_the_service_refuses_a_table(serve):
    text = 'id,reply\na,{"n": 1}\n'
    answer = serve().ask("/v1/batch", {"schema": json.loads(SCHEMA), "text": text})
    assert answer.status >= 400
    assert "this is a table" in answer.body.decode()


def test_failed_rows_can_be_read_again(assay, write):
    assay(*CHECK, write("a.csv", table([*ROWS, ["c", "1", "2"]])), "--failed=again.jsonl")
    assert outcomes(assay(*CHECK, "again.jsonl")) == [("b", 1, "fail"), (None, 2, "fail")]


def test_random_cells_come_back_as_they_were_written(assay, write):
    chance = random.Random(20)
    cells = [
        "x" + "".join(chance.choices('ab ,;\t"\r\n\\é', k=chance.randrange(40)))
        for _ in range(9000)
    ]
    rows = [[cell, cell[::-1]] for cell in cells]
    run = assay("canon", write("a.csv", table([["a", "b"], *rows], quoting=csv.QUOTE_ALL)))
    assert [[one["a"], one["b"]] for one in run.records] == rows


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"n": 1}, {"n": 2}], indent=2),
        '[\n{"n": 1},\n{"n": 2}\n]',
        '[{"n": 1},\n {"n": 2}]\n',
        '\ufeff[{"n": 1}\r\n,{"n": 2}\r\n]',
        '[{"n": 1}, {"n": 2}]',
    ],
)
def test_an_array_named_as_json_lines_is_one_document(assay, write, text):
    name = write("a.jsonl", text)
    assert assay("check", SCHEMA, name, "--json", "--at=/*").column("verdict") == ["pass"] * 2
    run = assay("check", SCHEMA, name, "--json")
    assert run.column("verdict") == ["fail"]
    assert "--at '/*'" in run.out
    assert "truncated" not in run.out


def test_a_first_line_that_was_cut_off_still_fails_alone(assay, write):
    run = assay("validate", "true", "--json", write("a.jsonl", "[1, 2,\n[3]\n[4]\n"))
    assert run.column("verdict") == ["fail", "pass", "pass"]


def test_cells_give_a_row_its_schema_and_its_right_value(assay, write):
    rows = [["schema", "reply", "gold"], [SCHEMA, '{"n": 1}', '{"n":\n1}'], [SCHEMA, "{}", "{}"]]
    name = write("a.csv", table(rows))
    run = assay("check", "--schema-at=/schema", "--at=/reply", "--expected=/gold", "--json", name)
    assert run.column("verdict") == ["pass", "fail"]
    assert 'no column "s"' in assay("check", "--schema-at=/s", "--at=/reply", name).errors
