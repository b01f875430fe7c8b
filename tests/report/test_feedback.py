"""Feedback fits the fault, and never asks a model to make something up."""

import json

import pytest

PERSON = {"type": "object", "properties": {"name": {"type": "string"}, "allergies": {}}}


def feedback(assay, schema, reply, *options):
    text = reply if isinstance(reply, str) else json.dumps(reply)
    done = assay("check", json.dumps(schema), "--json", "--feedback", *options, stdin=text)
    return done.records[0]["feedback"]


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ({"name": "", "allergies": []}, "keep it empty if that is true"),
        (PERSON, "the schema itself"),
        ({"who": "Ada"}, "under the names that the schema gives"),
        ("<function=find><parameter=q>Ada</parameter></function>", "call could not be read"),
    ],
)
def test_feedback_fits_the_fault(assay, reply, words):
    assert words in feedback(assay, PERSON, reply)


def test_a_wrapper_is_not_asked_for_the_members_within_it(assay):
    text = feedback(assay, {**PERSON, "required": ["name"]}, {"person": {"name": "Ada"}})
    assert "inner value alone" in text
    assert "missing" not in text


@pytest.mark.parametrize(("ruling", "words"), [("deny", "denied"), ("ask", "approval")])
def test_a_stopped_call_is_not_to_be_corrected(assay, write, ruling, words):
    policy = write("policy.json", {"permissions": {ruling: [{"tool": "pay"}]}})
    text = feedback(assay, PERSON, {"name": 1}, "--tool", "pay", "--policy", policy)
    assert words in text
    assert "Correct" not in text
    assert "/name" not in text


def test_a_format_with_its_pattern_is_one_fault(assay):
    schema = {"properties": {"to": {"format": "email", "pattern": "^.+@.+$"}}}
    (line,) = feedback(assay, schema, {"to": "nobody"}).split("\n")[1:]
    assert "email" in line


def test_an_empty_response_is_not_told_about_a_call(assay):
    response = '{"choices": [{"finish_reason": "stop", "message": {"role": "assistant"}}]}'
    [record] = assay("check", "{}", "--json", "--feedback", stdin=response).records
    assert record["reply"] == "no_json"
    assert "could not be read" not in record["feedback"]
