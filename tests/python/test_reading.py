"""What is taken for the answer: never a provider's response, and never nothing at all."""

from pathlib import Path

import pytest

import assay

MESSAGE = {"role": "assistant", "content": "I can't."}
RESPONSE = {"object": "chat.completion", "choices": [{"message": MESSAGE}]}


def test_check_names_the_function_for_a_response() -> None:
    contract = assay.Contract({})
    for result in (contract.check(RESPONSE), *contract.check_many([RESPONSE])):
        assert result.verdict == "fail"
        assert "check_response" in result.findings[0].message
    assert contract.check_response(RESPONSE, provider="none")[0].valid
    assert assay.Contract({"required": list(RESPONSE)}).check(RESPONSE).valid


def test_a_file_may_skip_some_records_but_not_all(tmp_path: Path) -> None:
    log = tmp_path / "log.jsonl"
    log.write_text('{"a":[{},{"n":1}]}\n{"b":1}\n')
    contract = assay.Contract({"required": ["n"]})
    results = contract.check_file(log, at="/a/-1", skip_missing=True)
    assert [result.verdict for result in results] == ["pass"]
    with pytest.raises(assay.AssayError, match="nothing was checked"):
        list(contract.check_file(log, at="/c", skip_missing=True))


def test_a_record_may_bring_its_schema(tmp_path: Path) -> None:
    path = tmp_path / "log.jsonl"
    path.write_text('{"s": {"minimum": 1}, "r": 4}\n{"s": {"minimum": 9}, "r": 4}\n')
    results = assay.Contract(True).check_file(path, at="/r", schema_at="/s")
    assert [result.valid for result in results] == [True, False]
