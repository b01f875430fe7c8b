"""The ARM64 build, with its NEON code, writes the records that the native one does."""

import json
import random
import subprocess

from manual import ROOT

PIECES = [*(text.encode() for text in ("a", "word ", "é", "€", "😀", "\\n", "\\u00e9", '\\"'))] * 30
PIECES += [
    b'"',
    b"\\",
    b"\x01",
    b"\x80",
    b"\xc0\xaf",
    b"\xe2\x82",
    b"\xed\xa0\x80",
    b"\xf4\x90\x80\x80",
]


def assert_same(program, schema, lines):
    arguments = ["check", schema, "--json", "--value", "--input-format=jsonl"]
    ours, native = (
        subprocess.run([one, *arguments], input=lines, capture_output=True).stdout
        for one in (program, ROOT / "build/assay")
    )
    assert ours.splitlines() == native.splitlines() != []


def test_strings_with_faults_at_every_offset(program):
    chance = random.Random(1)
    strings = (b"".join(chance.choices(PIECES, k=chance.randrange(60))) for _ in range(20_000))
    assert_same(program, "true", b"\n".join(b'["%s"]' % string for string in strings))


def test_the_corpora(program, corpora):
    for schema in corpora.glob("speed/*/schema.json"):
        assert_same(program, schema, schema.with_name("instances.jsonl").read_bytes())
    for file in corpora.glob("content/*.jsonl"):
        values = (json.loads(row)["instance"] for row in file.read_bytes().splitlines())
        assert_same(program, "true", "\n".join(map(json.dumps, values)).encode())
