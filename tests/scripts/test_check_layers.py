"""The layering check passes what the architecture allows, and fails on what it does not."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "tools/check_layers.py"
HEADERS = ["src/base/a.h", "src/json/a.h", "src/guard/a.h", "include/assay.h", "tests/a.h"]


def check(root, source, line):
    for name, text in {**dict.fromkeys(HEADERS, ""), source: f"\n{line}\n"}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    command = [sys.executable, SCRIPT, root]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("src/json/b.c", '#include "base/a.h"'),
        ("src/json/b.c", '#include "json/a.h"'),
        ("src/base/b.c", "#include <string.h>"),
        ("apps/cli/b.c", '#include "assay.h"'),
    ],
)
def test_a_folder_may_include_itself_and_those_above(tmp_path, source, line):
    result = check(tmp_path, source, line)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("src/base/b.c", '#include "json/a.h"'),
        ("src/base/b.h", "#  include <json/a.h>"),
        ("src/base/b.c", '#include "../json/a.h"'),
        ("src/base/b.c", '#include "../../tests/a.h"'),
        ("src/content/b.c", '#include "guard/a.h"'),
        ("src/gate/b.c", '#include "assay.h"'),
        ("include/assay.h", '#include "base/a.h"'),
    ],
)
def test_any_other_include_fails_with_its_place(tmp_path, source, line):
    result = check(tmp_path, source, line)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{source}:2: ")


def test_a_folder_without_a_layer_fails(tmp_path):
    result = check(tmp_path, "src/extra/b.c", "")
    assert result.returncode == 1
    assert "no row in LAYERS" in result.stderr
