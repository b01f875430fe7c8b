"""Comparisons and test cases."""

from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class Comparison:
    """Whether runs of one prompt gave one value."""

    consistency: str
    """One of "stable", "drift" and "not_comparable", the last for fewer than two valid runs."""
    schema_sha256: str | None
    runs: list[dict[str, Any]]
    """The result record of each run. Its `input` is the index of the run as it was given."""
    groups: list[dict[str, Any]]
    """Each has a `sha256`, and the indexes of its `runs`."""
    changes: list[dict[str, Any]]
    """Each has an `instance_location`, and the `values` that the groups have there."""
    changes_omitted: int = 0
    """Those beyond the limit on findings."""
    id: Any = None
    missing: list[str] = field(default_factory=list)
    """The runs that lack this item."""
    items: list[Self] = field(default_factory=list)
    """If the runs hold several calls or elements, the comparison of each. This one is the worst."""

    @classmethod
    def _from_json(cls, item: dict[str, Any]) -> Self:
        members = {name: item[name] for name in cls.__match_args__ if name in item}
        members["items"] = [cls._from_json(part) for part in item.get("items", ())]
        return cls(**members)


@dataclass(frozen=True, slots=True)
class Case:
    """A value with its checked label."""

    id: str
    valid: bool
    keyword: str | None
    keyword_location: str
    instance_location: str
    description: str
    value: Any

    def __str__(self) -> str:
        return f"{self.id} {self.instance_location} {self.description}"


class Cases(list[Case]):
    """A list of cases. `coverage` has the counts, and the assertions that got no case."""

    coverage: dict[str, Any]
