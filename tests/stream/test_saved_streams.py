"""Saved streams give the results of their whole responses."""

import base64
import json

import pytest

FIRST, SECOND = '{"n"', ":1}"


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def call(arguments, name=None, **rest):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **rest}])


def gemini(part, finish=None):
    return {"candidates": [{"content": {"parts": [part]}, "finish_reason": finish}]}


def block(kind, **rest):
    return {"type": f"content_block_{kind}", "index": 0, **rest}


def bedrock(delta):
    return {"contentBlockDelta": {"contentBlockIndex": 0, "delta": delta}}


def step(kind, **rest):
    return {"event_type": f"step.{kind}", "index": 0, **rest}


def cohere(text):
    return {"type": "content-delta", "index": 0, "delta": {"message": {"content": {"text": text}}}}


USE = block("start", content_block={"type": "tool_use", "id": "a", "name": "f", "input": {}})
STOP = {"type": "message_delta", "delta": {"stop_reason": "tool_use"}}
ITEM = {"type": "function_call", "call_id": "a", "name": "f", "arguments": FIRST + SECOND}
ANTHROPIC = [
    {"type": "message_start", "message": {"content": []}},
    USE,
    {"type": "ping"},
    block("delta", delta={"type": "input_json_delta", "partial_json": FIRST}),
    block("delta", delta={"type": "input_json_delta", "partial_json": SECOND}),
    STOP,
]

# The last event of each has the finish reason.
STREAMS = {
    "chat": [chunk(content=FIRST), chunk(content=SECOND, refusal=False), chunk("stop")],
    "anthropic": ANTHROPIC,
    "invoke": [
        {"chunk": {"bytes": base64.b64encode(json.dumps(event).encode()).decode()}}
        for event in ANTHROPIC
    ],
    "responses": [
        {"type": "response.created", "response": {}},
        {"type": "response.output_item.done", "output_index": 0, "item": ITEM},
        {"type": "response.completed", "response": {"status": "completed", "output": [ITEM]}},
    ],
    "gemini": [gemini({"text": FIRST}), gemini({"text": SECOND}), gemini({"text": ""}, "STOP")],
    "interactions": [
        {"event_type": "interaction.created", "interaction": {}},
        step("start", step={"type": "model_output"}),
        step("delta", delta={"type": "text", "text": FIRST + SECOND}),
        {"event_type": "interaction.completed", "interaction": {"status": "completed"}},
    ],
    "ollama": [{"model": "m", "response": text, "done": not text} for text in (FIRST, SECOND, "")],
    "llama": [
        {"content": text, "stop": not text, "id_slot": 0, "stop_type": None if text else "eos"}
        for text in (FIRST, SECOND, "")
    ],
    "bedrock": [
        {"messageStart": {"role": "assistant"}},
        bedrock({"reasoningContent": {"text": "{}"}}),
        bedrock({"text": FIRST + SECOND}),
        {"messageStop": {"stopReason": "end_turn"}},
    ],
    "cohere": [
        cohere(FIRST),
        cohere(SECOND),
        {"type": "message-end", "delta": {"finish_reason": "COMPLETE"}},
    ],
}


def as_events(events):
    return "".join(f"event: next\r\ndata: {json.dumps(event)}\r\n\r\n" for event in events)


def as_lines(events):
    return "".join(json.dumps(event) + "\n" for event in events)


def as_array(events):
    return json.dumps(events, indent=1)


def outcomes(assay, text, *options):
    run = assay("check", "true", "--json", "--value", *options, stdin=text)
    return [each["value"] if each["reply"] == "ok" else each["reply"] for each in run.records]


@pytest.mark.parametrize("write", [as_events, as_lines, as_array])
@pytest.mark.parametrize("events", STREAMS.values(), ids=STREAMS)
def test_only_a_finished_stream_gives_its_value(assay, events, write):
    assert outcomes(assay, write(events)) == [{"n": 1}]
    assert outcomes(assay, write(events[:-1])) == ["truncated"]
    assert outcomes(assay, write([*events[:-1], {"error": {"message": "x"}}])) == ["provider_error"]


@pytest.mark.parametrize("write", [as_events, as_lines])
def test_several_streams_are_several_records(assay, write):
    text = "".join(write(events) * 2 for events in STREAMS.values())
    assert outcomes(assay, text) == [{"n": 1}] * 2 * len(STREAMS)


def test_a_stream_may_stand_within_a_record(assay):
    record = json.dumps({"logs": [STREAMS["chat"], as_events(STREAMS["gemini"])]})
    assert outcomes(assay, record, "--at", "/logs/*") == [{"n": 1}] * 2


def test_events_are_data_without_an_envelope(assay):
    events = STREAMS["chat"]
    assert outcomes(assay, as_lines(events), "--envelope", "none") == events


def test_the_end_of_a_damaged_stream_is_not_judged_alone(assay):
    text = as_lines([gemini({"text": "["})]) + "lost\n" + as_lines([gemini({"text": "{}"}, "STOP")])
    assert outcomes(assay, text, "--input-format=jsonl") == ["provider_error"]


def test_a_stream_over_the_limit_fails_alone(assay):
    text = as_events([chunk(content=" ")] * 20 + STREAMS["chat"] * 2)
    assert outcomes(assay, text, "--max-record-bytes=600") == ["limit_exceeded", {"n": 1}]


def values(*entries, **rest):
    return gemini({"functionCall": {"partialArgs": list(entries), **rest}})


END = chunk("tool_calls")
GEMINI_END = gemini({"text": ""}, "STOP")
QUIRKS = {
    "no index": ([call(FIRST, "f", id="a"), call(SECOND), END], [{"n": 1}]),
    "one index": ([call("[1]", "f", index=0, id=key) for key in "ab"] + [END], [[1], [1]]),
    "one index, no id": ([call("{}", "f", index=0)] * 2 + [END], [{}, {}]),
    "late name": ([call(FIRST, index=0), call(SECOND, "f", index=0), END], [{"n": 1}]),
    "interleaved": (
        [call("[", "f", index=0), call("[2]", "g", index=1), call("1]", "", index=0, id=""), END],
        [[1], [2]],
    ),
    "surrogates": ([chunk(content='["\ud83d'), chunk("stop", content='\ude00"]')], [["😀"]]),
    "choices out of order": (
        [
            {"choices": [{"index": n, "delta": {"content": f"[{n}]"}, "finish_reason": "stop"}]}
            for n in (1, 0)
        ],
        [[0], [1]],
    ),
    "refusal": ([chunk(content="{}"), chunk("stop", refusal="No.")], ["refused"]),
    "covered reason": ([chunk("length", content="{}"), chunk("stop")], ["truncated"]),
    "cut arguments": ([*ANTHROPIC[:-2], STOP], ["truncated"]),
    "withdrawn": ([*ANTHROPIC[:-2], block("stop", incomplete=True), USE, STOP], [{}]),
    "values": (
        [
            values(
                {"jsonPath": "$.a[0].b", "stringValue": "x", "willContinue": True},
                name="f",
                willContinue=True,
            ),
            values(
                {"jsonPath": "$.a[0].b", "stringValue": "y"},
                {"jsonPath": "$.a[1]", "numberValue": 2},
                {"jsonPath": "$['c d']", "nullValue": None},
                {"jsonPath": "$.e"},
            ),
            GEMINI_END,
        ],
        [{"a": [{"b": "xy"}, 2], "c d": None, "e": []}],
    ),
    "open values": ([values(name="f", willContinue=True), GEMINI_END], ["truncated"]),
}


@pytest.mark.parametrize(("events", "expected"), QUIRKS.values(), ids=QUIRKS)
def test_quirks(assay, events, expected):
    assert outcomes(assay, as_events(events)) == expected


def test_recorded_streams_give_exactly_their_calls(assay, corpora):
    rows = map(json.loads, (corpora / "recorded.jsonl").read_text().splitlines())
    rows = [row for row in rows if "stream" in row]
    run = assay("check", "true", "--json", "--value", stdin="".join(row["stream"] for row in rows))
    found = [{"tool": record["tool"], "value": record["value"]} for record in run.records]
    assert rows
    assert found == [each for row in rows for each in row["calls"]]


def test_llama_servers_streams_are_read(assay, corpora):
    paths = list((corpora / "llama-cpp-streams").glob("*.sse"))
    assert paths
    for path in paths:
        lines = [line for line in path.read_text().split("\n") if line.startswith("data: {")]
        choices = [json.loads(line.removeprefix("data:"))["choices"][0] for line in lines]
        text = "".join(choice["delta"].get("content") or "" for choice in choices)
        is_whole = choices[-1]["finish_reason"] == "stop"
        assert outcomes(assay, path.read_text()) == [json.loads(text) if is_whole else "truncated"]
