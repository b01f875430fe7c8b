"""Questions about schemas themselves. Each answer is what the command prints with `--json`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, Unpack

from ._contract import Contract
from ._result import loads

Target: TypeAlias = Literal["openai", "anthropic", "gemini", "gemini-openapi", "bedrock"]


class SchemaOptions(TypedDict, total=False):
    """Those options of a Contract that say how its schema is read."""

    formats: Literal["off", "hint", "assert"] | None
    dialect: str | None
    pointer: str
    resources: Mapping[str, object] | None


class LintFinding(TypedDict):
    severity: Literal["error", "warning"]
    code: str
    uri: NotRequired[str]
    keyword_location: str
    line: int
    column: int
    message: str
    mend: str | None


class Lint(TypedDict):
    ok: bool
    target: Target | None
    errors: int
    warnings: int
    omitted: int
    findings: list[LintFinding]


class ConversionNote(TypedDict):
    code: str
    message: str
    pointer: str
    uri: str | None
    line: int
    column: int


class Converted(TypedDict):
    target: Target
    converted: Literal[True]
    schema: Any
    given_up: list[ConversionNote]


class NotConverted(TypedDict):
    target: Target
    converted: Literal[False]
    refusal: ConversionNote


class DiffPlace(TypedDict):
    instance_location: str
    keyword_location: str
    message: str
    tool: NotRequired[str]


class Witness(DiffPlace):
    value: Any
    undeclared: bool


class DiffDirection(TypedDict):
    verdict: Literal["compatible", "breaking", "unknown"]
    witnesses: list[Witness]
    stopped_at: NotRequired[int]
    unknown: list[DiffPlace]


class Diff(TypedDict):
    backward: DiffDirection
    forward: DiffDirection


class _QuietContract(Contract[Any]):
    """Gives no SchemaWarning, since to tell of those is the job of `lint`."""

    def _warnings(self) -> list[tuple[bytes, bytes]]:
        return []


def _contract_of(schema: object, options: SchemaOptions) -> Contract[Any]:
    if not isinstance(schema, Contract):
        return _QuietContract(schema, **options)
    if options:
        raise TypeError(f"a Contract has its own options, so it takes no {next(iter(options))}")
    return schema


def lint(schema: object, target: Target | None = None, **options: Unpack[SchemaOptions]) -> Lint:
    """Finds the faults of a schema, and what the strict mode of `target` would reject or ignore.

    `schema` is a Contract, or what one is made from, with its options.
    """
    answer: Lint = loads(_contract_of(schema, options)._lint(target))
    return answer


def convert(
    schema: object, target: Target, **options: Unpack[SchemaOptions]
) -> Converted | NotConverted:
    """Gives a schema that the strict mode of `target` takes, or the reason why there is none."""
    answer: Converted | NotConverted = loads(_contract_of(schema, options)._convert(target))
    return answer


def diff(
    old: object, new: object, *, declared_only: bool = False, **options: Unpack[SchemaOptions]
) -> Diff:
    """Tells whether every value of `old` is one of `new` (backward), and the reverse (forward).

    `declared_only` assumes that producers write only the members that their schema declares.
    """
    text = _contract_of(old, options)._diff(_contract_of(new, options), declared_only)
    answer: Diff = loads(text)
    return answer
