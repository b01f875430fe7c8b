"""Runs a model's validators and the user's checks for the core, which joins what they find."""

from typing import Any

from ._models import Models
from ._problems import Check, Problem, problems_from
from ._result import loads

# As assay_severity numbers them.
SEVERITIES = {"low": 1, "medium": 2, "high": 3}


class Examiner:
    """Is called for each value that fits the schema. With `keeps`, `values` has what was built."""

    def __init__(self, models: Models | None, checks: tuple[Check, ...], keeps: bool) -> None:
        self._models = models
        self._checks = checks
        self._keeps = keeps
        self.values: list[Any] = []

    def __call__(self, tool: bytes | None, text: bytes) -> list[tuple[str, int, bytes, bytes]]:
        value, problems = self._build(tool.decode(errors="replace") if tool else None, text)
        if not problems:
            problems = [found for check in self._checks for found in problems_from(check, value)]
        if self._keeps:
            self.values.append(value)
        return [
            (found.code, SEVERITIES[found.severity], _utf8(found.message), _utf8(found.at))
            for found in problems
        ]

    def _build(self, tool: str | None, text: bytes) -> tuple[Any, list[Problem]]:
        try:
            return self._models.build(tool, text) if self._models else (loads(text), [])
        except RecursionError:
            return None, [Problem("the value is nested too deeply to read", code="too_large")]


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
