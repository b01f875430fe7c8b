"""Turns what users give as a schema, a policy or a reply into JSON text."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

from . import _core
from ._errors import AssayError

ENVELOPES, DIALECTS, FORMAT_MODES = _core.choices()


def choice(name: str, given: str | None, words: Sequence[str | None]) -> int:
    """The words are in the order of assay.h's enumerators."""
    if given not in words:
        raise ValueError(f"{name} must be one of {', '.join(filter(None, words))}, not {given!r}")
    return words.index(given)


def reading(
    envelope: str | None = None,
    tool: str | None = None,
    at: str | None = None,
    id: str | None = None,
    bare: bool = False,
    *,
    skip_missing: bool = False,
    context: object = None,
    context_at: str | None = None,
    spans: bool = False,
    schema_at: str | None = None,
) -> "_core.Reading":
    """With no envelope stated, the input is the model's own, and a provider's response fails."""
    is_unstated = envelope is None
    chosen = choice("envelope", "none" if is_unstated else envelope, ENVELOPES)
    if context is not None and context_at is not None:
        raise ValueError("give only one of context and context_at")
    source = None if context is None else text_of(plain(context))
    return (
        chosen,
        tool,
        at,
        id,
        bare,
        skip_missing,
        is_unstated,
        source,
        context_at,
        spans,
        schema_at,
    )


def plain(reply: object) -> object:
    """A pydantic object, such as an SDK's response, goes in as the JSON that it stands for."""
    if type(reply) in (str, bytes):
        return reply
    if isinstance(reply, list | tuple) and reply and is_instance(reply[0]):
        parts = (
            text_of(plain(part)) if is_instance(part) else _core.serialize(part) for part in reply
        )
        return b"[" + b",".join(parts) + b"]"
    dump = getattr(reply, "model_dump_json", None)
    if not dump and is_instance(reply):
        return dataclass_json(reply)
    if not dump or isinstance(reply, type):
        return reply
    # The response of OpenAI's `parse` helper holds a value of another type than it declares, which
    # pydantic 2 would warn of. With pydantic 1, the SDKs refuse this option.
    quiet = {"warnings": False} if hasattr(reply, "__pydantic_serializer__") else {}
    text = dump(by_alias=True, **quiet)
    # pydantic writes NaN and infinity as null, which the schema might allow.
    if "null" in text:
        refuse_non_finite(getattr(reply, "model_dump", dict)(by_alias=True, **quiet))
    return text


def is_instance(value: object) -> bool:
    """Of a pydantic model or a dataclass."""
    has_fields = hasattr(value, "model_dump_json") or hasattr(value, "__dataclass_fields__")
    return has_fields and not isinstance(value, type)


def dataclass_json(instance: object) -> bytes:
    try:
        from pydantic import TypeAdapter
    except ImportError:
        raise TypeError("a dataclass is JSON only with the package pydantic") from None
    adapter = TypeAdapter(type(instance))
    refuse_non_finite(adapter.dump_python(instance))
    return adapter.dump_json(instance, by_alias=True)


def refuse_non_finite(value: object) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{value} within a pydantic object is not JSON")
    if isinstance(value, dict | list | tuple | set | frozenset):
        for part in value.values() if isinstance(value, dict) else value:
            refuse_non_finite(part)


def several(given: Iterable[object], what: str) -> Iterator[object]:
    """Refuses what can be iterated, but would give characters, keys or the names of columns."""
    is_one = isinstance(given, str | bytes | bytearray | memoryview | Mapping)
    if is_one or hasattr(given, "columns") or hasattr(given, "model_dump_json"):
        raise TypeError(f"{what} must be a list or the like, not {type(given).__name__}")
    return iter(given)


def text_of(given: object) -> bytes:
    """A str or bytes is JSON text already."""
    if isinstance(given, str):
        return given.encode(errors="surrogatepass")
    if isinstance(given, bytes | bytearray | memoryview):
        return bytes(given)
    return _core.serialize(given)


def read_file(path: Path) -> bytes:
    """The JSON text of a file of JSON or YAML, which may be in gzip or UTF-16."""
    with path.open("rb", buffering=0) as file:
        try:
            return _core.read_document(file.fileno(), os.fsencode(path))
        except AssayError as error:
            raise error.at(path.resolve().as_uri(), error.line, error.column) from None


def place_in_file(error: AssayError, source: object) -> AssayError:
    """The core saw only JSON text, so its line and column are not yet those of a YAML file."""
    if not (error.line and isinstance(source, os.PathLike) and Path(source).is_file()):
        return error
    with Path(source).open("rb", buffering=0) as file:
        line, column = _core.locate(file.fileno(), os.fsencode(source), error.line, error.column)
    return error.at(error.uri, line, column)


def document_of(source: object) -> bytes:
    """From a file, a pydantic model or TypeAdapter, JSON text, or a value or an instance."""
    if isinstance(source, os.PathLike):
        return read_file(Path(source))
    if isinstance(source, list | tuple) and source and all(map(is_instance, source)):
        return b"[" + b",".join(map(document_of, source)) + b"]"
    if is_instance(source) and hasattr(source, "model_dump_json"):
        # An SDK's object has None for each member that was not sent.
        return text_of(source.model_dump_json(by_alias=True, exclude_none=True))
    describe = getattr(source, "model_json_schema", None) or getattr(source, "json_schema", None)
    return text_of(describe() if callable(describe) else plain(source))


class Loader:
    """Serves referenced documents, and remembers them so that a pickle needs no files."""

    def __init__(self, resources: Mapping[str, object], schema_file: Path | None) -> None:
        self.resources = resources
        self.schema_file = schema_file
        self.loaded: dict[str, bytes] = {}
        self.sources: dict[str, object] = {}

    def __call__(self, uri: str) -> bytes | None:
        source = self.resources[uri] if uri in self.resources else self.file_for(uri)
        if source is not None:
            self.loaded[uri] = document_of(source)
            self.sources[uri] = source
        return self.loaded.get(uri)

    def file_for(self, uri: str) -> Path | None:
        """Only a schema that came from a file may reference files."""
        if not self.schema_file:
            return None
        address = urlsplit(uri if uri.startswith("file:") else self.beside_id(uri))
        host = "" if address.netloc in ("", "localhost") else f"//{address.netloc}"
        path = Path(url2pathname(host + address.path))
        if address.scheme != "file" or not path.is_absolute():
            return None
        # Windows would reach another host over the network, so only the schema's own share is read.
        is_remote = bool(host) or path.drive.startswith("\\")
        is_own_share = bool(path.drive) and path.drive == self.schema_file.drive
        return path if (is_own_share or not is_remote) and path.is_file() else None

    def beside_id(self, uri: str) -> str:
        """A URI in the folder of the schema's `$id` is a file in the schema's own folder."""
        assert self.schema_file
        try:
            folder = urljoin(json.loads(read_file(self.schema_file))["$id"], ".")
        except (ValueError, KeyError, TypeError):
            return uri
        is_beside = folder and uri.startswith(folder)
        return (
            urljoin(self.schema_file.as_uri(), "./" + uri.removeprefix(folder))
            if is_beside
            else uri
        )


def pointers_of(given: Iterable[str], name: str) -> tuple[bytes, ...]:
    pointers = tuple(text_of(pointer) for pointer in several(given, name))
    if any(b"\0" in pointer for pointer in pointers):
        raise ValueError(f"a pointer in {name} can't hold a NUL")
    return pointers
