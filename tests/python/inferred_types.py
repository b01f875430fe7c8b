"""Type checkers read this file for test_inferred_types.py. It is never run."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, assert_type

from pydantic import BaseModel, TypeAdapter

from assay import Contract


class Invoice(BaseModel):
    total: int


@dataclass
class Point:
    x: int


def call(feedback: str | None) -> str:
    return feedback or ""


async def call_later(feedback: str | None) -> str:
    return feedback or ""


async def infer(reply: str, unstated: Contract) -> None:
    assert_type(Contract(Invoice, strict=True).parse(reply), Invoice)
    assert_type(Contract(Point).parse_all(reply), list[Point])
    assert_type(Contract(list[Invoice]).parse(reply), list[Invoice])
    assert_type(Contract(Invoice | Point).parse(reply), Invoice | Point)
    assert_type(Contract(TypeAdapter(Invoice)).parse(reply), Invoice)
    assert_type(Contract([Invoice]).parse(reply), Invoice)
    assert_type(Contract({"type": "object"}).parse(reply), Any)
    assert_type(Contract(Path("schema.json")).parse(reply), Any)
    assert_type(Contract("{}").parse(reply), Any)
    assert_type(unstated.parse(reply), Any)
    assert_type(Contract(Invoice).ask(call), Invoice)
    assert_type(await Contract(Invoice).ask(call_later, tries=2), Invoice)
