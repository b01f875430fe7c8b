"""Keeps the digits of a JSON number that becomes a Decimal.

pydantic reads a number through a float, but a string exactly. So the value is walked beside the
type's schema, and a number is put in quotes where only a Decimal can take it. Where a union could
read either form as something else, the number stays as it is.
"""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

Schema = dict[str, Any]
DECIMAL = {"type": "decimal"}
RIVALS = (None, "number", "integer", "string")


class _Digits(str):
    """A number with a fraction or an exponent, as it was written."""


class _Marking(GenerateJsonSchema):
    has_decimal = False

    def decimal_schema(self, schema: object) -> Schema:
        self.has_decimal = True
        return dict(DECIMAL)

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> Schema:
        """A model may write its own schema for fields that pydantic can't describe."""
        return {}


class Decimals:
    """Where a type has Decimals."""

    def __init__(self, adapter: TypeAdapter[Any]) -> None:
        marking = _Marking()
        self._root = marking.generate(adapter.core_schema)
        self._has_any = marking.has_decimal

    def quote(self, text: str) -> str:
        """The same JSON, with strings for the numbers that become Decimals."""
        if not self._has_any:
            return text
        return json.dumps(self._quote(json.loads(text, parse_float=_Digits), [self._root]))

    def _quote(self, value: object, schemas: list[Schema]) -> object:
        if not isinstance(value, _Digits | dict | list):
            return value
        branches = list(self._branches(schemas))
        if isinstance(value, _Digits):
            kinds = [branch.get("type") for branch in branches]
            is_decimal = "decimal" in kinds and not any(kind in RIVALS for kind in kinds)
            return value if is_decimal else float(value)
        if isinstance(value, list):
            arrays = [branch for branch in branches if branch.get("type", "array") == "array"]
            return [
                self._quote(item, [_item(array, index) for array in arrays])
                for index, item in enumerate(value)
            ]
        objects = [branch for branch in branches if _may_hold(branch, value)]
        return {
            name: self._quote(member, [_member(holder, name) for holder in objects])
            for name, member in value.items()
        }

    def _branches(self, schemas: list[Schema]) -> Iterator[Schema]:
        """Opens references and unions, each only once."""
        waiting, seen = list(schemas), set()
        while waiting:
            schema = waiting.pop()
            if not isinstance(schema, dict) or id(schema) in seen:
                continue
            seen.add(id(schema))
            if "$ref" in schema:
                name = schema["$ref"].rpartition("/")[2]
                waiting.append(self._root.get("$defs", {}).get(name))
            elif union := schema.get("anyOf") or schema.get("oneOf"):
                waiting += union
            else:
                yield schema


def _may_hold(schema: Schema, value: dict[str, object]) -> bool:
    """Tells the objects of a union apart by their required members and their tags."""
    members = schema.get("properties", {})
    tags = {name: part["const"] for name, part in members.items() if "const" in part}
    return (
        schema.get("type", "object") == "object"
        and all(name in value for name in schema.get("required", ()))
        and all(value.get(name, tag) == tag for name, tag in tags.items())
    )


def _item(schema: Schema, index: int) -> Any:
    first = schema.get("prefixItems", ())
    return first[index] if index < len(first) else schema.get("items")


def _member(schema: Schema, name: str) -> Any:
    others = schema.get("patternProperties", {}).values()
    other = next(iter(others), schema.get("additionalProperties"))
    return schema.get("properties", {}).get(name, other)
