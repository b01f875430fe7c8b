"""Only src/base/surface.h knows the command's flags."""

import re
from pathlib import Path

CORE = Path(__file__).parents[2] / "src"
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|'(?:\\.|[^'\\])+'|"(?:\\.|[^"\\])*\"""", re.DOTALL)


def flags_in(path: Path) -> list[str]:
    strings = [text for text in COMMENT_OR_LITERAL.findall(path.read_text()) if text[0] == '"']
    return [text for text in strings if re.search(r'[ ("]--[a-z]', text)]


def test_no_message_in_the_core_spells_a_flag() -> None:
    assert [path.name for path in CORE.rglob("*.[ch]") if flags_in(path)] == ["surface.h"]
