"""Each folder here was written by a release, and is never changed. Today's build must accept it.

The private key in it is for these tests alone.
"""

import json
import re
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.*.*/")), ids=lambda path: path.name)
def release(request):
    return request.param


def test_a_receipt_verifies_under_its_schema_and_policy(assay, release):
    options = ["--key", release / "gate.pub", "--schema", release / "schema.json"]
    options += ["--policy", release / "policy.json", "--tool", "refund"]
    assert assay("verify", *options, release / "result.json", release / "reply.txt").status == 0
    assert assay("verify", *options, release / "result.json", stdin='{"amount": 1}').status == 1


def test_the_key_and_the_policy_give_the_same_record(assay, write, release):
    options = [
        "--sign",
        release / "gate.key",
        "--policy",
        release / "policy.json",
        "--tool",
        "refund",
    ]
    reply = (release / "reply.txt").read_bytes()
    [record] = assay("check", release / "schema.json", *options, stdin=reply).records
    stored = json.loads((release / "result.json").read_text())
    del stored["receipt"]
    assert stored.items() <= record.items()
    signed = write("result.json", record)
    run = assay("verify", "--key", release / "gate.pub", "--tool", "refund", signed, stdin=reply)
    assert run.status == 0


@pytest.mark.parametrize(
    "stored",
    sorted(Path(__file__).parent.glob("*/summary.json")),
    ids=lambda path: path.parent.name,
)
def test_a_summary_keeps_its_members(assay, tmp_path, stored):
    release = stored.parent
    options = ["--policy", release / "policy.json", "--tool", "refund", "--summary", "new.json"]
    assay("check", release / "schema.json", *options, stdin=(release / "reply.txt").read_bytes())
    summary = json.loads((tmp_path / "new.json").read_text())
    assert json.loads(stored.read_text()).items() <= summary.items()


def test_commands_keep_their_options(assay, release):
    for command, names in json.loads((release / "names.json").read_text())["options"].items():
        assert set(names) <= set(re.findall(r"--[\w-]+", assay(command, "--help").out)), command


def test_the_library_exports_the_functions(program, release):
    header = (release.parent / "headers" / release.name / "assay.h").read_text()
    functions = re.findall(r"^ASSAY_API [^(]*?(assay_\w+)\(", header, re.MULTILINE)
    listing = subprocess.check_output(
        ["nm", "-D", "--defined-only", program.parent / "libassay.so"]
    )
    assert len(functions) > 40
    assert set(functions) <= set(re.findall(r" T (\w+)", listing.decode()))


def test_the_header_declares_the_names_with_their_numbers(release, tmp_path):
    header = (release.parent / "headers" / release.name / "assay.h").read_text()
    numbers = dict(re.findall(r"^ +(ASSAY_\w+) = (\d+),", header, re.MULTILINE))
    macros = re.findall(r"^#define (\w+)", header, re.MULTILINE)
    lines = ["#include <assay.h>"]
    for name in json.loads((release / "names.json").read_text())["c"]:
        if name in numbers:
            lines.append(f'_Static_assert({name} == {numbers[name]}, "{name}");')
        elif name in macros:
            lines += [f"#ifndef {name}", f"#error {name}", "#endif"]
        else:
            lines.append(f"__typeof__({name}) *use_{name};")
    (tmp_path / "names.c").write_text("\n".join(lines) + "\n")
    include = Path(__file__).parents[2] / "include"
    subprocess.run(["cc", "-fsyntax-only", "-I", include, tmp_path / "names.c"], check=True)


def test_the_mcp_tools_answer(assay, release):
    names = json.loads((release / "names.json").read_text())["mcp"]
    calls = [
        {"id": name, "method": "tools/call", "params": {"name": name, "arguments": {}}}
        for name in names
    ]
    answers = assay("mcp", stdin="\n".join(map(json.dumps, calls))).records
    assert [answer["id"] for answer in answers if "result" in answer] == names
