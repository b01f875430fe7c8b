"""Requests as SCHEMA: every schema in one is used, or the request is refused."""

import json

import pytest

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
TOOL = {"type": "function", "name": "count", "parameters": COUNT}
CHAT = {"model": "m", "messages": [{"role": "user", "content": "Count."}]}
ANY_JSON = {**CHAT, "response_format": {"type": "json_object"}}
TEXT_FORMAT = {"type": "text", "mime_type": "application/json", "schema": COUNT}
COHERE_TOOL = {"name": "count", "parameter_definitions": {"n": {"type": "int", "required": True}}}


def status(assay, request: object, value: object) -> int:
    return assay("check", json.dumps(request), stdin=json.dumps(value)).status


@pytest.mark.parametrize(
    "given",
    [
        {**ANY_JSON, "json_schema": COUNT},
        {**ANY_JSON, "guided_json": json.dumps(COUNT)},
        {**ANY_JSON, "structured_outputs": {"json": COUNT}},
        {**CHAT, "extra_body": {"guided_json": COUNT}, "audio": {"format": "wav"}},
        {"prompt": "Count.", "json_schema": COUNT},
        {**CHAT, "response_format": {"type": "json_object", "json_schema": COUNT}},
        {"model": "m", "input": "Count.", "response_format": TEXT_FORMAT},
        {"model": "m", "input": "Count.", "response_format": [{"type": "image"}, TEXT_FORMAT]},
        {"message": "Count.", "tools": [COHERE_TOOL]},
        {"tools": [{"type": "tool_search", "parameters": {}}, {"newSearch": {"key": "k"}}, TOOL]},
        {"tools": {"function_declarations": [{"name": "count", "parameters": COUNT}]}},
        {"model": "m", "input": [{"type": "additional_tools", "tools": [TOOL]}]},
        {"input": [{"type": "tool_search_output", "tools": [TOOL]}], "tools": [TOOL]},
    ],
)
def test_the_schema_of_a_request_is_used(assay, given: object) -> None:
    assert status(assay, given, {"n": 3}) == 0
    assert status(assay, given, {"n": "three"}) == 1


@pytest.mark.parametrize(
    "given",
    [
        {**ANY_JSON, "sampling": {"shape": COUNT}},
        {**CHAT, "response_format": {"type": "json_object", "shema": COUNT}},
        {**CHAT, "json_schema": COUNT, "guided_json": {"type": "array"}},
        {"tools": [TOOL, {"fuction": {"name": "other", "parameters": COUNT}}]},
        {"tools": [{"name": "count", "parameter_definitions": {"n": {"type": "Decimal"}}}]},
        {"tools": [TOOL], "input": [{"tools": [{**TOOL, "parameters": {"type": "object"}}]}]},
    ],
)
def test_no_schema_is_dropped(assay, given: object) -> None:
    assert status(assay, given, {"n": 3}) == 3


def test_a_namespace_is_part_of_a_name(assay) -> None:
    request = {"tools": [{"type": "namespace", "name": name, "tools": [TOOL]} for name in "ab"]}
    for name, expected in [("a.count", 0), ("b.count", 0), ("c.count", 1), ("count", 1)]:
        assert status(assay, request, {"name": name, "arguments": {"n": 3}}) == expected
