"""Which text may stand around a value, and which makes the reply unsound."""

import pytest

ANSWER = '{"a": 1}'


@pytest.mark.parametrize(
    ("frame", "reply"),
    [
        ('A "{" opens it: @', "ok"),
        ("So @, 2 of them were found.", "ok"),
        ("```json @```", "ok"),
        ("```json @\n```", "ok"),
        ('```json title="x"\n@\n```', "ok"),
        ("Use ```json for it: @", "ok"),
        ('<tool_call id="1">@</tool_call>', "ok"),
        ('<think a="b">{"a": 2} or [see]</think>@', "ok"),
        ("```\nls -l\n```\n@", "ok"),
        ("```json\n```\n@", "ok"),
        ('So @, "b": 2}', "syntax"),
        ('So @ "b": 2', "syntax"),
        ("So @, 2]", "syntax"),
        ("So @, true]", "syntax"),
        ("<tool_call>nothing</tool_call> @", "syntax"),
        ('```\n// note\n{"a": 2}\n```\n@', "syntax"),
        ('```\nx = 1\n"a": 2\n```\n@', "syntax"),
        ("```json\nnot json\n```\n@", "syntax"),
        ("```json\n@\nand more\n```", "syntax"),
        ('```json\n@\n{"a": 2}\n```', "ambiguous"),
    ],
)
def test_text_around_a_value(assay, frame, reply):
    options = ("--json", "--value", "--input-format=text")
    [record] = assay("check", "true", *options, stdin=frame.replace("@", ANSWER)).records
    assert (record["reply"], record["value"]) == (reply, {"a": 1} if reply == "ok" else None)
