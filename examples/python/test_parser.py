"""Holds a parser of your own to its contract. Run it with pytest."""

from typing import Any

import pytest

import assay

CONTRACT = assay.Contract(
    {
        "type": "object",
        "required": ["age"],
        "properties": {"age": {"type": "integer", "minimum": 0}},
    }
)


def parse_age(person: Any) -> int:
    age = person.get("age") if isinstance(person, dict) else None
    if type(age) is not int or age < 0:
        raise ValueError("there is no age")
    return age


@pytest.mark.parametrize("case", CONTRACT.cases(), ids=str)
def test_the_parser_takes_exactly_the_valid_cases(case: assay.Case) -> None:
    if case.valid:
        assert parse_age(case.value) == case.value["age"]
    else:
        with pytest.raises(ValueError):
            parse_age(case.value)
