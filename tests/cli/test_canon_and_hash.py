"""`canon` and `hash`."""

import hashlib

import pytest


def test_the_files_of_rfc_8785_match(assay, corpora):
    inputs = sorted((corpora / "rfc8785/input").glob("*.json"))
    assert inputs
    for path in inputs:
        expected = (corpora / "rfc8785/output" / path.name).read_bytes()
        assert assay("canon", path).out == expected.decode() + "\n"
        assert assay("hash", path).out == f"{hashlib.sha256(expected).hexdigest()}  {path}\n"


def test_hash_names_the_line_within_a_series_and_escapes_as_sha256sum_does(assay, write):
    digest = hashlib.sha256(b'{"a":1,"b":2}').hexdigest()
    text = '{"b":2.0, "a":1}\n'
    run = assay("hash", "-", write("a.jsonl", "\n" + text), write("b\n\\", text), stdin=text)
    assert run.out == f"{digest}  -\n{digest}  a.jsonl:2\n\\{digest}  b\\n\\\\\n"


@pytest.mark.parametrize("command", ["canon", "hash"])
@pytest.mark.parametrize(
    ("line", "start"),
    [
        ('{"a":1,"a":2}', "-:2:8: error: duplicate_key: "),
        ('["\\ud800"]', "-:2:2: error: /0: no_canonical_form: "),
        ('{"é":1e400}', "-:2:6: error: /é: no_canonical_form: 1e400 overflows"),
        ("[1,]", "-:2:3: error: syntax: a trailing comma"),
    ],
)
def test_a_refusal_gives_place_and_cause_and_the_rest_go_on(assay, command, line, start):
    run = assay(command, stdin=f"1\n{line}\n2\n")
    assert (run.status, run.out.count("\n")) == (1, 2)
    assert run.errors.startswith(start)


def test_precision_loss_is_a_warning(assay):
    run = assay("canon", stdin="[9007199254740993]")
    assert (run.status, run.out) == (0, "[9007199254740992]\n")
    assert run.errors.startswith("-:1:2: warning: /0: precision_loss: ")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('{"a":["\\ud800"]}', "no_canonical_form"),
        ('{"\\udc00":1}', "no_canonical_form"),
        ('{"a":1e400}', "no_canonical_form"),
        ('{"a":9007199254740993}', "precision_loss"),
    ],
)
def test_check_tells_of_the_canonical_form_where_it_shows_no_hash(assay, line, code):
    assert code in assay("check", "true", "--verbose", stdin=line).out
