"""A deterministic gate for the JSON that language models produce.

>>> contract = Contract({"required": ["total"]})
>>> contract.check('Here it is: {"total": 14}').raise_for_verdict().value
{'total': 14}
"""

from typing import Any, Literal

from . import _core
from ._contract import Contract
from ._errors import (
    AssayError,
    LimitError,
    PolicyError,
    SchemaError,
    SchemaWarning,
    VerdictError,
    VerificationError,
)
from ._file import FileResults
from ._problems import Problem
from ._receipts import generate_keys, verify
from ._records import Case, Cases, Comparison
from ._result import Content, Finding, Result, Results, Span, Verdict, loads
from ._scan import scan
from ._schema_tools import Converted, Diff, Lint, NotConverted, Target, Witness, convert, diff, lint
from ._sources import plain
from ._stream import Provisional, Stream
from ._summary import Summary
from ._watch import AsyncWatch, Watch

__all__ = [
    "AssayError",
    "AsyncWatch",
    "Case",
    "Cases",
    "Comparison",
    "Content",
    "Contract",
    "Converted",
    "Diff",
    "FileResults",
    "Finding",
    "LimitError",
    "Lint",
    "NotConverted",
    "PolicyError",
    "Problem",
    "Provisional",
    "Result",
    "Results",
    "SchemaError",
    "SchemaWarning",
    "Span",
    "Stream",
    "Summary",
    "Target",
    "Verdict",
    "VerdictError",
    "VerificationError",
    "Watch",
    "Witness",
    "canonicalize",
    "convert",
    "diff",
    "generate_keys",
    "hash",
    "lint",
    "run_tool",
    "scan",
    "verify",
]
__version__ = _core.version


def canonicalize(json: object) -> bytes:
    """The RFC 8785 form of JSON text or of a value. Raises AssayError if it has none."""
    return _core.canonicalize(plain(json))


def hash(json: object) -> str:
    """The SHA-256 of that form, in hexadecimal."""
    return _core.hash(plain(json))


def run_tool(
    name: Literal["json-schema-output-validate", "contract-cases"], request: object
) -> dict[str, Any]:
    """Answers a request to a wire contract with {"result": ...} or {"error": ...}."""
    response: dict[str, Any] = loads(_core.run_tool(name, request))
    return response
