"""The binding on the corpora: the official suite, and the command's very records."""

import json
from decimal import Decimal

import pytest

import assay

pytestmark = pytest.mark.filterwarnings("ignore::assay.SchemaWarning")


@pytest.mark.parametrize("draft", ["draft4", "draft6", "draft7", "draft2019-09", "draft2020-12"])
def test_the_official_suite(corpora, draft):
    suite = corpora / "json-schema-test-suite"
    resources = {
        f"http://localhost:1234/{path.relative_to(suite / 'remotes')}": path
        for path in (suite / "remotes").rglob("*.json")
    }
    dialect = draft.replace("draft20", "20")
    files = sorted((suite / "tests" / draft).glob("*.json"))
    assert files
    for file in files:
        for group in json.loads(file.read_bytes(), parse_float=Decimal):
            contract = assay.Contract(group["schema"], dialect=dialect, resources=resources)
            for test in group["tests"]:
                data = json.dumps(test["data"]) if isinstance(test["data"], str) else test["data"]
                found = (contract.is_valid(data), contract.validate(data).valid)
                assert found == (test["valid"],) * 2, (file.name, test["description"])


def batches(corpora):
    for schema in corpora.glob("speed/*/schema.json"):
        yield schema.read_bytes(), (schema.parent / "instances.jsonl").read_bytes().splitlines()
    for file in corpora.glob("real-schemas/*.jsonl"):
        for row in map(json.loads, file.read_bytes().splitlines()):
            yield (
                json.dumps(row["schema"]),
                [json.dumps(test["data"]).encode() for test in row["tests"]],
            )
    for file in corpora.glob("content/*.jsonl"):
        rows = map(json.loads, file.read_bytes().splitlines())
        yield "true", [json.dumps(row["instance"]).encode() for row in rows]


def without_places(record):
    findings = [{**finding, "line": None} for finding in record["findings"]]
    return {**record, "source": None, "line": None, "findings": findings}


def test_results_equal_the_commands(corpora, run_command, write):
    for schema, lines in batches(corpora):
        options = ("--json", "--envelope=none", "--input-format=jsonl")
        native = run_command("check", write("s.json", schema), *options, stdin=b"\n".join(lines))
        if "probably not a schema" in native.errors:
            continue  # Only the command guards against a mixed-up argument.
        ours = [result.to_dict() for result in assay.Contract(schema).check_many(lines)]
        assert list(map(without_places, ours)) == list(map(without_places, native.records))
