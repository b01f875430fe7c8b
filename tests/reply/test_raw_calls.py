"""A model's own text: calls in raw markup, refusals, and the causes of broken replies."""

import json

import pytest

COUNT = {"type": "object", "properties": {"n": {"type": "integer"}}}
TOOL = [{"name": "count", "parameters": COUNT}]
BARE = '{"name": "NAME", "arguments": ARGUMENTS}'
SYNTAXES = [
    "[TOOL_CALLS]NAME[ARGS]ARGUMENTS",
    "[TOOL_CALLS]NAME[CALL_ID]a1b2c3d4e[ARGS]ARGUMENTS",
    "[TOOL_CALLS]NAMEARGUMENTS",
    '[TOOL_CALLS] [{"name": "NAME", "arguments": ARGUMENTS, "id": "a1b2c3d4e"}]',
    "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>NAME\n```json\nARGUMENTS\n```"
    "<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
    "<｜tool▁call▁begin｜>NAME<｜tool▁sep｜>ARGUMENTS<｜tool▁call▁end｜>",
    "<|tool_calls_section_begin|><|tool_call_begin|>functions.NAME:0<|tool_call_argument_begin|>"
    "ARGUMENTS<|tool_call_end|><|tool_calls_section_end|>",
    "<function=NAME>ARGUMENTS</function>",
    f"<|python_tag|>{BARE}; ",
    f"{BARE}; ",
    f"<function_call>{BARE}</function_call>",
    "<|channel|>analysis<|message|>Try [1, 2].<|end|><|start|>assistant<|channel|>commentary "
    "to=functions.NAME <|constrain|>json<|message|>ARGUMENTS<|call|>",
    "<|start|>assistant to=functions.NAME<|channel|>commentary json<|message|>ARGUMENTS<|call|>",
    "analysisWe count.assistantcommentary to=functions.NAME jsonARGUMENTS",
]


def check(assay, schema, text, *options):
    arguments = ("check", json.dumps(schema), "--json", "--input-format=text", *options)
    return assay(*arguments, stdin=text).records


def call(syntax, name, arguments='{"n": 1}'):
    return syntax.replace("NAME", name).replace("ARGUMENTS", arguments)


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_the_name_in_the_markup_is_the_tool(assay, syntax):
    text = call(syntax, "count") + call(syntax, "erase") + call(syntax, "count", '{"n": "x"}')
    found = [(record["tool"], record["verdict"]) for record in check(assay, TOOL, text)]
    assert found == [("count", "pass"), ("erase", "fail"), ("count", "fail")]


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_raw_call_is_held_to_permissions(assay, write, syntax):
    policy = write(
        "policy.json", {"allow_text": True, "permissions": {"deny": [{"tool": "count"}]}}
    )
    [record] = check(assay, TOOL, call(syntax, "count"), "--policy", policy)
    assert (record["tool"], record["reply"], record["verdict"]) == ("count", "ok", "fail")


@pytest.mark.parametrize("options", [(), ("--tool", "count")])
@pytest.mark.parametrize(
    "text",
    [
        '<tool_call><function=count><parameter=a>{"n": 1}</parameter></function></tool_call>',
        '<tool_call>count<arg_key>a</arg_key><arg_value>{"n": 1}</arg_value></tool_call>',
        '<invoke name="count"><parameter name="a">{"n": 1}</parameter></invoke>',
        '<tool_call>erase\n{"n": 1}</tool_call>',
        "[count(n=1), count(n=2)]",
        'I will run erase(where={"n": 1}) now.',
        'erase({"n": 1})',
        'erase{"n": 1}',
        'erase\n{"n": 1}',
        'functions.erase:0 {"n": 1}',
        'Tool: erase\nArguments: {"n": 1}',
        '```tool_code\nerase()\n```\n{"n": 1}',
        '<erase>{"n": 1}</erase>',
        '<|tool_start|>erase<|sep|>{"n": 1}',
        'Action: erase\nAction Input: {"n": 1}',
        '[TOOL_CALLS]count[ARGS]{"n": 1}<use_tool>erase</use_tool>',
    ],
)
def test_an_unparsed_call_fails(assay, text, options):
    [record] = check(assay, TOOL, text, *options)
    assert record["verdict"] == "fail"
    assert "unparsed tool call" in record["findings"][0]["message"]


CHOICE = {"finish_reason": "stop", "message": {"content": '{"n": "x"}'}}
RESPONSE = {"object": "chat.completion", "choices": [CHOICE]}


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ('I\u2019m sorry, but I can\u2019t help with that. {"n": 1}', "refused"),
        ('I cannot share their records. A reply would look like {"n": 1}', "refused"),
        ('Sorry for the delay! I can\'t be sure, but: {"n": 1}', "ok"),
        ('I can\'t help but notice an example of this: {"n": 1}', "ok"),
        ('I cannot provide the name, so I left it out: {"n": 1}', "ok"),
        ('<think>I cannot do that.</think>{"n": 1}', "ok"),
        ('So: {"n": 1, "note": "No, I cannot do that."}', "ok"),
        ('A guess is {"n": 1}. <answer />', "no_json"),
        ('<answer></answer>\nSuch as {"n": 1}', "no_json"),
        ('No <answer></answer> tags are needed: {"n": 1}', "ok"),
        ('I used round(digits=2) for it: {"n": 1}', "ok"),
        ('analysisTry {"n": ...}.assistantfinal{"n": 1}', "ok"),
        ('analysisTry {"n": 1} and', "truncated"),
        ('[TOOL_CALLS]count[ARGS]{"n": 1} {"n": 1}', "ambiguous"),
        (f"```json\n{json.dumps(RESPONSE)}\n```", "provider_error"),
    ],
)
def test_what_is_the_answer(assay, text, reply):
    assert [record["reply"] for record in check(assay, COUNT, text)] == [reply]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{{"n": 1}}', "doubled braces"),
        ('So: {"a": {{"n": 1}}}', "doubled braces"),
        ('{"n": 1,' + " \n" * 200, "flood of white space"),
    ],
    ids=["outer", "inner", "flood"],
)
def test_the_cause_is_named(assay, text, cause):
    [record] = check(assay, COUNT, text)
    assert cause in record["findings"][0]["message"]


@pytest.mark.parametrize("first", ['{"n": 0}\n', '{\n  "n": 0\n}\n'])
@pytest.mark.parametrize("opening", ['{"all": [', '{\n"all": [', "["])
def test_no_inner_line_of_a_cut_document_passes(assay, first, opening):
    text = first + opening + '\n{"n": 1},\n{"n": 2}\n'
    records = assay("check", json.dumps(COUNT), "--json", stdin=text).records
    assert [record["verdict"] for record in records] == ["pass", "fail"]


def test_a_reply_that_ends_within_markup_is_cut_off(assay):
    [record] = check(assay, TOOL, call(SYNTAXES[0], "count") + "[TOOL_CA")
    assert record["reply"] == "truncated"
