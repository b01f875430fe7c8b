"""No file is harmed by a standard stream that is closed, full, or redirected to an input."""

import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

Shell = Callable[[str], int]
FILES = {
    "a.jsonl": '{"n":1}\n{"n":2}\n',
    "s.json": '{"type":"object"}',
    "old": "older",
    "e.jsonl": "",
}


@pytest.fixture
def shell(program: Path, tmp_path: Path) -> Shell:
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(line: str) -> int:
        command = ["sh", "-c", f'ulimit -f 1000; "$0" {line}', str(program)]
        return subprocess.run(command, cwd=tmp_path, input=b"", timeout=60).returncode

    return run


def contents(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("closed", ["2>&-", "<&-", "<&- 2>&-", "-q <&- >&- 2>&-"])
def test_a_file_never_stands_in_for_a_closed_stream(
    shell: Shell, tmp_path: Path, closed: str
) -> None:
    assert shell(f"check s.json e.jsonl a.jsonl --passed old {closed}") == 0
    lines = (tmp_path / "old").read_text().splitlines()
    assert [json.loads(line)["value"] for line in lines] == [{"n": 1}, {"n": 2}]


@pytest.mark.parametrize("output", [">&-", ">/dev/full"])
@pytest.mark.parametrize(
    "command",
    [
        "check s.json a.jsonl --passed old",
        "check s.json a.jsonl --json --junit old",
        "validate s.json a.jsonl --summary old",
        "compare s.json a.jsonl a.jsonl --summary old",
        "cases s.json --summary old",
    ],
)
def test_a_failed_standard_output_leaves_older_files(
    shell: Shell, tmp_path: Path, command: str, output: str
) -> None:
    if "full" in output and not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no full device")
    assert shell(f"{command} {output}") == 2
    assert contents(tmp_path) == FILES


@pytest.mark.parametrize(
    "line",
    [
        "canon a.jsonl >> a.jsonl",
        "canon < a.jsonl >> a.jsonl",
        "hash ./a.jsonl >> a.jsonl",
        "check s.json . --json >> a.jsonl",
        "check s.json a.jsonl 2>> a.jsonl",
        "validate s.json a.jsonl >> a.jsonl 2>&1",
        "compare s.json a.jsonl a.jsonl >> a.jsonl",
        "check s.json a.jsonl >> s.json",
        "cases s.json >> s.json",
        "check s.json --passed old <&-",
    ],
)
def test_what_is_read_is_not_written(shell: Shell, tmp_path: Path, line: str) -> None:
    assert shell(line) == 2
    assert contents(tmp_path) == FILES
