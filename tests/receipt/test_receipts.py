"""keygen, check --sign and verify, against OpenSSL too."""

import base64
import json
import subprocess

import pytest

SCHEMA = {"properties": {"total": {"$ref": "part.json"}, "note": {}}}
REPLY = '{"total": 9007199254740993, "payee": "Acme"}'


@pytest.fixture(autouse=True)
def files(assay, write):
    assert assay("keygen", "gate").status == 0
    write("schema.json", SCHEMA)
    write("part.json", {"type": "integer"})


@pytest.fixture
def sign(assay, write):
    def run(reply=REPLY, *options, key="gate.key"):
        done = assay("check", "schema.json", write("signed.txt", reply), "--sign", key, *options)
        write("result.json", done.out)
        return done.records[0]

    return run


@pytest.fixture
def verify(assay):
    def run(reply=REPLY, *options, key="gate.pub"):
        done = assay("verify", "--key", key, "result.json", "--json", *options, stdin=reply)
        reason = done.records[0]["reason"]
        assert done.status == (1 if reason else 0)
        return reason or "verified"

    return run


def openssl(folder, arguments):
    return subprocess.run(
        ["openssl", *arguments.split()], cwd=folder, capture_output=True
    ).returncode


def test_keygen_keeps_the_key_private_and_overwrites_nothing(assay, write, tmp_path):
    before = (tmp_path / "gate.key").read_text()
    assert (tmp_path / "gate.key").stat().st_mode & 0o777 == 0o600
    assert assay("keygen", "gate").status == 2
    assert (tmp_path / "gate.key").read_text() == before
    write("other.pub", "kept")
    assert assay("keygen", "other").status == 2
    assert not (tmp_path / "other.key").exists()


def test_openssl_verifies_a_receipt(sign, write, tmp_path):
    record = sign()
    receipt = record["receipt"]
    payload = base64.b64decode(receipt["payload"])
    kind = receipt["payloadType"].encode()
    write("message", b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(payload), payload))
    write("signature", base64.b64decode(receipt["signatures"][0]["sig"]))
    command = "pkeyutl -verify -pubin -inkey gate.pub -rawin -in message -sigfile signature"
    assert openssl(tmp_path, command) == 0
    assert json.loads(payload)["subject"][0]["digest"]["sha256"] == record["sha256"]
    assert openssl(tmp_path, "pkey -in gate.key -pubout -out derived.pub") == 0
    assert (tmp_path / "derived.pub").read_text() == (tmp_path / "gate.pub").read_text()


def test_a_key_from_openssl_signs(sign, verify, tmp_path):
    assert openssl(tmp_path, "genpkey -algorithm ed25519 -out theirs.key") == 0
    assert openssl(tmp_path, "pkey -in theirs.key -pubout -out theirs.pub") == 0
    sign(key="theirs.key")
    assert verify(key="theirs.pub") == "verified"
    assert "signature" in verify()
    assert verify(REPLY, "--key", "theirs.pub") == "verified"


def test_a_long_key_of_another_kind_is_refused(assay, tmp_path):
    assert openssl(tmp_path, "genpkey -algorithm rsa -out rsa.key") == 0
    assert openssl(tmp_path, "pkey -in rsa.key -pubout -out rsa.pub") == 0
    for arguments in ["check true --sign rsa.key", "verify --key rsa.pub schema.json"]:
        done = assay(*arguments.split(), stdin="1")
        assert done.status == 2
        assert "not an Ed25519 key" in done.errors


def test_only_the_same_value_verifies(sign, verify):
    sign()
    assert (
        verify('Here:\n```json\n{"payee":"\\u0041cme",\n"total":9007199254740993.0}\n```')
        == "verified"
    )
    assert "value is not" in verify(REPLY.replace("Acme", "Acne"))
    assert "round to one double" in verify(REPLY.replace("993", "992"))
    assert "one whole value" in verify('{"payee": "Eve", ' + REPLY[1:])


def test_the_tool_is_bound(sign, verify):
    sign(REPLY, "--tool", "pay")
    assert verify(REPLY, "--tool", "pay") == "verified"
    assert verify(f'{{"name": "pay", "arguments": {REPLY}}}') == "verified"
    assert "tool is not" in verify(f'{{"name": "refund", "arguments": {REPLY}}}')
    assert "names no tool" in verify()


def test_the_expected_tool_is_bound_where_the_input_names_its_own(assay, sign, verify):
    sign(REPLY, "--tool", "pay", "--passed", "passed.jsonl", "--json")
    assert "tool is not" in verify(f'{{"name": "pay", "arguments": {REPLY}}}', "--tool", "refund")
    for tool, status in [("pay", 0), ("refund", 1)]:
        assert assay("verify", "--key", "gate.pub", "passed.jsonl", "--tool", tool).status == status


def test_the_schema_with_its_references_and_the_policy_are_bound(sign, verify, write):
    sign(REPLY, "--policy", write("policy.yaml", "strict: false"))
    write("moved/schema.json", json.dumps(SCHEMA, indent=2))
    write("moved/part.json", {"type": "integer"})
    assert (
        verify(
            REPLY, "--schema", "moved/schema.json", "--policy", write("p.json", {"strict": False})
        )
        == "verified"
    )
    write("moved/part.json", {"type": "number"})
    assert "another schema" in verify(REPLY, "--schema", "moved/schema.json")
    assert "another policy" in verify(REPLY, "--policy", write("p.json", {}))


def test_the_verdict_is_bound(sign, verify, write):
    thin = '{"note": "n/a", "a": "Oslo", "b": "Lima"}'
    sign(thin)
    assert "is review" in verify(thin)
    assert verify(thin, "--accept", "review") == "verified"
    record = sign('{"total": "9"}')
    assert "is fail" in verify('{"total": "9"}', "--accept", "review")
    write("result.json", {**record, "verdict": "pass"})
    assert "differs" in verify('{"total": "9"}')
    forged = base64.b64decode(record["receipt"]["payload"]).replace(b"fail", b"pass")
    write("result.json", {**record["receipt"], "payload": base64.b64encode(forged).decode()})
    assert "signature" in verify('{"total": "9"}')


def test_a_call_that_needs_approval_never_verifies(sign, verify, write):
    sign(
        REPLY,
        "--tool",
        "pay",
        "--policy",
        write("p.json", {"permissions": {"ask": [{"tool": "*"}]}}),
    )
    assert "approval" in verify(REPLY, "--tool", "pay", "--accept", "review")


def test_batches_are_paired_in_order(assay, write, tmp_path):
    lines = [json.dumps({"total": number}) for number in range(3)]
    arguments = ("--sign", "gate.key", "--json", "--passed", "passed.jsonl")
    write(
        "results.jsonl",
        assay("check", "schema.json", write("runs.jsonl", "\n".join(lines)), *arguments).out,
    )

    def status(*files):
        return assay("verify", "--key", "gate.pub", *files).status

    assert status("results.jsonl", "runs.jsonl") == status("passed.jsonl") == 0
    for changed in (lines[:2], [*lines, lines[0]], lines[::-1]):
        assert status("results.jsonl", write("runs.jsonl", "\n".join(changed))) == 1
    passed = (tmp_path / "passed.jsonl").read_text()
    assert status(write("passed.jsonl", passed.replace('"total":2', '"total":7'))) == 1


@pytest.mark.parametrize("receipt", ["{}", "[1]", "text", '{"receipt": null}'])
def test_what_is_no_receipt_does_not_verify(verify, write, receipt):
    write("result.json", receipt)
    assert "receipt" in verify(REPLY, "-")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "true", "--sign", "gate.pub"], "needs the private one"),
        (["check", "true", "--sign", "schema.json"], "no PKCS#8"),
        (["check", "true", "--sign", "gate.key", "--passed", "gate.key"], "the key"),
        (["verify", "--key", "gate.key", "schema.json"], "needs the public one"),
        (["verify", "schema.json"], "needs --key"),
    ],
)
def test_trouble_with_keys_is_explained(assay, arguments, message):
    done = assay(*arguments, stdin="1")
    assert (done.status, done.out) == (2, "")
    assert message in done.errors


@pytest.mark.parametrize(
    ("options", "words"),
    [("ed25519 -aes128 -pass pass:abcd", "is encrypted"), ("x25519", "not an Ed25519 key")],
)
def test_keys_that_cannot_sign(assay, tmp_path, options, words):
    command = ["openssl", "genpkey", "-algorithm", *options.split(), "-out", tmp_path / "key"]
    subprocess.run(command, check=True)
    run = assay("check", "true", "--sign=key", stdin="1")
    assert run.status == 2
    assert words in run.errors


@pytest.mark.parametrize("member", ["id", "tool"])
def test_a_passed_line_must_keep_its_signed_labels(assay, write, tmp_path, member):
    options = ["--id", "/payee", "--tool", "pay", "--sign", "gate.key", "--passed", "good.jsonl"]
    assert (
        assay("check", "schema.json", *options, stdin='{"total": 1, "payee": "Acme"}').status == 0
    )
    assert assay("verify", "--key", "gate.pub", "good.jsonl").status == 0
    line = json.loads((tmp_path / "good.jsonl").read_text())
    del line[member]
    run = assay("verify", "--key", "gate.pub", write("cut.jsonl", line))
    assert run.status == 1
    assert "lacks the id or the tool" in run.out
