"""Fixtures for tests that run the built programs or read the corpora."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

pytest_plugins = ["serving"]

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Run:
    status: int
    out: str
    errors: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.split("\n")[:-1]]

    def column(self, name):
        return [record[name] for record in self.records]


@pytest.fixture(scope="session")
def program():
    path = ROOT / os.environ.get("ASSAY_BUILD", "build") / "assay"
    assert path.exists(), f"{path} is not built"
    return path


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("ASSAY_CORPORA", ROOT.parent / "shared/corpora")
    if not Path(folder).is_dir():
        pytest.skip("ASSAY_CORPORA names no folder")
    return Path(folder).resolve()


@pytest.fixture
def assay(program, tmp_path):
    """Runs the program in the test's own folder. Its output must be UTF-8."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            [program, *arguments], input=data, capture_output=True, cwd=tmp_path, timeout=120
        )
        return Run(done.returncode, done.stdout.decode(), done.stderr.decode())

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes or a JSON value to a file in the test's folder, and returns its name."""

    def write_file(name, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    return write_file


@pytest.fixture(scope="session")
def is_instrumented(program):
    """Sanitizers and coverage change what a build needs in stack, memory and time."""
    cache = (program.parent / "CMakeCache.txt").read_text()
    return bool(re.search(r"^ASSAY_(SANITIZE|COVERAGE)\w*:BOOL=ON", cache, re.MULTILINE))
