"""The Python package as a user meets it."""

import gc
import itertools
import json
import os
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Literal

import anthropic
import pydantic
import pytest
from openai.types.chat import ChatCompletion

import assay

SCHEMA = {"required": ["total"], "properties": {"total": {"type": "integer", "minimum": 0}}}
CONTRACT = assay.Contract(SCHEMA)
TOOLS = assay.Contract([{"name": "pay", "input_schema": SCHEMA}])


def test_text_bytes_and_values_give_one_result():
    result = CONTRACT.check('Sure: ```json\n{"total": 14}\n```')
    assert (result.verdict, result.valid, result.content) == ("pass", True, "CONTENT_PRESENT")
    assert (result.value, result.feedback) == ({"total": 14}, None)
    for reply in (b'{"total":14}', bytearray(b'{"total":14}'), {"total": 14.0}):
        assert CONTRACT.check(reply).sha256 == result.sha256 == assay.hash(reply)
        assert CONTRACT.is_valid(reply)
    assert CONTRACT.validate('Sure: {"total": 14}').reply == "syntax"
    assert CONTRACT.check('Sure: {"total": 14}', bare=True).verdict == "fail"


def test_only_a_pass_is_true_or_goes_unraised():
    thin = CONTRACT.check({"total": 1, "a": "n/a", "b": "Oslo", "c": "Lima"})
    assert not thin
    assert thin.raise_for_verdict(accept_review=True) is thin
    with pytest.raises(assay.VerdictError, match="fail: /total: ") as caught:
        CONTRACT.check({"total": -1}).raise_for_verdict(accept_review=True)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert copy.result.findings[0].keyword_location == "/properties/total/minimum"


def test_what_is_not_json_is_refused_with_its_place():
    cycle = []
    cycle.append(cycle)
    for value, kind in [
        (float("nan"), ValueError),
        (Decimal("inf"), ValueError),
        (cycle, ValueError),
        ({1}, TypeError),
        (b"x", TypeError),
        ({1: 2}, TypeError),
    ]:
        with pytest.raises(kind, match='at "/total'):
            CONTRACT.check({"total": value})
    assert CONTRACT.check({"total": 1, "a": "\ud800"}).findings[0].code == "no_canonical_form"
    assert CONTRACT.check('{"total": 1, "a": "\ud800"}').verdict == "fail"
    with pytest.raises(assay.LimitError):
        CONTRACT.is_valid("[" * 5000)


def test_numbers_stay_exact():
    even = assay.Contract({"multipleOf": 2})
    assert [even.is_valid(n) for n in (2**53 + 1, 2**64 + 2, 10**5000 + 1)] == [False, True, False]
    assert even.validate([10**5000, Decimal("0.10")]).value == [10**5000, 0.1]
    assert not assay.Contract({"type": "integer"}, dialect="draft4").is_valid(1.0)


def test_faults_of_schemas_and_policies_say_where():
    with pytest.raises(assay.SchemaError, match="line 2, column 9: /type"):
        assay.Contract('{\n"type": 5}')
    with pytest.raises(assay.PolicyError, match="signals"):
        assay.Contract(True, policy={"signal": []})
    with pytest.raises(assay.SchemaError):
        assay.Contract({"$ref": "file:///etc/hostname"})
    with pytest.raises(ValueError, match="draft7"):
        assay.Contract(True, dialect="draft-7")
    with pytest.warns(assay.SchemaWarning, match="maxLength"):
        assay.Contract({"type": "string", "maxLenght": 3})


def test_a_contract_from_files_pickles_without_them(tmp_path):
    files = {
        "schema.json": '{"$id": "https://example.com/v1/a.json", "items": {"$ref": "parts.yaml"}}',
        "parts.yaml": "enum: [no, TODO, 9007199254740993]",
        "policy.yaml": "signals: [{code: uniform_list, severity: off}]",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    saved = pickle.dumps(assay.Contract(tmp_path / "schema.json", policy=tmp_path / "policy.yaml"))
    (tmp_path / "parts.yaml").unlink()
    contract = pickle.loads(saved)
    assert contract.check(["no"] * 3).verdict == "pass"
    assert [contract.is_valid([n]) for n in (2**53 + 1, 2**53)] == [True, False]


class Finding(pydantic.BaseModel):
    risk: Literal["low", "high"]
    note: str | None = pydantic.Field(default=None, alias="Note")


def test_pydantic_models_and_their_objects():
    contract = assay.Contract(Finding)
    assert contract.check(Finding(risk="high", Note="The cap is low."))
    assert contract.check('{"risk": "urgent"}').findings[0].instance_location == "/risk"
    assert assay.Contract(pydantic.TypeAdapter(list[Finding])).is_valid([{"risk": "low"}])


def test_an_openai_response():
    def completion(reason, message):
        choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", **message}}
        return ChatCompletion(
            id="c", created=0, model="m", object="chat.completion", choices=[choice]
        )

    calls = [
        {
            "id": f"call{n}",
            "type": "function",
            "function": {"name": "pay", "arguments": json.dumps({"total": n})},
        }
        for n in (1, -1)
    ]
    results = TOOLS.check_response(completion("tool_calls", {"tool_calls": calls}))
    assert [(r.verdict, r.tool, r.call_id) for r in results] == [
        ("pass", "pay", "call1"),
        ("fail", "pay", "call-1"),
    ]
    (cut,) = CONTRACT.check_response(completion("length", {"content": '{"total": 1}'}))
    assert cut.reply == "truncated"
    assert not CONTRACT.check_response({"total": 1})[0]


def test_an_anthropic_response():
    message = anthropic.types.Message(
        id="m",
        type="message",
        role="assistant",
        model="m",
        stop_reason="tool_use",
        content=[{"type": "tool_use", "id": "t", "name": "pay", "input": {"total": 3}}],
        usage={"input_tokens": 1, "output_tokens": 1},
    )
    for response in (message, message.model_dump()):
        assert [result.value for result in TOOLS.check_response(response) if result] == [
            {"total": 3}
        ]


def test_of_several_calls_the_worst_is_given():
    calls = [{"name": "pay", "arguments": {"total": n}} for n in (1, -1, 2)]
    assert TOOLS.check(calls).value == {"total": -1}


def test_compare_cases_and_tools():
    runs = ['{"total": 1, "at": 5}', {"total": 1, "at": 6}]
    assert CONTRACT.compare(runs).changes[0]["instance_location"] == "/at"
    assert CONTRACT.compare(runs, ignore=["/at"]).consistency == "stable"
    cases = CONTRACT.cases(example={"total": 3})
    assert all(CONTRACT.is_valid(json.dumps(case.value)) == case.valid for case in cases)
    assert cases.coverage["assertions_covered"] == 3
    with pytest.raises(assay.AssayError, match="example does not fit"):
        CONTRACT.cases(example={})
    assert assay.canonicalize({"b": 1e21, "a": "é"}) == '{"a":"é","b":1e+21}'.encode()
    request = {"schema": False, "instance": 1, "output_format": "flag"}
    assert assay.run_tool("json-schema-output-validate", request) == {"result": {"valid": False}}
    assert assay.run_tool("contract-cases", {})["error"]["code"] == "invalid_input"


def test_receipts_equal_the_commands(run_command, tmp_path):
    private, public = assay.generate_keys()
    (tmp_path / "key").write_text(private)
    result = CONTRACT.check({"total": 14}, sign=tmp_path / "key")
    signed = run_command("check", json.dumps(SCHEMA), "--sign", "key", stdin='{"total": 14}')
    assert signed.records[0]["receipt"] == result.receipt
    assay.verify(result, '{ "total": 14.0 }', public, contract=CONTRACT)
    for reply, key, contract in [
        ({"total": 15}, public, None),
        ({"total": 14}, public, TOOLS),
        ({"total": 14}, assay.generate_keys()[1], None),
    ]:
        with pytest.raises(assay.VerificationError):
            assay.verify(result.receipt, reply, key, contract=contract)


def test_threads_share_a_contract():
    replies = [json.dumps({"total": n % 3 - 1, "pad": [n] * 2000}) for n in range(300)]
    with ThreadPoolExecutor(8) as pool:
        hashes = [result.sha256 for result in pool.map(CONTRACT.check, replies)]
    assert hashes == [result.sha256 for result in CONTRACT.check_many(replies)]
    assert len(set(hashes)) == len(replies)


def test_long_work_lets_other_threads_run_and_answers_an_interrupt():
    # A shell starts its background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Python drops an interrupt that lands in a finalizer, such as that of an SDK's old client.
    gc.collect()
    # This takes many seconds, but it ends, so that a lost interrupt can't fill the memory.
    replies = itertools.repeat('{"total": 1}', 3_000_000)
    threading.Thread(target=lambda: (time.sleep(0.1), os.kill(os.getpid(), signal.SIGINT))).start()
    with pytest.raises(KeyboardInterrupt):
        CONTRACT.check_many(replies)


class Scored(pydantic.BaseModel):
    scores: list[float | None]


@pytest.mark.parametrize("score", [float("nan"), float("inf")])
def test_a_pydantic_object_does_not_hide_a_number_as_null(score):
    contract = assay.Contract(Scored)
    assert contract.check(Scored(scores=[None, 1.5])).valid
    with pytest.raises(ValueError, match="is not JSON"):
        contract.check(Scored(scores=[score]))


@pytest.mark.parametrize("one", ['{"total": 1}', bytearray(b"{}"), {"total": 1}, Scored(scores=[])])
def test_one_reply_is_not_taken_for_several(one):
    for method in (CONTRACT.check_many, CONTRACT.compare):
        with pytest.raises(TypeError, match="must be a list"):
            method(one)


def test_a_comparison_says_what_it_leaves_out():
    runs = [{"total": 1} | {f"m{index}": run for index in range(150)} for run in (1, 2)]
    assert CONTRACT.compare(runs).changes_omitted == 50
    with pytest.raises(ValueError, match="NUL"):
        CONTRACT.compare(runs, ignore=["/total\0x"])


def test_several_calls_are_not_the_only_tools_arguments():
    tool = assay.Contract([{"name": "pay", "parameters": {"properties": SCHEMA["properties"]}}])
    calls = [{"name": "pay", "arguments": {"total": total}} for total in (1, -1)]
    assert not tool.is_valid(calls)
    assert tool.validate(calls).reply == "ambiguous"
    assert tool.check(calls).index == 1
