"""--html and --markdown. The HTML is shown in a browser by tests/js/report.test.mjs."""

import json
import re
import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/prompts"
INTEGERS = {"type": "object", "additionalProperties": {"type": "integer"}}


def lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def data_of(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', path.read_text(), re.S)[1])


def test_the_example_goes_from_two_csv_files_to_a_decision(assay, tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    command = re.search(r"^    assay (.*?)\n\n", (EXAMPLE / "README.md").read_text(), re.M | re.S)
    words = command[1].replace("\\\n", "").split()
    assert assay(*words).status == 0
    assert (tmp_path / "report.md").read_text() == (EXAMPLE / "report.md").read_text()
    assert len(data_of(tmp_path / "report.html")["rows"]) == 17

    swapped = [{"old.csv": "new.csv", "new.csv": "old.csv"}.get(word, word) for word in words]
    assert assay(*swapped).status == 1
    assert "`old.csv` is worse than `new.csv`" in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize("command", [["check"], ["compare", "r.jsonl"]])
def test_the_html_is_bounded_and_counts_what_it_left_out(assay, write, tmp_path, command):
    write("s.json", INTEGERS)
    write("r.jsonl", lines({f"field {number}": "a < b " * 300} for number in range(1500)))
    words = [command[0], "s.json", "r.jsonl", *command[1:], "-q"]
    assay(*words, "--html", "one.html", "-j", "1")
    assay(*words, "--html", "many.html", "-j", "3", "--summary", "summary.json")
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "many.html").read_bytes()
    assert (tmp_path / "one.html").stat().st_size < 5_000_000
    data = data_of(tmp_path / "one.html")
    assert data["summary"] == json.loads((tmp_path / "summary.json").read_text())
    assert 0 < data["rows_omitted"] == 1500 - len(data["rows"])


def test_users_text_stays_in_a_code_span_of_one_cell(assay, write):
    write("s.json", INTEGERS)
    write("r.jsonl", lines([{"a|b\n# ``<b>@all\\|`": "x"}]))
    run = assay("check", "s.json", "r.jsonl", "--markdown", "-", "-q")
    row = next(line for line in run.out.split("\n") if "@all" in line)
    assert row.startswith(r"| ``` /a\|b\n# ``<b>@all\\u007c` ``` | `type` | 1 |")


def test_a_report_on_part_of_the_input_says_so(assay, write):
    write("r.jsonl", lines([{"total": 3}]))
    write("broken.jsonl.gz", b"\x1f\x8b\x08 cut")
    run = assay("check", "true", "r.jsonl", "broken.jsonl.gz", "--markdown", "-", "-q")
    assert run.status == 2
    assert "Not all of the input was checked" in run.out


@pytest.mark.parametrize("command", ["check", "compare"])
@pytest.mark.parametrize("option", ["--html", "--markdown"])
@pytest.mark.parametrize("target", ["s.json", "r.jsonl"])
def test_a_report_overwrites_nothing_that_is_read(assay, write, command, option, target):
    run = assay(command, write("s.json", INTEGERS), write("r.jsonl", "{}\n"), option, target)
    assert run.status == 2
    assert "overwrite" in run.errors
