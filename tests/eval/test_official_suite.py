"""The official JSON Schema test suite gives the right answers through the command line."""

import json
from dataclasses import dataclass

import pytest

DIALECTS = {
    "draft4": "draft4",
    "draft6": "draft6",
    "draft7": "draft7",
    "draft2019-09": "2019-09",
    "draft2020-12": "2020-12",
}
# A pattern within each draft's folder, and the options that its tests need.
PARTS = {
    "required": ("*.json", []),
    "optional": ("optional/*.json", []),
    "formats": ("optional/format/*.json", ["--formats=assert"]),
}
REQUIRED_TESTS = 4942


@dataclass
class Number:
    """A number as it was written."""

    text: str


def dump(value):
    if isinstance(value, Number):
        return value.text
    if isinstance(value, list):
        return "[" + ",".join(map(dump, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(name)}:{dump(value[name])}" for name in value) + "}"
    return json.dumps(value)


def groups(corpora, draft, pattern):
    for path in sorted((corpora / "json-schema-test-suite/tests" / draft).glob(pattern)):
        if path.parts[-2:] == ("optional", "content.json"):
            continue  # Draft 7 let contentMediaType assert, which later drafts forbid.
        for group in json.loads(path.read_bytes(), parse_int=Number, parse_float=Number):
            yield f"{path.name}: {group['description']}", group


def test_no_required_test_is_missed(corpora):
    found = [group for draft in DIALECTS for _, group in groups(corpora, draft, "*.json")]
    assert sum(len(group["tests"]) for group in found) == REQUIRED_TESTS


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("draft", DIALECTS)
def test_every_answer_is_right(assay, write, corpora, draft, part):
    pattern, extra_options = PARTS[part]
    remotes = f"http://localhost:1234/={corpora}/json-schema-test-suite/remotes"
    options = ["--json", "--input-format=jsonl", "--dialect", DIALECTS[draft], *extra_options]
    found = list(groups(corpora, draft, pattern))
    assert found
    wrong = []
    for name, group in found:
        schema = write("schema.json", dump(group["schema"]))
        lines = "\n".join(dump(test["data"]) for test in group["tests"])
        run = assay("validate", schema, "--resolve", remotes, *options, stdin=lines)
        expected = [test["valid"] for test in group["tests"]]
        if run.column("valid") != expected or run.status != (0 if all(expected) else 1):
            wrong.append(f"{name}: {run.column('valid')} for {expected} {run.errors}")
    assert not wrong, "\n".join(wrong)
