"""Negative indexes in `at` and `id`, and leaving out what lacks the path."""

import json

import pytest

SCHEMA = '{"required":["n"]}'
SKIPPING = ["--at", "/turns/*/calls/*", "--skip-missing", "--json"]
WITH_CALL = '{"turns":[{"text":"hi"},{"calls":null},{"calls":[]},{"calls":[{"n":1}]}]}\n'
WITHOUT = '{"turns":[{"text":"hi"}]}\n'


@pytest.mark.parametrize(
    ("index", "found"),
    [("-1", 3), ("-3", 1), ("-4", None), ("-0", None), ("-01", None), ("-", None)],
)
def test_a_negative_index_counts_from_the_end(assay, index, found):
    log = json.dumps({"a": [{"n": 1}, {"n": 2}, {"n": 3}]})
    run = assay("check", SCHEMA, f"--at=/a/{index}", f"--id=/a/{index}/n", "--json", stdin=log)
    assert (run.status, run.column("id")) == (0 if found else 1, [found])


def test_in_an_object_it_is_a_name(assay):
    assert assay("check", SCHEMA, "--at=/-1", stdin='{"-1":{"n":1},"z":{}}').status == 0


def test_what_lacks_the_path_is_left_out(assay, write):
    log = write("log.jsonl", WITHOUT * 9000 + WITH_CALL + WITHOUT * 9000)
    run = assay("check", SCHEMA, log, *SKIPPING)
    assert (run.status, run.column("verdict")) == (0, ["pass"])
    assert assay("compare", SCHEMA, log, log, *SKIPPING).status == 0


@pytest.mark.parametrize("command", ["check", "validate", "compare"])
@pytest.mark.parametrize("names", ["bb", "ab", "ba", "aba"])
def test_an_input_that_gives_nothing_is_an_error(assay, write, command, names):
    write("a.jsonl", WITH_CALL)
    write("b.jsonl", WITHOUT * 5000)
    run = assay(command, SCHEMA, *(f"{name}.jsonl" for name in names), *SKIPPING)
    assert run.status == 2
    assert "b.jsonl: no record has anything" in run.errors


@pytest.mark.parametrize("line", ['{"turns":[{"calls":[{}],"calls":[]}]}', '{"turns":[{"cal'])
def test_what_may_hide_an_output_is_not_left_out(assay, write, line):
    run = assay("check", SCHEMA, write("log.jsonl", WITH_CALL + line), *SKIPPING)
    assert run.column("verdict") == ["pass", "fail"]


def test_a_single_check_that_gives_nothing_fails(serve):
    server = serve()
    request = {"schema": json.loads(SCHEMA), "at": "/turns/*/calls/-1", "skip_missing": True}
    assert server.ask("/v1/check", {**request, "text": WITH_CALL}).json["verdict"] == "pass"
    assert server.ask("/v1/check", {**request, "text": WITHOUT}).json["reply"] == "no_json"
