"""Replies as they really come: within text, within envelopes, as tool calls and inside logs."""

import json

import pytest

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
GOOGLE_COUNT = {"type": "OBJECT", "properties": {"n": {"type": "INTEGER"}}, "required": ["n"]}
FUNCTION = {"name": "count", "parameters": COUNT}
TOOLS = [FUNCTION, {"name": "ping"}]
FORMAT = {"type": "json_schema", "json_schema": {"name": "count", "schema": COUNT}}
WRAPPERS = [
    FUNCTION,
    {"type": "function", "function": FUNCTION},
    {"type": "function", **FUNCTION},
    [{"type": "function", "function": FUNCTION}],
    {"name": "count", "input_schema": COUNT},
    {"name": "count", "inputSchema": COUNT},
    {"toolSpec": {"name": "count", "inputSchema": {"json": COUNT}}},
    {"functionDeclarations": [{"name": "count", "parameters": GOOGLE_COUNT}]},
    {"jsonrpc": "2.0", "id": 1, "result": {"tools": [{"name": "count", "inputSchema": COUNT}]}},
    FORMAT,
    {"model": "m", "messages": [], "response_format": FORMAT},
    {"model": "m", "format": COUNT},
    {"generationConfig": {"responseSchema": GOOGLE_COUNT}},
    {
        "outputConfig": {
            "textFormat": {
                "type": "json_schema",
                "structure": {"jsonSchema": {"name": "count", "schema": json.dumps(COUNT)}},
            }
        }
    },
    GOOGLE_COUNT,
]


def check(assay, schema, *records, options=()):
    lines = [record if isinstance(record, str) else json.dumps(record) for record in records]
    framing = "--input-format=" + ("jsonl" if len(lines) > 1 else "text")
    arguments = ["check", json.dumps(schema), "--json", "--value", framing, *options]
    return assay(*arguments, stdin="\n".join(lines))


def codes(run):
    return [[finding["code"] for finding in record["findings"]] for record in run.records]


def chat(*calls, content=None):
    tool_calls = [
        {"id": f"t{index}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for index, (name, arguments) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": content, "tool_calls": tool_calls or None}
    return {"object": "chat.completion", "choices": [{"finish_reason": "stop", "message": message}]}


def test_the_pitfalls_of_extraction(assay, corpora):
    rows = map(json.loads, (corpora / "pitfalls.jsonl").read_text().splitlines())
    rows = [row for row in rows if row["kind"] == "extract"]
    assert rows
    for row in rows:
        [record] = assay("check", "true", "--json", "--value", stdin=row["input_text"]).records
        value = json.loads(row["expect"].get("json_text", "null"))
        assert (record["reply"], record["value"]) == (row["expect"].get("refuse", "ok"), value), row


def test_the_corpus_of_envelopes(assay, corpora):
    rows = [json.loads(line) for line in (corpora / "envelopes.jsonl").read_text().splitlines()]
    run = check(assay, {"type": "object"}, *[row["input"] for row in rows])
    assert len(run.records) == len(rows) > 0
    for row, record in zip(rows, run.records, strict=True):
        assert {name: record[name] for name in row["expect"]} == row["expect"], row


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("command", ["check", "validate"])
def test_a_wrapper_stands_for_the_schema_within_it(assay, wrapper, command):
    run = assay(command, json.dumps(wrapper), "--json", stdin='{"junk":1}\n{"n":1}')
    assert run.column("valid") == [False, True]


def test_wrapped_json_is_noted_and_placed_in_the_reply(assay):
    reply = 'Here:\n```json\n{"n": "x"}\n```'
    [record] = check(assay, COUNT, reply).records
    places = [(one["code"], one["line"], one["column"]) for one in record["findings"]]
    assert places == [("wrapped", 3, 1), ("type", 3, 7)]
    assert check(assay, COUNT, 'Here: {"n": 1}').status == 0
    assert check(assay, COUNT, 'Here: {"n": 1}', options=["--bare"]).status == 1


def test_each_call_is_checked_against_its_own_tool(assay):
    calls = [("count", '{"n":1}'), ("ping", "{}"), ("ping", '{"n":1}'), ("cuont", '{"n":1}')]
    run = check(assay, TOOLS, chat(*calls, content="Calling."))
    assert run.column("verdict") == ["pass", "pass", "fail", "fail"]
    assert run.column("index") == [0, 1, 2, 3]
    assert run.column("call_id") == ["t0", "t1", "t2", "t3"]
    assert 'did you mean "count"?' in run.records[3]["findings"][0]["message"]


def test_arguments_are_never_searched_for_json(assay):
    assert check(assay, TOOLS, chat(("count", '```json\n{"n":1}\n```'))).column("reply") == [
        "syntax"
    ]


def test_bare_calls_count_only_where_there_are_tools(assay):
    call = json.dumps({"name": "count", "arguments": {"n": 1}})
    tagged = f"<tool_call>{call}</tool_call>\n<tool_call>{call.replace('1', '2')}</tool_call>"
    assert check(assay, TOOLS, tagged).column("value") == [{"n": 1}, {"n": 2}]
    assert check(assay, TOOLS, f"[{call},{call}]").column("tool") == ["count", "count"]
    assert check(assay, True, call).column("tool") == [None]


def test_a_record_with_no_tool_name_needs_one_among_several(assay):
    assert codes(check(assay, TOOLS, {"n": 1})) == [["unknown_tool"]]
    assert check(assay, TOOLS, {"n": 1}, options=["--tool=count"]).status == 0
    assert check(assay, TOOLS, chat(("ping", "{}")), options=["--tool=count"]).status == 1


def test_an_envelope_is_never_unwrapped_from_the_models_own_text(assay):
    run = check(assay, COUNT, chat(content=json.dumps(chat(content='{"n":1}'))))
    assert run.column("valid") == [False]


def test_a_named_provider_admits_nothing_else(assay):
    run = check(assay, COUNT, chat(content='{"n":1}'), {"n": 1}, options=["--envelope=openai"])
    assert run.column("verdict") == ["pass", "fail"]


def test_an_error_body_is_data_where_the_schema_declares_it(assay):
    schema = {"properties": {"error": {"type": "string"}}}
    assert check(assay, schema, {"error": "The form has no date."}).status == 0
    assert check(assay, True, {"error": "The form has no date."}).status == 1


def test_at_and_id_find_outputs_in_a_log(assay):
    log = [{"key": "a", "out": 'So: {"n":1}'}, {"key": "b", "out": {"n": 2}}, {"key": "c"}]
    for id_pointer in ["/*/key", "/key"]:
        run = check(assay, COUNT, log, options=["--at=/*/out", "--id", id_pointer])
        assert run.column("id") == ["a", "b", "c"]
        assert run.column("reply") == ["ok", "ok", "no_json"]
    assert check(assay, COUNT, [], options=["--at=/*"]).column("reply") == ["no_json"]


def test_a_string_is_the_value_where_the_schema_asks_for_one(assay):
    run = check(assay, {"type": "string"}, {"out": "Paid in full."}, options=["--at=/out"])
    assert run.column("value") == ["Paid in full."]


def test_a_duplicate_name_fails_only_the_outputs_that_it_touches(assay):
    run = check(assay, COUNT, '[{"n":1},{"n":"x","n":1}]', options=["--at=/*"])
    assert codes(run) == [[], ["duplicate_key"]]
    run = check(assay, COUNT, '{"out":"junk","out":"{\\"n\\":1}"}', options=["--at=/out"])
    assert codes(run) == [["duplicate_key"]]


def test_an_array_of_records_gets_a_hint(assay):
    assert "--at '/*'" in assay("check", json.dumps(COUNT), stdin='[{"n":1}]').out


def test_what_is_probably_no_schema_is_refused_by_check(assay):
    assert assay("check", '{"vendor":"Acme"}', stdin="{}").status == 3
    run = assay("validate", '{"vendor":"Acme"}', stdin="{}")
    assert (run.status, "probably not a schema" in run.errors) == (0, True)


CHUNK = {"object": "chat.completion.chunk", "choices": [{"delta": {"content": '{"n":'}}]}
RATE_LIMIT = {"message": "Rate limit reached", "code": 429}


@pytest.mark.parametrize(
    ("record", "reply"),
    [
        (f"data: {json.dumps(CHUNK)}\n\ndata: [DONE]\n", "truncated"),
        ('event: error\ndata: {"type":"error","error":{"type":"overloaded"}}', "provider_error"),
        (f"HTTP/2 429\nserver: x\n\n{json.dumps({'error': RATE_LIMIT})}", "provider_error"),
        (json.dumps(chat(content="{}")).replace("stop", "length") + "\nHTTP 200", "truncated"),
        (json.dumps(chat(content="{}")) + "\nHTTP 200", "provider_error"),
        ({"object": "error", **RATE_LIMIT}, "provider_error"),
        ({"error": RATE_LIMIT, "user_id": "user_2a"}, "provider_error"),
        ([{"error": {**RATE_LIMIT, "status": "RESOURCE_EXHAUSTED"}}], "provider_error"),
        (f"A chunk looks so:\n```json\n{json.dumps(CHUNK)}\n```", "truncated"),
        ({"error": RATE_LIMIT, "step": "upload"}, "ok"),
        ([{"error": RATE_LIMIT}], "ok"),
    ],
)
def test_what_a_provider_sent_is_not_taken_for_the_models_value(assay, record, reply):
    assert check(assay, True, record).column("reply") == [reply]


@pytest.mark.parametrize(
    "reply",
    [
        '<tool_call>{"name": "shell", "arguments": {"line": "ls"}, "thought": "Look"}</tool_call>',
        '<tool_call>{"name": "shell"}</tool_call>',
        '{"name": "shell", "arguments": {"line": "ls"}, "thought": "Look"}',
        '{"tool": "shell", "args": {"line": "ls"}}',
        '[{"name": "search", "arguments": {}}, {"name": "shell", "arguments": {}, "why": "Look"}]',
        '{"from": "assistant", "tool_calls": [{"function": {"name": "shell", "arguments": "{}"}}]}',
        '{"functionCall": {"name": "shell", "args": {"line": "ls"}}}',
    ],
)
def test_a_call_of_unknown_shape_is_not_the_only_tools_arguments(assay, reply):
    tool = {"name": "search", "parameters": {"properties": {"query": {"type": "string"}}}}
    assert check(assay, tool, reply).column("reply") == ["no_json"]
    assert check(assay, True, reply).column("reply") == ["ok"]


def test_a_named_tool_does_not_hide_another_call(assay):
    call = '<tool_call>{"name": "shell", "arguments": {}, "n": 1}</tool_call>'
    run = check(assay, TOOLS, call, '<tool_call>{"n": 1}</tool_call>', options=["--tool=count"])
    assert run.column("reply") == ["no_json", "ok"]


def test_declared_members_may_resemble_a_call(assay):
    declared = {"properties": {"tool": {}, "args": {}}}
    for parameters in (declared, {"type": "object", "anyOf": [COUNT, declared]}):
        tool = {"name": "plan", "parameters": parameters}
        assert check(assay, tool, {"tool": "shell", "args": {"line": "ls"}}).status == 0


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ('Example: {"n":1}\n<answer>I would rather not</answer>', "no_json"),
        ('Example: {"n":1}\n```json\n```', "no_json"),
        ('Example: {"n":1}\nAnswer:\n```\n', "truncated"),
        ('<thought_process>try {"n":1}', "truncated"),
        ('<|channel>thought\ntry {"n":2}<channel|>{"n":1}', "ok"),
        ('<response>Here it is.</response>\n{"n":1}', "ok"),
        ('{"n":1}\n```', "ok"),
        ('```json\n{"n":1}\n```\n```', "ok"),
        ('<json>{"n":1}</json>\n<response>I found one.</response>', "ok"),
        ('Example: {"n":1}\nAnswer:\n```\n```', "no_json"),
    ],
)
def test_an_example_or_a_draft_is_no_answer(assay, text, reply):
    assert check(assay, COUNT, text).column("reply") == [reply]


@pytest.mark.parametrize("opening", ['{\n"items": [', '{"n": 7,\n"items": [', "["])
def test_no_part_of_a_cut_off_document_without_indentation_is_a_record(assay, opening):
    text = f'{{"n":1}}\n{opening}\n{{"n":2}}\n,\n"cut o'
    assert assay("check", "true", "--json", stdin=text).column("reply") == ["ok", "truncated"]
