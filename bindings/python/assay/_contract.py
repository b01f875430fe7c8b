"""Compiles a schema into a contract, which checks one reply, whole or as it arrives."""

from __future__ import annotations

import os
import warnings
from collections.abc import AsyncIterable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack, overload

from . import _core
from ._batches import Batches
from ._errors import POLICY_URI, AssayError, PolicyError, SchemaError, SchemaWarning
from ._events import event_json
from ._models import Models
from ._options import Adapter, ContractOptions, Given, Value
from ._problems import Check
from ._receipts import Key
from ._records import Case, Cases
from ._result import Result, Results, loads, worst_of
from ._sources import (
    DIALECTS,
    FORMAT_MODES,
    Loader,
    choice,
    document_of,
    place_in_file,
    plain,
    pointers_of,
    reading,
)
from ._stream import Stream, StreamOptions
from ._typed import Typed
from ._watch import AsyncWatch, Event, Watch, watch

if TYPE_CHECKING:
    from typing_extensions import TypeForm


SETTINGS_OF_FIRST_RELEASE = 8
NO_EXAMPLE: Any = object()
# Made once, since making it takes a sixth of the time to check a short reply.
USUAL_READING = reading()


class Contract(Batches, Typed[Value]):
    """A compiled schema with its options. It pickles, and any number of threads may share it.

    `schema` is a dict, JSON text, a Path, a provider's tool definitions, any type that pydantic
    takes, or a list of such types as tools. `policy` is a dict, JSON text or a Path. `checks` are
    functions that give `Problem`s for a value. `resources` gives referenced documents by URI; none
    is fetched. `pointer` says where in its document the schema is. A limit of 0 is the default.

    `grounded` has JSON Pointers to the parts that must stand in the `context` of a check, which is
    text, or JSON such as a list of messages. `spans` adds where each was found.

    In every method a str or bytes is text, and anything else is a parsed value.
    """

    @overload
    def __init__(
        self: Contract[Any], schema: str | bytes | None, **options: Unpack[ContractOptions]
    ) -> None: ...

    @overload
    def __init__(
        self: Contract[Given],
        schema: type[Given] | Adapter[Given],
        **options: Unpack[ContractOptions],
    ) -> None: ...

    @overload
    def __init__(
        self: Contract[Given], schema: Sequence[type[Given]], **options: Unpack[ContractOptions]
    ) -> None: ...

    @overload
    def __init__(
        self: Contract[Given], schema: TypeForm[Given], **options: Unpack[ContractOptions]
    ) -> None: ...

    @overload
    def __init__(
        self: Contract[Any], schema: object, **options: Unpack[ContractOptions]
    ) -> None: ...

    def __init__(
        self,
        schema: object,
        *,
        policy: object = None,
        grounded: Iterable[str] = (),
        checks: Iterable[Check] = (),
        strict: bool = False,
        formats: Literal["off", "hint", "assert"] | None = None,
        target: str | None = None,
        dialect: str | None = None,
        pointer: str = "",
        resources: Mapping[str, object] | None = None,
        max_record_bytes: int = 0,
        max_steps_per_byte: int = 0,
        max_findings: int = 0,
    ) -> None:
        file = Path(schema).resolve() if isinstance(schema, os.PathLike) else None
        limits = (max_record_bytes, max_steps_per_byte, max_findings)
        if min(limits) < 0:
            raise ValueError("a limit can't be negative")
        models = Models.of(schema)
        settings = (
            _read(models.schema if models else schema, SchemaError),
            None if policy is None else _read(policy, PolicyError),
            file.as_uri() if file else "",
            pointer,
            choice("dialect", dialect, DIALECTS),
            choice("formats", formats, FORMAT_MODES),
            strict,
            limits,
            pointers_of(grounded, "grounded"),
            target,
        )
        loader = Loader(resources or {}, file)
        loader.sources |= {POLICY_URI: policy, file.as_uri() if file else "": schema}
        self._compile(settings, loader)
        # A pointer picks a part of the schema, which the type does not describe.
        self._models = None if pointer else models
        self._checks = tuple(checks)
        for place, message in self._warnings():
            text = b": ".join(filter(None, (place, message))).decode(errors="replace")
            warnings.warn(text, SchemaWarning, stacklevel=2)

    def _compile(self, settings: tuple[Any, ...], loader: Loader) -> None:
        try:
            arguments: tuple[Any, ...] = (*settings, loader)
            _core.Compiled.__init__(self, *arguments)
        except AssayError as error:
            kind = PolicyError if error.uri == POLICY_URI else SchemaError
            raise kind.like(place_in_file(error, loader.sources.get(error.uri))) from None
        self._state = (settings, loader.loaded)

    def __reduce__(self) -> tuple[Callable[..., Contract], tuple[Any, ...]]:
        source = self._models.source_to_pickle() if self._models else None
        return _restore, (type(self), *self._state, source, self._checks)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def check(
        self,
        reply: object,
        *,
        tool: str | None = None,
        bare: bool = False,
        sign: Key | None = None,
        context: object = None,
        spans: bool = False,
    ) -> Result:
        """The whole gate on one reply. If it holds several tool calls, this is the worst result.

        A reply is the model's own text or value. A provider's response fails: use `check_response`.

        `tool` names the tool that it is for, `bare` forbids text around the JSON, and `sign` is a
        private key for a receipt.
        """
        self._require_context(context)
        how = USUAL_READING
        if tool is not None or bare or context is not None or spans:
            how = reading(tool=tool, bare=bare, context=context, spans=spans)
        return worst_of([*map(Result, self._check((plain(reply),), how, sign))])

    def check_response(
        self,
        response: object,
        *,
        provider: str = "any",
        tool: str | None = None,
        sign: Key | None = None,
        context: object = None,
        spans: bool = False,
    ) -> Results:
        """A result for each choice or tool call of a response. The list is true if all pass."""
        self._require_context(context)
        how = reading(provider, tool, context=context, spans=spans)
        return Results(map(Result, self._check((plain(response),), how, sign)))

    def stream(
        self,
        *,
        provider: str | None = None,
        tool: str | None = None,
        bare: bool = False,
        elements: str | None = None,
        untagged_reasoning: bool = False,
        allow_runaway: bool = False,
        runaway_bytes: int = 0,
        context: object = None,
        spans: bool = False,
    ) -> Stream:
        """Checks one reply while it arrives, and stops as soon as it can no longer pass.

        A str is the model's own text, and bytes are that or the body of a streamed response. With
        a `provider`, both are a body; with "none", both are text. `elements` is a JSON Pointer,
        such as "/rows/*", to what `Stream.elements` gives.

        `untagged_reasoning` is for a model that may reason with no opening tag. A loop is stopped
        after `runaway_bytes`, where 0 is the default, unless `allow_runaway` is set.
        """
        if runaway_bytes < 0:
            raise ValueError("a limit can't be negative")
        self._require_context(context)
        how = reading(provider, tool, bare=bare, context=context, spans=spans)
        stream = Stream(
            self, how, elements, runaway_bytes, allow_runaway, untagged_reasoning, event_json
        )
        stream._examiner = self._examiner()
        return stream

    @overload
    def watch(
        self,
        source: AsyncIterable[Event] | AbstractAsyncContextManager[AsyncIterable[Event]],
        **options: Unpack[StreamOptions],
    ) -> AsyncWatch[Event]: ...

    @overload
    def watch(
        self,
        source: Iterable[Event] | AbstractContextManager[Iterable[Event]],
        **options: Unpack[StreamOptions],
    ) -> Watch[Event]: ...

    def watch(
        self, source: object, **options: Unpack[StreamOptions]
    ) -> Watch[Any] | AsyncWatch[Any]:
        """Passes on the events of an SDK's stream, and closes it once the reply can't pass.

        `source` is what `create(stream=True)` or a stream helper of `openai` or `anthropic` gives,
        sync or async, or any iterable of pieces. The options are those of `stream`.
        """
        return watch(self.stream(**options), source)

    def validate(self, json: object) -> Result:
        """JSON Schema alone, as specified, with findings."""
        return Result(self._judge((plain(json),), True, reading(), None)[0])

    def cases(
        self, *, example: object = NO_EXAMPLE, max: int = 256, tool: str | None = None
    ) -> Cases:
        """Checked boundary and negative cases. `example` is a valid value to start from."""
        if max < 1:
            raise ValueError("max must be at least 1")
        start = None if example is NO_EXAMPLE else _core.serialize(example)
        made = loads(self._cases(start, tool, max))
        cases = Cases(Case(**case) for case in made["cases"])
        cases.coverage = made["coverage"]
        return cases


def _read(source: object, kind: type[AssayError]) -> bytes:
    try:
        return document_of(source)
    except AssayError as error:
        raise kind.like(error) from None


def _restore(
    kind: type[Contract],
    settings: tuple[Any, ...],
    loaded: dict[str, bytes],
    source: object = None,
    checks: tuple[Check, ...] = (),
) -> Contract:
    contract = kind.__new__(kind)
    # A pickle of release 0.1.0 ends before the grounded pointers.
    whole = (*settings, ()) if len(settings) == SETTINGS_OF_FIRST_RELEASE else settings
    contract._compile(whole, Loader(loaded, None))
    contract._models, contract._checks = Models.of(source), checks
    return contract
