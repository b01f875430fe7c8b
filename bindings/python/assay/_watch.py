"""Passes an SDK's stream on, checks it meanwhile, and closes it once the reply is lost.

There is a result only when the source has ended or the stream has stopped, so that the start of a
reply never stands for the whole.
"""

import inspect
from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from contextlib import AsyncExitStack, ExitStack
from typing import Any, Generic, Self, TypeVar

from ._errors import AssayError
from ._result import Result, Results, worst_of
from ._stream import Provisional, Stream

Event = TypeVar("Event")


class _Watching:
    def __init__(self, stream: Stream, source: Any) -> None:
        self._stream = stream
        self._source = source
        self._has_ended = False

    @property
    def stopped(self) -> bool:
        """Whether the reply was lost, and the source closed for that."""
        return not self._stream.can_pass

    def partial(self) -> Provisional | None:
        """As `Stream.partial`."""
        return self._stream.partial()

    def elements(self) -> list[Provisional]:
        """As `Stream.elements`."""
        return self._stream.elements()

    @property
    def results(self) -> Results:
        """One for each choice or tool call. Raises AssayError if the source broke off."""
        if not (self._has_ended or self.stopped):
            raise AssayError("the stream was not read to its end, so there is no result")
        return self._stream.finish_all()

    @property
    def result(self) -> Result:
        """The worst of those."""
        return worst_of(self.results)


class Watch(_Watching, Generic[Event]):
    """From `Contract.watch`. Iterate over the source's events, and then take `result`."""

    def __init__(self, stream: Stream, source: Any) -> None:
        super().__init__(stream, source)
        self._exits = ExitStack()
        if hasattr(source, "close"):
            self._exits.callback(source.close)
        self._events = self._pass_on()

    def _pass_on(self) -> Generator[Event, None, None]:
        with self._exits:
            source = self._source
            if not isinstance(source, Iterable):
                source = self._exits.enter_context(source)
            for event in source:
                if not self._stream.feed(event):
                    break
                yield event
            else:
                self._has_ended = True
                return
        # The connection is closed by now, however long the caller takes over the last event.
        yield event

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Event:
        return next(self._events)

    def finish(self) -> Result:
        """Reads what is left, and gives `result`."""
        for _ in self:
            pass
        return self.result

    def close(self) -> None:
        """Closes the source, read or not."""
        self._events.close()
        self._exits.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncWatch(_Watching, Generic[Event]):
    """As `Watch`, for `async for` and `async with`."""

    def __init__(self, stream: Stream, source: Any) -> None:
        super().__init__(stream, source)
        self._exits = AsyncExitStack()
        self._exits.push_async_callback(_close, source)
        self._events = self._pass_on()

    async def _pass_on(self) -> AsyncGenerator[Event, None]:
        async with self._exits:
            source = self._source
            if not isinstance(source, AsyncIterable):
                source = await self._exits.enter_async_context(source)
            async for event in source:
                if not self._stream.feed(event):
                    break
                yield event
            else:
                self._has_ended = True
                return
        yield event

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        return await anext(self._events)

    async def finish(self) -> Result:
        """Reads what is left, and gives `result`."""
        async for _ in self:
            pass
        return self.result

    async def aclose(self) -> None:
        """Closes the source, read or not."""
        await self._events.aclose()
        await self._exits.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.aclose()


async def _close(source: object) -> None:
    close = getattr(source, "aclose", None) or getattr(source, "close", None)
    closing = close() if close else None
    if inspect.isawaitable(closing):
        await closing


def watch(stream: Stream, source: object) -> Watch[Any] | AsyncWatch[Any]:
    """An SDK's helper is a context manager, which gives the events once it is entered."""
    is_one_piece = isinstance(source, str | bytes | dict) or hasattr(source, "model_dump")
    if isinstance(source, AsyncIterable):
        return AsyncWatch(stream, source)
    if not is_one_piece and (isinstance(source, Iterable) or hasattr(source, "__enter__")):
        return Watch(stream, source)
    if hasattr(source, "__aenter__"):
        return AsyncWatch(stream, source)
    raise TypeError(f"watch takes a stream of pieces or events, not {type(source).__name__}")
