"""LangChain's own messages are read alike as objects and in each of their stored forms."""

import pytest
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, message_to_dict

import assay

CONTRACT = assay.Contract({"type": "object", "properties": {"city": {"type": "string"}}})
TEXT = '{"city": "Lyon"}'
CALL = {"name": "weather", "args": {"city": "Lyon"}, "id": "a"}
BLOCK = {"type": "tool_use", "name": "weather", "input": {"city": "Lyon"}, "id": "a"}
RAW = {"id": "a", "type": "function", "function": {"name": "weather", "arguments": TEXT}}
INVALID = {"name": "weather", "args": None, "id": "b", "error": "not JSON"}
THOUGHT = {"type": "reasoning", "reasoning": "{}"}


def streamed(arguments):
    chunk = {"name": "weather", "args": arguments, "id": "a", "index": 0}
    return AIMessageChunk("", tool_call_chunks=[chunk]) + AIMessageChunk("", chunk_position="last")


@pytest.mark.parametrize("form", [lambda same: same, AIMessage.model_dump, message_to_dict, dumpd])
@pytest.mark.parametrize(
    ("message", "outcomes"),
    [
        (AIMessage(TEXT), ["pass"]),
        (AIMessage('{"city": 1}'), ["invalid"]),
        (AIMessage([THOUGHT, TEXT[:4], {"type": "text", "text": TEXT[4:]}]), ["pass"]),
        (AIMessage([{"type": "text", "text": TEXT}, BLOCK | {"type": "novel"}]), ["no_json"]),
        (AIMessage([BLOCK], tool_calls=[CALL]), ["pass"]),
        (AIMessage("", additional_kwargs={"tool_calls": [RAW]}), ["pass"]),
        (
            AIMessage([BLOCK | {"id": "b", "input": {"city": 1}}], tool_calls=[CALL]),
            ["pass", "invalid"],
        ),
        (AIMessage(TEXT, tool_calls=[CALL], invalid_tool_calls=[INVALID]), ["pass", "syntax"]),
        (AIMessage(TEXT, response_metadata={"finish_reason": "length"}), ["truncated"]),
        (AIMessage(TEXT, response_metadata={"stop_reason": "refusal"}), ["refused"]),
        (AIMessage(TEXT, response_metadata={"stopReason": "novel"}), ["provider_error"]),
        (AIMessage("", additional_kwargs={"refusal": "No."}), ["refused"]),
        (AIMessageChunk(TEXT), ["truncated"]),
        (streamed(TEXT), ["pass"]),
        (streamed('{"city": "Ly'), ["truncated"]),
        (HumanMessage(TEXT), ["provider_error"]),
    ],
)
def test_a_message(form, message, outcomes):
    results = CONTRACT.check_response(form(message))
    found = ["pass" if r else "invalid" if r.valid is False else r.reply for r in results]
    assert found == outcomes


def test_a_call_that_streams_no_arguments_is_an_empty_object():
    assert [result.value for result in CONTRACT.check_response(streamed(""))] == [{}]


def test_a_message_is_not_taken_for_data_nor_data_for_a_message():
    assert not CONTRACT.check(AIMessage(TEXT))
    assert assay.Contract({}).check({"type": "ai", "content": "A survey of planning methods."})
