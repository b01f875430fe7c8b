"""A row that is added to one of the core's lists reaches every copy of that list."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEADER, REQUESTS, TYPES = "include/assay.h", "schemas/requests.json", "bindings/js/src/types.ts"


def generate(root: Path, *arguments: str) -> int:
    command = [sys.executable, str(root / "tools/generate_lists.py"), *arguments]
    return subprocess.run(command, capture_output=True).returncode


def test_the_copies_are_up_to_date() -> None:
    assert generate(ROOT, "--check") == 0


@pytest.mark.parametrize(
    ("file", "macro", "copies"),
    [
        ("src/reply/providers.h", "PROVIDERS", [HEADER, REQUESTS, TYPES]),
        ("src/schema/dialect.h", "DIALECTS", [HEADER, REQUESTS, TYPES]),
        ("src/finding/signal_list.h", "CONTENT_SIGNALS", ["schemas/policy.json"]),
    ],
)
def test_a_new_row_is_copied(tmp_path: Path, file: str, macro: str, copies: list[str]) -> None:
    for folder in ("tools", "src", "include", "schemas", "bindings/js/src", "bindings/python"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    opening = f"#define {macro}(ROW)"
    source = tmp_path / file
    source.write_text(source.read_text().replace(opening, opening + ' ROW(NOVEL, "novel", 0)'))
    assert generate(tmp_path, "--check") == 1
    assert generate(tmp_path) == 0
    assert generate(tmp_path, "--check") == 0
    for copy in copies:
        assert "novel" in (tmp_path / copy).read_text().lower(), copy
