"""One reply, checked while it arrives."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from . import _core
from ._examiner import Examiner
from ._result import Result, Results, loads, worst_of


class StreamOptions(TypedDict, total=False):
    """The arguments of `Contract.stream`."""

    provider: str | None
    tool: str | None
    bare: bool
    elements: str | None
    untagged_reasoning: bool
    allow_runaway: bool
    runaway_bytes: int
    context: object
    spans: bool


@dataclass(frozen=True, slots=True)
class Provisional:
    """A part of a reply that may still fail. Show it, but act only on a result."""

    pointer: str
    value: Any
    provisional: Literal[True] = True


class Stream(_core.Stream):
    """From `Contract.stream`. Call `feed` while it is true, and then `finish`."""

    __slots__ = ("_examiner",)
    _examiner: Examiner | None

    def partial(self) -> Provisional | None:
        """The value so far, with what is open closed; None if none has begun."""
        text = self._partial()
        return Provisional("", loads(text)) if text else None

    def elements(self) -> list[Provisional]:
        """The values at the pointer `elements` that have closed, and fit, since the last call."""
        return [
            Provisional(pointer.decode(errors="surrogatepass"), loads(text))
            for pointer, text in iter(self._next_element, None)
        ]

    def finish(self) -> Result:
        """Ends the reply. Of several choices or tool calls, this is the worst result."""
        return worst_of(self.finish_all())

    def finish_all(self) -> Results:
        """Ends the reply, with a result for each choice or tool call. A stopped one has one."""
        return Results(map(Result, self._finish(self._examiner)))
