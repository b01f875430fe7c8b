"""Each folder here was written by a release, and is never changed. Today's build must accept it.

The private key in it is for these tests alone.
"""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.*.*/")), ids=lambda path: path.name)
def release(request):
    return request.param


def stored_names(release, kind):
    return set(json.loads((release / "names.json").read_text())[kind])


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


def test_commands_keep_their_options(assay, release):
    for command, names in json.loads((release / "names.json").read_text())["options"].items():
        assert set(names) <= set(re.findall(r"--[\w-]+", assay(command, "--help").out)), command


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("c", "include/assay.h"),
        ("routes", "apps/server/openapi.json"),
        ("mcp", "apps/mcp/mcp_tools.json"),
        ("python", "bindings/python/assay/*.py"),
        ("javascript", "bindings/js/src/*.ts"),
    ],
)
def test_public_names_are_still_there(release, kind, files):
    text = "".join(path.read_text() for path in ROOT.glob(files))
    gone = {name for name in stored_names(release, kind) if not re.search(rf"\W{name}\W", text)}
    assert gone == set()
