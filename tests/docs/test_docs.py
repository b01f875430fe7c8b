"""The manual's shell sessions print what it says, and its links lead somewhere.

Its Python, JavaScript and CMake examples are run in tests/python and tests/packages.
"""

import os
import re
import subprocess

import pytest
from manual import PAGES, ROOT, blocks


@pytest.mark.parametrize("session", blocks("console"), ids=lambda text: text[2:30])
def test_a_shell_session(program, tmp_path, session):
    lines = session.splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}"}
    printed = subprocess.check_output(
        ["bash", "-ec", script], cwd=tmp_path, env=environment, stderr=subprocess.STDOUT, text=True
    )
    shown = [line for line in lines if not line.startswith("$ ")]
    assert [line for line in printed.splitlines() if line in shown] == shown


def test_the_readme_shows_the_demos_output(assay):
    demo = ROOT / "examples/contract-review"
    run = assay("check", demo / "schema.json", demo / "reviews.jsonl")
    shown = re.findall(
        r"^    (reviews\.jsonl:.*|\d+ checked.*)", PAGES[0].read_text(), re.MULTILINE
    )
    assert shown
    assert [line for line in shown if line not in run.out + run.errors] == []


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
