"""Placeholders in plain words, and the answers that look like them."""

import json

import pytest

FINDING = "The liability cap is too low"


def content_of(assay, value):
    return assay("check", "true", "--json", stdin=json.dumps(value)).column("content")


@pytest.mark.parametrize(
    "value",
    [
        {"summary": "Summary goes here"},
        {"title": "Your title here."},
        {"body": "TODO: write the body"},
        {"summary": "<brief summary of the contract>"},
        {"summary": "<summary>"},
        {"summary": "SUMMARY GOES HERE!"},
        {"author": "<author name>"},
        {"contract_type": "string", "risk_type": "string"},
        {"summary": "此处填写摘要"},
        {"findings": [FINDING, FINDING.lower() + ".", FINDING.title() + "!"]},
    ],
)
def test_a_field_that_was_never_filled_in(assay, value):
    assert content_of(assay, value) == ["VALID_BUT_EMPTY"]


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Fix the login", "status": "todo"},
        {"columns": [{"name": name, "type": "string"} for name in ("email", "city", "zip")]},
        {"label": "Name", "placeholder": "Your name here"},
        {"comment": "TODO: retry on a timeout"},
        {"element": "<div>", "html": "<input disabled>"},
        {"headline": "Your adventure begins here", "label": "Enter your name here"},
        {"finding": "此处填写的金额与合同第三条不一致。"},
        {"direction": "The second cable goes here"},
        {"spellings": ["apple", "Apple", "APPLE"]},
    ],
)
def test_an_answer_that_looks_like_one(assay, value):
    assert content_of(assay, value) == ["CONTENT_PRESENT"]


def test_a_policys_word_is_never_spared(assay, write):
    policy = write("policy.json", {"placeholders": ["todo"]})
    task = json.dumps({"title": "Fix the login", "status": "todo"})
    assert assay("check", "true", "--policy", policy, stdin=task).status == 1
