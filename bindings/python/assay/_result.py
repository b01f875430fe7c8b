"""What the gate says of one output."""

import json
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from ._errors import VerdictError

if TYPE_CHECKING:
    from ._core import Packed

FINDINGS_IN_AN_ERROR = 3


def loads(text: bytes) -> Any:
    """As json.loads, also for an integer of more digits than `int` will read."""
    try:
        return json.loads(text)
    except ValueError:
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits)))


class Verdict(StrEnum):
    """In the order of assay_verdict."""

    FAIL = "fail"
    REVIEW = "review"
    PASS = "pass"


class Content(StrEnum):
    CONTENT_PRESENT = "CONTENT_PRESENT"
    THIN_CONTENT = "THIN_CONTENT"
    VALID_BUT_EMPTY = "VALID_BUT_EMPTY"


VERDICTS = tuple(Verdict)


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a layer saw, at a JSON Pointer into the value."""

    layer: str
    code: str
    severity: str
    instance_location: str
    line: int
    column: int
    message: str
    params: dict[str, Any]
    keyword_location: str | None = None

    def __str__(self) -> str:
        return f"{self.instance_location}: {self.message}".removeprefix(": ")


@dataclass(frozen=True, slots=True)
class Span:
    """Where in the context a grounded value was found. `start` and `end` count bytes of UTF-8."""

    instance_location: str
    match: str
    context_location: str | None
    start: int
    end: int
    text: str


class Result:
    """Its members are those of the command's result record. It is true only for a pass."""

    def __init__(self, packed: "Packed") -> None:
        _, verdict, needs_approval, self._rank, self._json, value, feedback, receipt = packed
        self._value = value
        self._feedback = feedback
        self._receipt = receipt
        self.verdict = VERDICTS[verdict]
        self.needs_approval = bool(needs_approval)

    @cached_property
    def _record(self) -> Any:
        return loads(self._json)

    def _text(self, name: str) -> str | None:
        text: str | None = self._record.get(name)
        return text

    @property
    def reply(self) -> str:
        """Either "ok", or why there is no value, such as "truncated"."""
        return str(self._record["reply"])

    @property
    def valid(self) -> bool | None:
        """The schema's verdict; None where there is none."""
        valid: bool | None = self._record["valid"]
        return valid

    @property
    def content(self) -> Content | None:
        """None unless the value is valid and was checked."""
        content = self._text("content")
        return Content(content) if content else None

    @property
    def sha256(self) -> str | None:
        """Of the value's canonical form."""
        return self._text("sha256")

    @property
    def id(self) -> Any:
        return self._record["id"]

    @property
    def source(self) -> str | None:
        """The path of the file that it came from, if any."""
        return self._text("source")

    @property
    def line(self) -> int:
        """Where its record starts, from 1."""
        return int(self._record["line"])

    @property
    def index(self) -> int:
        """Which choice or tool call of the input this is, from 0."""
        return int(self._record["index"])

    @property
    def findings_omitted(self) -> int:
        """Those beyond the limit on findings."""
        return int(self._record.get("findings_omitted", 0))

    @property
    def tool(self) -> str | None:
        return self._text("tool")

    @property
    def call_id(self) -> str | None:
        return self._text("call_id")

    @cached_property
    def findings(self) -> list[Finding]:
        return [Finding(**finding) for finding in self._record["findings"]]

    @cached_property
    def spans(self) -> list[Span]:
        """Empty unless the check was asked for them."""
        return [Span(**span) for span in self._record.get("spans", ())]

    @cached_property
    def value(self) -> Any:
        """The JSON that was checked, without any text around it; None if there was none."""
        return loads(self._value) if self._value else None

    @property
    def value_json(self) -> str | None:
        """The same as compact text, with its numbers as they were written."""
        return self._value.decode() or None

    @property
    def feedback(self) -> str | None:
        """A short text to send back to the model for a retry; None for a pass."""
        return self._feedback.decode() or None

    @property
    def receipt(self) -> dict[str, Any] | None:
        """The signed envelope, where a key was given and the value has a hash."""
        receipt: dict[str, Any] | None = loads(self._receipt or b"null")
        return receipt

    def to_dict(self) -> dict[str, Any]:
        """The result record."""
        record: dict[str, Any] = loads(self._json)
        return record | {"receipt": self.receipt} if self._receipt else record

    def raise_for_verdict(self, *, accept_review: bool = False) -> Self:
        """Raises VerdictError unless this is a pass. A call that needs approval always raises."""
        if self or (accept_review and self.verdict is Verdict.REVIEW and not self.needs_approval):
            return self
        telling = [found for found in self.findings if found.severity != "low"] or self.findings
        reasons = "; ".join(map(str, telling[:FINDINGS_IN_AN_ERROR]))
        raise VerdictError(f"{self.verdict}: {reasons}", self)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PASS

    def __repr__(self) -> str:
        return f"<Result {self.verdict}: {[str(finding) for finding in self.findings]}>"


class Results(list[Result]):
    """A list that is true only if it has results and all of them pass."""

    def __bool__(self) -> bool:
        return len(self) > 0 and all(self)

    def raise_for_verdict(self, *, accept_review: bool = False) -> Self:
        """As `Result.raise_for_verdict`, for each. The error tells of the worst."""
        try:
            for result in sorted(self, key=lambda result: -result._rank):
                result.raise_for_verdict(accept_review=accept_review)
        except VerdictError as error:
            error.results = list(self)
            raise
        return self


def worst_of(results: list[Result]) -> Result:
    if len(results) == 1:
        return results[0]
    return max(results, key=lambda result: result._rank)
