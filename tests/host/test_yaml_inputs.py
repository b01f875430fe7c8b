"""YAML as input: a record for each document, with places in the YAML itself."""

import gzip

import pytest


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a: 1", [{"a": 1}]),
        ("# note\n---\na: 1\n---\n# nothing\n---\n- no\n---\n", [{"a": 1}, ["no"]]),
        ("%YAML 1.2\n--- 1\n...\n%YAML 1.2\n--- 2\n...\n3\n", [1, 2, 3]),
        ("a: |+\n  x\n\n---\na: |\n  ---\n", [{"a": "x\n\n"}, {"a": "---\n"}]),
        ("---a: 1\n--- null\n", [{"---a": 1}, None]),
        ("# note\ra: 1\r", [{"a": 1}]),
    ],
)
def test_each_document_is_a_record_however_it_is_saved(assay, write, text, values):
    windows = text.replace("\n", "\r\n").encode("utf-16")
    for run in [
        assay("canon", write("a.yaml", text)),
        assay("canon", write("a.YML", windows)),
        assay("canon", write("a.yaml.gz", gzip.compress(text.encode()))),
        assay("canon", "--input-format", "yaml", stdin=text),
    ]:
        assert (run.status, run.records) == (0, values)


@pytest.mark.parametrize(
    "bad",
    ['a: "open', "a: [1", "a: *gone", "a: 1\na: 2", "a: .nan", "[1]\n[2]", "... 1", "% x"],
)
def test_a_bad_document_fails_alone(assay, write, bad):
    run = assay("canon", write("a.yaml", f"1\n---\n{bad}\n---\n2\n"))
    assert (run.status, run.records) == (1, [1, 2])
    assert run.errors.count("error") == 1


def test_a_document_over_the_limit_fails_alone(assay):
    text = "1\n---\na: " + "x" * 500_000 + "\nb: 1\n---\n2\n---\n*gone"
    run = assay("canon", "--input-format", "yaml", "--max-record-bytes", "1K", stdin=text)
    assert (run.status, run.records) == (1, [1, 2])
    assert ":2:1: error: limit_exceeded" in run.errors
    assert ":8:1: error: syntax" in run.errors


def test_places_are_those_of_the_yaml_file(assay, write):
    name = write("a.yaml", "a: 1\n---\n# note\na:\n  - 1e999\n---\na: 1\nb: c: d\n")
    errors = assay("hash", name).errors
    assert "a.yaml:5:5: error: /a/0" in errors
    assert "a.yaml:8:5: error: syntax: invalid YAML" in errors


def test_a_stream_with_no_document_is_no_records(assay, write):
    run = assay("check", "true", write("a.yaml", "# nothing\n---\n"))
    assert run.status == 2
    assert "no records" in run.errors


def test_many_documents_keep_their_order_on_any_threads(assay, write):
    name = write("a.yaml", "".join(f"---\nn: {n}\ntext: {'x' * 50}\n" for n in range(9000)))
    assert assay("canon", name, "-j", "4").column("n") == list(range(9000))


@pytest.mark.parametrize("command", ["check", "validate"])
def test_findings_and_faults_are_placed_in_the_yaml_file(assay, write, command):
    name = write("a.yaml", "n: 2\n---\n# note\ntext: é\nn:   3\n---\nn: 2\nb: c: d\n")
    run = assay(command, '{"properties":{"n":{"multipleOf":2}}}', name)
    assert run.status == 1
    assert "a.yaml:5:6:" in run.out
    assert "a.yaml:8:5:" in run.out
