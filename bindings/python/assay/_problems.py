"""What a user's own check reports."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Problem:
    """Becomes a finding. `at` is a JSON Pointer; "high" fails, and "medium" asks for review."""

    message: str
    at: str = ""
    severity: Literal["high", "medium", "low"] = "high"
    code: str = "check"

    def __post_init__(self) -> None:
        if self.severity not in ("high", "medium", "low"):
            raise ValueError(f"severity must be high, medium or low, not {self.severity!r}")
        if self.at and not self.at.startswith("/"):
            raise ValueError(f"at must be a JSON Pointer, such as /total, not {self.at!r}")


Check: TypeAlias = Callable[[Any], Iterable[Problem | str] | Problem | str | None]
"""Takes a value that fits the schema. A str is the message of a high finding about the whole."""


def problems_from(check: Check, value: object) -> list[Problem]:
    """Any other answer raises, so that a check that returns False is never taken for content."""
    answer = check(value)
    if answer is None:
        return []
    is_several = isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Mapping)
    parts: Any = answer if is_several else [answer]
    return [_problem_from(part) for part in parts]


def _problem_from(part: object) -> Problem:
    if isinstance(part, str):
        return Problem(part)
    if isinstance(part, Problem):
        return part
    raise TypeError(f"a check gives Problems, messages or None, not {type(part).__name__}")
