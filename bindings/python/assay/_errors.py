"""The exceptions. A reply that fails its check is a result, and raises nothing."""

from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from ._result import Result

POLICY_URI = "urn:assay:policy"
# To ask again after these would be to look for a way around them, or could mend nothing.
FINAL_CODES = frozenset({"denied", "no_context", "refusal_text", "refused"})


class AssayError(ValueError):
    """Something that assay can't use. The place is empty or 0 where there is none.

    `code` is for programs to test. Unlike `message`, it is the same in every release.
    """

    code = "invalid_input"

    def __init__(
        self, message: str, uri: str = "", pointer: str = "", line: int = 0, column: int = 0
    ) -> None:
        super().__init__(message, uri, pointer, line, column)
        self.message = message
        self.uri = uri
        self.pointer = pointer
        self.line = line
        self.column = column

    def __str__(self) -> str:
        file = self.uri if self.uri.startswith("file:") else ""
        position = f"line {self.line}, column {self.column}" if self.line else ""
        return ": ".join(filter(None, (file, position, self.pointer, self.message)))

    def at(self, uri: str, line: int, column: int) -> Self:
        """The same fault, at another place."""
        moved = type(self)(self.message, uri, self.pointer, line, column)
        moved.code = self.code
        return moved

    @classmethod
    def like(cls, error: "AssayError") -> Self:
        """The same fault, as this kind of error."""
        return cls(*error.args)


class SchemaError(AssayError):
    """The schema can't be used."""

    code = "invalid_schema"


class PolicyError(AssayError):
    """The policy can't be used."""

    code = "invalid_policy"


class LimitError(AssayError):
    """A limit was reached, so there is no answer either way."""

    code = "limit_exceeded"


class VerificationError(AssayError):
    """The receipt does not hold."""

    code = "not_verified"


class VerdictError(AssayError):
    """From `parse`, `ask` and `raise_for_verdict`.

    `result` has the findings and the feedback. Of a reply's several `results`, it is the worst.
    """

    code = "not_passed"

    def __init__(self, message: str, result: "Result") -> None:
        super().__init__(message)
        self.args = (message, result)
        self.result = result
        self.results = [result]

    @property
    def can_retry(self) -> bool:
        """False for a refusal, a denied call, one that needs approval, or a missing context."""
        return not any(
            result.needs_approval
            or (found.code in FINAL_CODES and found.severity != "low")
            or (found.code == "no_json" and found.params.get("refusal"))
            for result in self.results
            for found in result.findings
        )


class SchemaWarning(UserWarning):
    """Something in a schema is legal, but probably not what its author meant."""


def from_core(
    status: str, code: str, message: bytes, uri: bytes, pointer: bytes, line: int, column: int
) -> AssayError:
    """The extension calls this for a status other than OK."""
    is_limit = status == "limit"
    unexplained = (
        "a limit was reached" if is_limit else "an argument, such as a JSON Pointer, is malformed"
    )
    text, where, path = (part.decode(errors="replace") for part in (message, uri, pointer))
    error = (LimitError if is_limit else AssayError)(text or unexplained, where, path, line, column)
    error.code = code or error.code
    return error
