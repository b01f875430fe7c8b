"""The keyword arguments that several signatures share, and the type of a contract's value."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict

from ._problems import Check

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Value = TypeVar("Value", covariant=True, default=Any)
    Given = TypeVar("Given", default=Any)
else:
    from typing import TypeVar

    Value = TypeVar("Value", covariant=True)
    Given = TypeVar("Given")


class Adapter(Protocol[Value]):
    """pydantic's TypeAdapter, which need not be installed."""

    def validate_json(self, data: bytes, /) -> Value: ...


class ContractOptions(TypedDict, total=False):
    """The arguments of `Contract`."""

    policy: object
    grounded: Iterable[str]
    checks: Iterable[Check]
    strict: bool
    formats: Literal["off", "hint", "assert"] | None
    target: str | None
    dialect: str | None
    pointer: str
    resources: Mapping[str, object] | None
    max_record_bytes: int
    max_steps_per_byte: int
    max_findings: int


class ParseOptions(TypedDict, total=False):
    """The arguments of `Contract.parse_all`."""

    accept_review: bool
    provider: str | None
    tool: str | None
    bare: bool
    context: object
