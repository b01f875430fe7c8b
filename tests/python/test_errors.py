"""Errors have codes, and messages spell options as Python does."""

import pickle
from collections.abc import Callable

import pytest

import assay

ANYTHING = assay.Contract(True)


@pytest.mark.parametrize(
    ("code", "action"),
    [
        ("invalid_schema", lambda: assay.Contract({"type": 1})),
        ("invalid_policy", lambda: assay.Contract(True, policy={"nothing": 1})),
        ("no_canonical_form", lambda: assay.hash('{"a": 1, "a": 2}')),
        ("no_cases", lambda: assay.Contract(False).cases()),
        ("not_verified", lambda: assay.verify({}, "1", assay.generate_keys()[1])),
        ("not_passed", lambda: ANYTHING.check("{").raise_for_verdict()),
    ],
)
def test_an_error_has_its_code(code: str, action: Callable[[], object]) -> None:
    with pytest.raises(assay.AssayError) as caught:
        action()
    assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code


def test_messages_name_keyword_arguments() -> None:
    with pytest.raises(assay.SchemaError, match=r"the meta-schema with resources=$"):
        assay.Contract({"$schema": "urn:elsewhere"})
    [finding] = assay.Contract(True, max_record_bytes=2).check("[1, 2]").findings
    assert finding.message.endswith("2 bytes (max_record_bytes)")


def test_messages_name_no_option_that_python_lacks() -> None:
    [finding] = ANYTHING.check("[" * 2000).findings
    assert finding.message == "nesting is deeper than the limit"
    with pytest.raises(assay.LimitError, match=r"than the limit$"):
        assay.hash("[" * 2000)
