"""Python types as schemas. pydantic is imported only once such a type is given."""

import pickle
import typing
import warnings
from collections.abc import Mapping
from typing import Any

from ._errors import SchemaError, SchemaWarning
from ._problems import Problem
from ._result import loads


def is_type(source: object) -> bool:
    """Whether it is for pydantic to describe. Another class may describe itself."""
    if isinstance(source, type):
        describes_itself = hasattr(source, "model_json_schema") or hasattr(source, "json_schema")
        return hasattr(source, "__pydantic_validator__") or not describes_itself
    is_alias = type(source).__name__ in ("TypeAliasType", "NewType")
    return is_alias or _is_adapter(source) or typing.get_origin(source) is not None


def _is_adapter(source: object) -> bool:
    return hasattr(source, "validate_json") and hasattr(source, "core_schema")


class Model:
    """One type, with its JSON Schema and its validators."""

    def __init__(self, source: Any) -> None:
        try:
            import pydantic
        except ImportError as error:
            raise ImportError("a Python type as a schema needs the package pydantic") from error
        from ._decimals import Decimals

        try:
            self._adapter = source if _is_adapter(source) else pydantic.TypeAdapter(source)
            describe = getattr(source, "model_json_schema", self._adapter.json_schema)
            self.schema: dict[str, Any] = describe()
        except pydantic.PydanticUserError as error:
            raise SchemaError(f"{source!r} has no JSON Schema: {error.message}") from error
        self._decimals = Decimals(self._adapter)
        self._rejection = pydantic.ValidationError

    def build(self, text: bytes) -> tuple[Any, list[Problem]]:
        """The instance that the JSON stands for, or else what is wrong with it."""
        try:
            quoted = self._decimals.quote(text.decode())
        except (RecursionError, ValueError):
            return None, [Problem("the value is too deep or too long to read", code="too_large")]
        try:
            return self._adapter.validate_json(quoted), []
        except self._rejection as rejection:
            errors = rejection.errors(include_url=False)
        value = loads(text) if any(error["loc"] for error in errors) else None
        return None, [_problem_of(error, value) for error in errors]


class Models:
    """The type of a contract's value, or of each of its tools' arguments."""

    def __init__(self, source: Any) -> None:
        self._source = source
        self._by_tool: dict[str | None, Model] = {}
        self.schema: object
        if is_type(source):
            self._by_tool[None] = Model(source)
            self.schema = self._by_tool[None].schema
        else:
            self.schema = [self._add_tool(tool) for tool in source]

    @classmethod
    def of(cls, source: object) -> "Models | None":
        """None for a schema that is no type and no list of types."""
        is_list = isinstance(source, list | tuple) and source and all(map(is_type, source))
        return cls(source) if is_list or is_type(source) else None

    def source_to_pickle(self) -> object:
        """None for a type that can't be pickled, as a contract of any type must still travel."""
        try:
            pickle.dumps(self._source)
        except (pickle.PicklingError, AttributeError, TypeError):
            message = f"{self._source!r} can't be pickled, so the copy has only its JSON Schema"
            warnings.warn(message, SchemaWarning, stacklevel=3)
            return None
        return self._source

    def _add_tool(self, tool: Any) -> dict[str, object]:
        name = getattr(tool, "__name__", None)
        if name is None or name in self._by_tool:
            raise SchemaError(f"each tool needs a class with a name of its own, unlike {tool!r}")
        self._by_tool[name] = Model(tool)
        return {"name": name, "input_schema": self._by_tool[name].schema}

    def build(self, tool: str | None, text: bytes) -> tuple[Any, list[Problem]]:
        """As `Model.build`, with the tool's type."""
        if len(self._by_tool) == 1:
            return next(iter(self._by_tool.values())).build(text)
        if tool not in self._by_tool:
            return None, [Problem("this names none of the tools", code="unknown_tool")]
        return self._by_tool[tool].build(text)


def _problem_of(error: Mapping[str, Any], value: object) -> Problem:
    message = error["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ")
    if error["type"] == "missing" and error["loc"]:
        message = f"{error['loc'][-1]} is required"
    return Problem(
        message or "the value is not accepted", _pointer(error, value), code=error["type"]
    )


def _pointer(error: Mapping[str, Any], value: object) -> str:
    """pydantic's path also names the branches of unions, which are no part of the value.

    So any step may be left out. The place that holds the rejected input wins, and then the deepest.
    """
    reached: dict[str, Any] = {"": value}
    for step in error["loc"]:
        token = str(step).replace("~", "~0").replace("/", "~1")
        for pointer, part in list(reached.items()):
            is_member = isinstance(part, dict) and step in part
            if is_member or (isinstance(part, list) and step in range(len(part))):
                reached[f"{pointer}/{token}"] = part[step]
    return max(reached, key=lambda at: (reached[at] == error["input"], at.count("/")))
