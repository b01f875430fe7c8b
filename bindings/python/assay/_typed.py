"""The part of a contract that gives values of the user's own types."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Generic, Unpack, overload

from . import _core
from ._asking import ask
from ._base import Base
from ._errors import AssayError
from ._examiner import Examiner
from ._options import ParseOptions, Value
from ._result import Result, Results
from ._sources import plain, reading


class Typed(Base, Generic[Value]):
    """A base of `Contract`."""

    def is_valid(self, json: object, /) -> bool:
        """The verdict of JSON Schema alone, by the fastest way. Malformed text is not valid."""
        try:
            return _core.Compiled.is_valid(self, json)
        except TypeError:
            return _core.Compiled.is_valid(self, plain(json))

    def parse(self, reply: object, **options: Unpack[ParseOptions]) -> Value:
        """The value of a reply that passes, as the schema's type. Otherwise raises VerdictError.

        A reply is the model's text, a value, or a provider's response as a dict or an SDK's object.
        The options are those of `parse_all`, which is for a reply with several calls or choices.
        """
        values = self.parse_all(reply, **options)
        if len(values) > 1:
            raise AssayError(f"the reply holds {len(values)} calls or choices; use parse_all")
        return values[0]

    def parse_all(
        self,
        reply: object,
        *,
        accept_review: bool = False,
        provider: str | None = None,
        tool: str | None = None,
        bare: bool = False,
        context: object = None,
    ) -> list[Value]:
        """The value of each tool call or choice. Raises VerdictError unless all of them pass.

        A review raises too, unless `accept_review` is set; a call that needs approval always does.
        Text is the model's own unless a `provider` is named. The rest is as for `check`.
        """
        self._require_context(context)
        is_text = isinstance(reply, str | bytes | bytearray | memoryview)
        how = reading(provider or (None if is_text else "auto"), tool, bare=bare, context=context)
        examiner = Examiner(self._models, self._checks, keeps=True)
        results = Results(map(Result, self._judge((plain(reply),), False, how, examiner)))
        results.raise_for_verdict(accept_review=accept_review)
        if len(examiner.values) != len(results):
            raise AssayError("the reply is allowed, but holds no JSON value")
        return examiner.values

    @overload
    def ask(
        self,
        call: Callable[[str | None], Awaitable[object]],
        tries: int = 3,
        **options: Unpack[ParseOptions],
    ) -> Coroutine[Any, Any, Value]: ...

    @overload
    def ask(
        self, call: Callable[[str | None], object], tries: int = 3, **options: Unpack[ParseOptions]
    ) -> Value: ...

    def ask(
        self, call: Callable[[str | None], object], tries: int = 3, **options: Unpack[ParseOptions]
    ) -> Any:
        """Calls `call(None)`, then `call(feedback)`, until `parse` takes the reply.

        If `call` is async, await this. It raises the last VerdictError after `tries` calls, and at
        once for a refusal, a denied call or one that needs approval.
        """
        self._require_context(options.get("context"))
        return ask(call, lambda reply: self.parse(reply, **options), tries)
