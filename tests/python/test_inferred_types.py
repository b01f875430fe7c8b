"""mypy and pyright infer the type that a contract gives."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CHECKERS = {
    "mypy": [sys.executable, "-m", "mypy", "--follow-imports=silent"],
    "pyright": [ROOT / "node_modules/.bin/pyright", "--pythonpath", sys.executable],
}


@pytest.mark.parametrize("checker", CHECKERS)
def test_the_types_are_inferred(checker):
    done = subprocess.run(
        [*CHECKERS[checker], Path(__file__).with_name("inferred_types.py")],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(ROOT / "bindings/python")},
    )
    assert done.returncode == 0, done.stdout + done.stderr
