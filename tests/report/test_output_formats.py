"""Annotations and the specification's output formats."""

import json
from urllib.parse import unquote

import pytest

FORMATS = ["flag", "basic", "detailed", "verbose"]
RELEASES = {4: "draft4", 6: "draft6", 7: "draft7", 2019: "2019-09", 2020: "2020-12"}


@pytest.fixture
def suite(corpora):
    return corpora / "json-schema-test-suite"


@pytest.fixture
def output(assay, write):
    def run(schema, values, form, *options):
        lines = "\n".join(map(json.dumps, values))
        options = ["--input-format=jsonl", "--output-format", form, *options]
        records = assay("validate", write("schema.json", json.dumps(schema)), *options, stdin=lines)
        assert len(records.records) == len(values), records.errors
        return records.records

    return run


def cases(folder):
    return [json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))]


def allows(rule, release):
    if rule.startswith("<="):
        return release <= int(rule[2:])
    return release == int(rule[1:]) if rule.startswith("=") else release >= int(rule)


def place_in_document(schema, uri):
    base, pointer = uri.split("#")
    for name, inner in schema.get("$defs", {}).items():
        if base.endswith(f"/{inner.get('$id')}"):
            return f"#/$defs/{name}{unquote(pointer)}"
    return "#" + unquote(pointer)


@pytest.mark.parametrize("release", RELEASES)
def test_annotations_are_those_of_the_suite(output, suite, release):
    found = [case for file in cases(suite / "annotations/tests") for case in file["suite"]]
    assert found
    for case in found:
        if not all(allows(rule, release) for rule in case.get("compatibility", "3").split(",")):
            continue
        schema = case["schema"]
        for test in case["tests"]:
            [root] = output(schema, [test["instance"]], "basic", "--dialect", RELEASES[release])
            for claim in test["assertions"]:
                step = "/" + claim["keyword"]
                got = {
                    place_in_document(schema, unit["absoluteKeywordLocation"]): unit["annotation"]
                    for unit in root.get("annotations", [])
                    if unit["instanceLocation"] == claim["location"]
                    and unit["keywordLocation"].endswith(step)
                }
                expected = {unquote(at) + step: said for at, said in claim["expected"].items()}
                assert got == expected, case["description"]


@pytest.mark.parametrize("draft", ["2019-09", "2020-12"])
def test_output_is_that_of_the_suite(output, suite, draft):
    folder = suite / f"output-tests/draft{draft}"
    known = f"https://json-schema.org/draft/{draft}/output/schema={folder}/output-schema.json"
    found = [case for file in cases(folder / "content") for case in file]
    assert found
    for case in found:
        for test in case["tests"]:
            got = output(case["schema"], [test["data"]], "basic")
            assert output(test["output"]["basic"], got, "flag", "--resolve", known)[0]["valid"]


@pytest.mark.parametrize("form", FORMATS)
def test_every_output_fits_the_output_schema(output, suite, form):
    remotes = f"http://localhost:1234/={suite}/remotes"
    outputs = []
    for group in (group for file in cases(suite / "tests/draft2020-12") for group in file):
        values = [test["data"] for test in group["tests"]]
        got = output(group["schema"], values, form, "--resolve", remotes)
        assert [root["valid"] for root in got] == [test["valid"] for test in group["tests"]]
        outputs += got
    schema = json.loads((suite / "output-tests/draft2020-12/output-schema.json").read_bytes())
    schema["anyOf"] = [{"$ref": f"#/$defs/{form}"}]  # Otherwise anything passes as a flag.
    assert all(root["valid"] for root in output(schema, outputs, "flag", "--formats=assert"))


def test_errors_beyond_the_limit_are_counted(output):
    [root] = output({"items": {"type": "string"}}, [[1, 2, 3]], "basic", "--max-findings=2")
    assert [unit["instanceLocation"] for unit in root["errors"]] == ["/0", "/1"]
    assert root["errorsOmitted"] == 1


@pytest.mark.parametrize("form", ["detailed", "verbose"])
def test_a_failed_union_holds_each_branch_once(output, form):
    [root] = output({"anyOf": [{"type": "string"}, False]}, [1], form)
    assert len(root["errors"][0]["errors"]) == 2


def test_applicators_tell_what_they_took(output):
    schema = {"prefixItems": [True], "items": True, "contains": {"type": "string"}}
    [root] = output(schema, [[1, "a"]], "basic")
    assert json.dumps([unit["annotation"] for unit in root["annotations"]]) == "[0, true, [1]]"


def test_text_that_is_not_json_is_an_error(assay, write):
    run = assay("validate", write("schema.json", {}), "--output-format=basic", stdin="{]")
    assert (run.status, run.column("valid")) == (1, [False])
    assert run.records[0]["error"]
