"""What `check` and `validate` print, and how they exit."""

import json
import os
import pty
import subprocess

import pytest

SCHEMA = json.dumps({"properties": {"level": {"enum": ["low", "high"]}}, "required": ["level"]})
LINES = '{"level":"low"}\n{"level":"urgent"}\n{"level":\n{"level":"high"}\n'


def test_people_get_places_and_counts(assay, write):
    run = assay("check", SCHEMA, write("runs.jsonl", LINES))
    first, second, counts = run.out.splitlines()
    assert first.startswith("runs.jsonl:2:10: fail: /level: ")
    assert second.startswith("runs.jsonl:3:10: fail: truncated: ")
    assert counts == "4 checked: 2 passed, 0 to review, 2 failed"
    assert (run.status, run.errors) == (1, "")


@pytest.mark.parametrize("command", ["check", "validate"])
def test_programs_get_every_record(assay, command):
    run = assay(command, SCHEMA, "--json", "--value", stdin=LINES)
    assert run.column("line") == [1, 2, 3, 4]
    assert run.column("valid") == [True, False, None, True]
    assert run.records[1]["value"] == {"level": "urgent"}
    assert run.records[1]["findings"][0]["keyword_location"] == "/properties/level/enum"
    assert ("sha256" in run.records[0]) == (command == "check")


def test_quiet_gives_only_the_status(assay):
    run = assay("check", SCHEMA, "-q", stdin=LINES)
    assert (run.status, run.out, run.errors) == (1, "", "")


def test_formats_are_off_to_validate_and_a_hint_to_check(assay):
    def verdict(*arguments):
        run = assay(*arguments, '{"format":"json-pointer"}', "--json", stdin='"next Friday"')
        return run.status, run.records[0]["verdict"]

    assert verdict("validate") == (0, "pass")
    assert verdict("check") == (0, "review")
    assert verdict("validate", "--formats=assert") == (1, "fail")


def test_a_duplicate_name_warns_in_validate_and_fails_check(assay):
    run = assay("validate", "true", stdin='{"a":1,"a":2}')
    assert run.status == 0
    assert "duplicate_key" in run.out
    assert assay("check", "true", stdin='{"a":1,"a":2}').status == 1


def test_a_cut_list_of_findings_says_so(assay):
    arguments = ["validate", '{"items":{"type":"string"}}', "--max-findings=2"]
    record = assay(*arguments, "--json", stdin="[1,2,3,4,5]").records[0]
    assert (len(record["findings"]), record["findings_omitted"]) == (2, 3)
    assert "3 more findings" in assay(*arguments, stdin="[1,2,3,4,5]").out


def test_the_deepest_nesting_allowed_fits_the_stack(assay):
    lines = ("[" * 10000 + "]" * 10000 + "\n") * 20
    arguments = ["validate", '{"items":{"$ref":"#"}}', "--json", "-j2"]
    assert assay(*arguments, stdin=lines).column("reply") == ["limit_exceeded"] * 20
    assert assay(*arguments, "--max-depth=10000", stdin=lines).column("valid") == [True] * 20


@pytest.mark.parametrize("options", [[], ["--json"], ["-v"]])
def test_controls_in_text_and_names_are_escaped(assay, write, options):
    controls = "\x1b\x07\x7f\x9b\u202e"
    name = write(f"a{controls}\udcff.json", {controls: controls})
    schema = '{"additionalProperties":{"const":1}}'
    run = assay("check", schema, name, f"missing{controls}", "--value", *options)
    assert "\\u202e" in run.out
    assert "\\u202e" in run.errors
    assert not set(controls) & set(run.out + run.errors)


@pytest.mark.parametrize(
    ("no_color", "choice", "is_colored"),
    [("", "auto", True), ("1", "auto", False), ("1", "always", True), ("", "never", False)],
)
def test_colour_on_a_terminal(program, no_color, choice, is_colored):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    command = [program, "validate", "false", "--color", choice]
    subprocess.run(command, input=b"1", stdout=terminal, env=environment)
    assert (b"\x1b[" in os.read(screen, 4096)) == is_colored
    os.close(screen)
    os.close(terminal)
