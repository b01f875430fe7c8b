"""The small inputs that other validators, canonicalisers and reply parsers get wrong."""

import json


def rows(corpora, kind):
    lines = (corpora / "pitfalls.jsonl").read_text().splitlines()
    found = [row for row in map(json.loads, lines) if row["kind"] == kind]
    assert found
    return found


def test_verdicts(assay, write, corpora):
    for row in rows(corpora, "validate"):
        formats = "assert" if row["expect"]["formats_asserted"] else "off"
        schema = write("schema.json", row["schema_text"])
        run = assay("validate", schema, "--json", "--formats", formats, stdin=row["input_text"])
        assert run.column("valid") == [row["expect"]["valid"]], row["id"]


def test_refused_schemas(assay, write, corpora):
    for row in rows(corpora, "schema_error"):
        run = assay("validate", write("schema.json", row["schema_text"]), stdin=row["input_text"])
        assert run.status == 3, row["id"]


def test_canonical_forms(assay, corpora):
    for row in rows(corpora, "canon"):
        run = assay("canon", stdin=row["input_text"])
        canonical = row["expect"].get("canonical")
        expected = (1, "") if canonical is None else (0, canonical + "\n")
        assert (run.status, run.out) == expected, row["id"]
