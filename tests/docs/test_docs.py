"""The manual's shell sessions print what it says, and its links lead somewhere.

Its Python, JavaScript and CMake examples are run in tests/python and tests/packages.
"""

import json
import os
import re
import shutil
import subprocess

import pytest
from manual import PAGES, ROOT, blocks

# A command goes on after a backslash, and its output runs up to the next prompt.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
# This marks the end of a command's output with its status, and keeps that for an `echo $?`.
END = "\nstatus=$?; printf '\\0%s\\0' $status; (exit $status)\n"


def is_shown_truly(shown, printed):
    """A line that is only an ellipsis stands for any number of lines."""
    parts = re.split(r"^ *…\n", shown, flags=re.MULTILINE)
    return re.fullmatch(r"(?:.*\n)*".join(map(re.escape, parts)), printed)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_the_shell_sessions(program, tmp_path, page):
    """A page's sessions run in one shell. A command whose output is left out must succeed."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    steps = COMMAND.findall("".join(blocks("console", page)))
    script = "".join(command + END for command, _ in steps)
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}"}
    answers = subprocess.run(
        ["bash", "-c", script],
        cwd=tmp_path,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ).stdout.split("\0")
    assert steps
    for (command, shown), printed, status in zip(steps, answers[:-1:2], answers[1::2], strict=True):
        if shown:
            assert is_shown_truly(shown, printed), f"$ {command}\n{printed}"
        assert int(status) <= (3 if shown else 0), f"$ {command}\n{printed}"


def test_the_table_of_statuses(assay):
    text = (ROOT / "docs/guides/concepts.md").read_text()
    [schema] = re.findall(r"under the schema\s`(.*)`", text)
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \| `(.*)` \| `(.*)` \| `(.*)` \|$", text, re.MULTILINE)
    assert rows
    for reply, *statuses in rows:
        run = assay("check", schema, "--json", stdin=reply.replace("\\|", "|"))
        got = [run.column(name)[0] for name in ("reply", "valid", "content", "verdict")]
        assert [json.dumps(status).strip('"') for status in got] == statuses


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_links(assay, page):
    text = page.read_text()
    for command, rest in re.findall(r"^    assay (\w+)([^#\n]*)", text, re.MULTILINE):
        known = assay(command, "--help").out
        assert known
        assert [name for name in re.findall(r"--[\w-]+", rest) if name not in known] == []
    prose = re.sub(r"`[^`\n]*`", "", text)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in titles
            ]


def test_the_example_policy_loads(assay, write):
    policy, rules = blocks("yaml", "docs/reference/policy.md")
    assert rules.strip() == (ROOT / "examples/invoice/policy.yaml").read_text().strip()
    options = ["--policy", write("policy.yaml", policy), "--tool", "refund", "--json"]
    assert assay("check", "true", *options, stdin='{"amount": 500}').column("verdict") == ["review"]
