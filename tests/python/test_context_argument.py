"""Every way to check takes a context."""

import json
import pickle

import pytest

import assay

REPLY = '{"total": 120}'
PAID, OTHER = "Paid 120.", "Paid 130."


@pytest.fixture
def contract():
    return assay.Contract({"properties": {"total": {"type": "integer"}}}, grounded=["/total"])


@pytest.mark.parametrize(("context", "passes"), [(PAID, True), (OTHER, False), ([PAID], True)])
def test_each_method_grounds(contract, tmp_path, context, passes):
    path = tmp_path / "log.jsonl"
    path.write_text(json.dumps({"out": REPLY, "in": context}))
    message = {"role": "assistant", "content": REPLY}
    choice = {"message": message, "finish_reason": "stop"}
    response = {"object": "chat.completion", "choices": [choice]}
    stream = contract.stream(context=context)
    stream.feed(REPLY)
    results = [
        pickle.loads(pickle.dumps(contract)).check(REPLY, context=context),
        *contract.check_many([REPLY], context=context),
        *contract.check_response(response, context=context),
        *contract.check_file(path, at="/out", context=context),
        *contract.check_file(path, at="/out", context_at="/in"),
        stream.finish(),
    ]
    assert list(map(bool, results)) == [passes] * 6


def test_no_context_is_an_error(contract):
    with pytest.raises(ValueError, match="no context"):
        contract.check(REPLY)


def test_spans(contract):
    (span,) = contract.check(REPLY, context=PAID, spans=True).spans
    assert (span.instance_location, PAID[span.start : span.end]) == ("/total", "120")


def test_a_column_of_contexts_may_be_cut_elsewhere(contract):
    pa = pytest.importorskip("pyarrow")
    replies = pa.chunked_array([[REPLY], [REPLY] * 3])
    table = contract.check_arrow(replies, context=pa.chunked_array([[PAID, OTHER], [None, PAID]]))
    assert table["verdict"].to_pylist() == ["pass", "fail", "fail", "pass"]
    assert contract.check_arrow(replies, context=PAID)["verdict"].to_pylist() == ["pass"] * 4
    with pytest.raises(ValueError, match="1 contexts"):
        contract.check_arrow(replies, context=[PAID])


def test_a_receipt_binds_the_context(contract):
    private, public = assay.generate_keys()
    result = contract.check(REPLY, context=PAID, sign=private)
    assay.verify(result, REPLY, public, context=PAID)
    with pytest.raises(assay.VerificationError, match="context"):
        assay.verify(result, REPLY, public, context=OTHER)
