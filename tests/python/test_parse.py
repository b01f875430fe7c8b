"""Typed values, the model's validators, users' own checks and the retry loop."""

import asyncio
import copy
import json
import pickle
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import pyarrow
import pytest
from openai.types.chat import ChatCompletion
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, field_validator
from typing_extensions import TypedDict

import assay


class Line(BaseModel):
    sku: str
    total: Decimal = Field(ge=0)

    @field_validator("sku")
    @classmethod
    def is_upper(cls, sku):
        if not sku.isupper():
            raise ValueError("write the SKU in capitals")
        return sku


class Refund(BaseModel):
    order: int


@dataclass
class Point:
    x: int


class Named(TypedDict):
    name: str


LINE = assay.Contract(Line)
GOOD = '{"sku": "AB-7", "total": 19.90}'
BAD = '{"sku": "ab-7", "total": 19.90}'


def completion(**message):
    reason = "tool_calls" if "tool_calls" in message else "stop"
    choice = {"index": 0, "finish_reason": reason, "message": {"role": "assistant", **message}}
    return ChatCompletion(id="c", created=0, model="m", object="chat.completion", choices=[choice])


def calls(*pairs):
    functions = [{"name": name, "arguments": arguments} for name, arguments in pairs]
    return completion(
        tool_calls=[{"id": "c", "type": "function", "function": f} for f in functions]
    )


def rejection(contract, reply, **options):
    with pytest.raises(assay.VerdictError) as raised:
        contract.parse(reply, **options)
    return raised.value


def test_text_values_and_responses_give_the_model():
    line = Line(sku="AB-7", total=Decimal("19.90"))
    response = completion(content=GOOD)
    for reply in (f"Sure: {GOOD}", json.loads(GOOD), line, response, response.model_dump()):
        assert LINE.parse(reply) == line
    assert LINE.parse(response.model_dump_json(), provider="openai") == line
    rejection(LINE, response.model_dump_json())


@pytest.mark.parametrize("total", ['"abc"', '"-5"', '"NaN"', "-1e-400"])
def test_nothing_passes_what_parse_rejects(total, tmp_path):
    reply = f'{{"sku": "AB-7", "total": {total}}}'
    assert rejection(LINE, reply).result.findings[0].instance_location == "/total"
    assert not LINE.check(reply)
    assert not LINE.check_many([reply] * 300)[-1]
    assert not LINE.check_response(completion(content=reply))
    assert not pickle.loads(pickle.dumps(LINE)).check(reply)
    assert not copy.deepcopy(LINE).check(reply)
    assert LINE.check_arrow(pyarrow.array([reply, GOOD]))["verdict"].to_pylist() == ["fail", "pass"]
    assert not LINE.watch([reply[:9], reply[9:]]).finish()
    log = tmp_path / "log.jsonl"
    log.write_text(f"{reply}\n{GOOD}\n")
    results = LINE.check_file(log)
    assert [result.verdict for result in results] == ["fail", "pass"]
    assert results.summary["verdicts"]["fail"] == 1


def test_a_validator_gives_a_path_and_feedback():
    error = rejection(assay.Contract(list[Line | Refund]), f"[{GOOD}, {BAD}]")
    assert "- /1/sku: write the SKU in capitals" in error.result.feedback
    assert pickle.loads(pickle.dumps(error)).result.feedback == error.result.feedback


@pytest.mark.parametrize("digits", ["19.90", "12345678901234567890.123456789", "1E+40", "7"])
def test_decimals_keep_their_digits(digits):
    class Exact(BaseModel):
        model_config = ConfigDict(strict=True)
        kind: Literal["exact"]
        amounts: dict[str, tuple[Decimal | None, float]]
        day: date

    class Rough(BaseModel):
        kind: Literal["rough"]
        amounts: dict[str, list[float]]

    contract = assay.Contract(Annotated[Exact | Rough, Field(discriminator="kind")])
    reply = f'{{"kind": "exact", "amounts": {{"net": [{digits}, 0.5]}}, "day": "2026-03-04"}}'
    exact, rough = contract.parse(reply, accept_review=True).amounts["net"]
    assert (str(exact), rough) == (digits, 0.5)


@pytest.mark.parametrize(
    ("schema", "reply", "value"),
    [
        (list[Refund], '[{"order": 41}]', [Refund(order=41)]),
        (Line | Refund, '{"order": 41}', Refund(order=41)),
        (Point, '{"x": 41}', Point(41)),
        (Named, '{"name": "Robin"}', {"name": "Robin"}),
        (TypeAdapter(tuple[int, int]), "[4, 1]", (4, 1)),
        ({"required": ["x"]}, '{"x": 41}', {"x": 41}),
    ],
)
def test_any_type_is_a_schema_and_its_instances_are_data(schema, reply, value):
    contract = assay.Contract(schema)
    assert contract.parse(reply) == value
    assert contract.is_valid(value)
    assert assay.hash(value) == assay.hash(reply)


def test_a_model_may_write_its_own_schema():
    class Described(BaseModel):
        model_config = ConfigDict(arbitrary_types_allowed=True)
        order: int
        lock: asyncio.Lock | None = None

        @classmethod
        def model_json_schema(cls):
            return {"required": ["order"]}

    assert assay.Contract(Described).parse('{"order": 41}').order == 41


def test_a_list_of_models_is_tools():
    tools = assay.Contract([Line, Refund])
    both = calls(("Line", GOOD), ("Refund", '{"order": 41}'))
    assert [type(call) for call in tools.parse_all(both)] == [Line, Refund]
    with pytest.raises(assay.AssayError, match="use parse_all"):
        tools.parse(both)
    mixed = calls(("Refund", '{"order": 41}'), ("Line", BAD))
    assert rejection(tools, mixed).result.tool == "Line"
    assert isinstance(tools.check_response(mixed), list)
    assert (bool(tools.check_response(both)), bool(tools.check_response(mixed))) == (True, False)


def test_an_instance_as_the_schema_is_its_data():
    class Tool(BaseModel):
        name: str
        input_schema: dict = Field(alias="inputSchema")
        output_schema: dict | None = Field(None, alias="outputSchema")

    class Listing(BaseModel):
        tools: list[Tool]

    listing = Listing(tools=[Tool(name="pay", inputSchema={"required": ["sum"]})])
    for schema in (listing, listing.tools):
        contract = assay.Contract(schema)
        assert contract.check({"sum": 41}, tool="pay")
        assert contract.check({"tools": []}, tool="pay").valid is False


def test_own_checks_join_the_verdict_and_review_is_a_choice():
    def is_small(line):
        if line.total > 10:
            yield assay.Problem("that is a lot", "/total", "medium", "large")

    contract = assay.Contract(Line, checks=[is_small])
    result = rejection(contract, GOOD).result
    assert (result.verdict, result.findings[0].code) == ("review", "large")
    assert "/total: that is a lot" in result.feedback
    assert contract.parse(GOOD, accept_review=True).sku == "AB-7"
    rejection(contract, BAD, accept_review=True)


@pytest.mark.parametrize(
    ("check", "error"), [(lambda _: False, TypeError), (lambda value: value["no"], KeyError)]
)
def test_a_broken_check_is_never_a_pass(check, error):
    contract = assay.Contract({"type": "object"}, checks=[check])
    with pytest.raises(error):
        contract.check_many([GOOD] * 300)
    with pytest.raises(error):
        contract.check_arrow(pyarrow.array([GOOD, GOOD]))


def test_a_local_model_still_pickles_and_says_what_is_lost():
    class Local(BaseModel):
        order: int

    with pytest.warns(assay.SchemaWarning, match="only its JSON Schema"):
        assert pickle.loads(pickle.dumps(assay.Contract(Local))).check({"order": 41})


def ask(contract, replies, heard, is_async, **options):
    def call(feedback):
        heard.append(feedback)
        return replies[len(heard) - 1]

    async def call_later(feedback):
        return call(feedback)

    if is_async:
        return asyncio.run(contract.ask(call_later, **options))
    return contract.ask(call, **options)


@pytest.mark.parametrize("is_async", [False, True])
class TestAsk:
    def test_it_sends_the_feedback(self, is_async):
        heard = []
        assert ask(LINE, [BAD, GOOD], heard, is_async).sku == "AB-7"
        assert heard == [None, LINE.check(BAD).feedback]

    def test_it_gives_up(self, is_async):
        heard = []
        with pytest.raises(assay.VerdictError):
            ask(LINE, [BAD, BAD, GOOD], heard, is_async, tries=2)
        assert len(heard) == 2

    @pytest.mark.parametrize(
        ("permissions", "reply"),
        [
            (None, completion(refusal="No.")),
            (None, "I'm sorry, but I can't help with that request."),
            (None, completion(content="I cannot assist with that.")),
            ({"deny": [{"tool": "Line"}]}, calls(("Line", GOOD))),
            ({"ask": [{"tool": "Line"}], "allow": [{"tool": "*"}]}, calls(("Line", GOOD))),
            (
                {"ask": [{"tool": "Line"}], "allow": [{"tool": "*"}]},
                calls(("Refund", "{}"), ("Line", GOOD)),
            ),
        ],
    )
    def test_it_takes_no_for_an_answer(self, permissions, reply, is_async):
        policy = permissions and {"permissions": permissions}
        heard = []
        with pytest.raises(assay.VerdictError):
            ask(assay.Contract([Line, Refund], policy=policy), [reply] * 3, heard, is_async)
        assert heard == [None]

    def test_it_grounds(self, is_async):
        contract, heard = assay.Contract(Line, grounded=["/sku"]), []
        replies = [GOOD, GOOD.replace("AB-7", "XQ-932")]
        assert ask(contract, replies, heard, is_async, context="One XQ-932.").sku == "XQ-932"
        with pytest.raises(ValueError, match="context"):
            ask(contract, replies, heard, is_async)
        assert len(heard) == 2
