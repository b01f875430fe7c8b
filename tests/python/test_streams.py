"""A reply that is fed in pieces."""

import gc
import json

import pytest

import assay

ROW = {"properties": {"currency": {"enum": ["EUR", "USD"]}, "note": {"maxLength": 12}}}
CONTRACT = assay.Contract({"type": "object", "properties": {"rows": {"items": ROW}}})
GOOD = '{"rows": [{"currency": "EUR", "note": "Café \U0001f600"}, {"currency": "USD"}]}'
BAD = '{"rows": [{"currency": "YEN", "note": "Lunch"}]}'


def chunk(text, finish=None):
    choice = {"index": 0, "delta": {"content": text}, "finish_reason": finish}
    return {"object": "chat.completion.chunk", "choices": [choice]}


def fed(pieces, contract=CONTRACT, **options):
    stream = contract.stream(**options)
    for piece in pieces:
        stream.feed(piece)
    return stream


def code_units(text):
    return [chr(unit) for unit in memoryview(text.encode("utf-16")[2:]).cast("H")]


@pytest.mark.parametrize(
    "pieces",
    [
        GOOD,
        code_units(GOOD),
        [bytes([byte]) for byte in GOOD.encode()],
        [GOOD[:9], GOOD[9:].encode()],
    ],
    ids=["characters", "code units", "bytes", "mixed"],
)
def test_finishing_gives_the_result_of_check(pieces):
    result = fed(pieces).finish()
    assert result
    assert result.to_dict() == CONTRACT.check(GOOD).to_dict()


@pytest.mark.parametrize("pieces", [['{"a": "\ud83d', 'x"}'], ['{"a": "b"}', "\ud83d"]])
def test_half_a_pair_that_stays_alone_is_not_dropped(pieces):
    assert not fed(pieces, bare=True).finish()


def test_it_stops_at_the_first_byte_that_is_lost():
    stream = CONTRACT.stream()
    assert [stream.feed(piece) for piece in BAD].index(False) == BAD.index("Y")
    assert not stream.can_pass
    result = stream.finish()
    assert (result.verdict, result.findings[0].instance_location) == ("fail", "/rows/0/currency")
    assert "EUR" in result.feedback


def test_events_need_their_finish_reason():
    events = [chunk(unit) for unit in code_units(GOOD)]
    assert fed(events).finish().reply == "truncated"
    assert fed([*events, chunk("", "stop")]).finish().value == json.loads(GOOD)


def test_a_body_is_read_from_bytes_but_from_a_str_only_on_request():
    body = f"data: {json.dumps(chunk(GOOD, 'stop'))}\n\ndata: [DONE]\n\n"
    assert fed([body.encode()]).finish().value == json.loads(GOOD)
    assert fed(body, provider="openai").finish().value == json.loads(GOOD)
    assert fed(body).finish().value != json.loads(GOOD)


def test_the_partial_value_and_the_elements_are_provisional():
    stream = CONTRACT.stream(elements="/rows/*")
    assert stream.partial() is None
    stream.feed('{"rows": [{"currency": "EUR"}, {"note": "Lun')
    assert stream.partial().value == {"rows": [{"currency": "EUR"}, {"note": "Lun"}]}
    assert stream.partial().provisional
    assert stream.elements() == [assay.Provisional("/rows/0", {"currency": "EUR"})]
    assert stream.elements() == []


def test_each_exception_has_a_switch():
    draft = [BAD, " No, in euros.</think>", GOOD]
    assert not fed(draft).can_pass
    assert fed(draft, untagged_reasoning=True).finish()
    loop = ['{"text": "', *["and so on, "] * 1000]
    assert not fed(loop).can_pass
    assert fed(loop, allow_runaway=True).can_pass
    assert fed(loop, runaway_bytes=100_000).can_pass


def test_a_stream_keeps_its_contract_alive():
    stream = assay.Contract(ROW).stream()
    gc.collect()
    assert not stream.feed('{"currency": "Y')


def test_misuse_raises():
    with pytest.raises(TypeError, match="NoneType"):
        fed([None])
    with pytest.raises(ValueError, match="either text or events"):
        fed(["{", chunk("}")])
    with pytest.raises(assay.AssayError, match="JSON Pointer"):
        CONTRACT.stream(elements="rows")
    with pytest.raises(TypeError, match="not str"):
        CONTRACT.watch(GOOD)
    stream = fed(GOOD)
    stream.finish()
    with pytest.raises(ValueError, match="finished"):
        stream.feed(" ")


def test_a_source_that_breaks_off_has_no_result():
    def source():
        yield GOOD
        raise ConnectionError

    watch = CONTRACT.watch(source())
    with pytest.raises(ConnectionError):
        list(watch)
    with pytest.raises(assay.AssayError, match="not read to its end"):
        watch.finish()
