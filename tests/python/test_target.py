"""Replies to a schema that was converted for a strict mode."""

import pytest

import assay

SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}}


def test_an_introduced_null_reads_as_absent() -> None:
    assert assay.Contract(SCHEMA, target="openai").is_valid('{"a": null}')
    assert not assay.Contract(SCHEMA).is_valid('{"a": null}')


def test_an_unknown_target_is_refused() -> None:
    with pytest.raises(ValueError, match="target"):
        assay.Contract(SCHEMA, target="opeani")
