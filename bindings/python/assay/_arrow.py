"""Columns in and tables out. The extension reads the one and fills the buffers of the other."""

from collections.abc import Iterator, Mapping
from typing import Any

try:
    import pyarrow as pa
    import pyarrow.compute as pc
except ImportError as error:
    raise ImportError("check_arrow needs the package pyarrow, or the extra [arrow]") from error

from . import _core
from ._base import Base

# In the order of arrow.c.
RESULT_TEXTS = ("verdict", "reply", "valid", "content", "sha256", "tool", "value", "feedback")
FINDING_TEXTS = ("layer", "code", "severity", "instance_location", "message")
OFFSET_BYTES = 8

FINDING = pa.struct([(name, pa.string()) for name in FINDING_TEXTS])
SCHEMA = pa.schema(
    [(name, pa.bool_() if name == "valid" else pa.string()) for name in RESULT_TEXTS]
    + [("findings", pa.list_(FINDING))]
)


def bytes_of(cell: object) -> object:
    return cell.encode(errors="surrogatepass") if isinstance(cell, str) else cell


def array_of(column: Any) -> pa.Array | pa.ChunkedArray:
    if isinstance(column, pa.Array | pa.ChunkedArray):
        return column
    # pyarrow would cut numpy's strings of fixed width at their first NUL.
    if getattr(getattr(column, "dtype", None), "kind", None) in ("U", "S"):
        column = column.tolist()
    try:
        return (pa.chunked_array if hasattr(column, "__arrow_c_stream__") else pa.array)(column)
    except UnicodeEncodeError:
        return pa.array([bytes_of(cell) for cell in column], pa.large_binary(), from_pandas=True)


def chunks_of(column: Any) -> list[pa.Array]:
    if isinstance(column, str | bytes | bytearray | memoryview | Mapping):
        raise TypeError(f"the column must hold strings or bytes, not be a {type(column).__name__}")
    # A pandas frame would bring its index along as a second column.
    if hasattr(column, "iloc") and column.shape[1:] == (1,):
        column = column.iloc[:, 0]
    array = array_of(column)
    chunked = pa.chunked_array([array]) if isinstance(array, pa.Array) else array
    # A table of one column, such as a query's result, comes as structs.
    is_table = hasattr(type(column), "columns") or isinstance(column, pa.RecordBatchReader)
    if is_table and pa.types.is_struct(chunked.type) and chunked.type.num_fields == 1:
        chunked = chunked.flatten()[0]
    if isinstance(chunked.type, pa.BaseExtensionType):
        chunked = chunked.cast(chunked.type.storage_type)
    kind = chunked.type.value_type if pa.types.is_dictionary(chunked.type) else chunked.type
    if not any(word in str(kind).split("_") for word in ("string", "binary", "null")):
        raise TypeError(f"the column must hold strings or bytes, not {chunked.type}")
    is_plain = chunked.type in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())
    return list((chunked if is_plain else chunked.cast(pa.large_binary())).chunks)


def texts_of(offsets: bytes, data: bytes) -> pa.Array:
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    count = len(offsets) // OFFSET_BYTES - 1
    return pa.Array.from_buffers(pa.large_string(), count, buffers).cast(pa.string())


def batch_of(buffers: list[bytes]) -> pa.RecordBatch:
    pairs = list(zip(buffers[::2], buffers[1::2], strict=True))
    texts = [texts_of(*pair) for pair in pairs[: len(RESULT_TEXTS)]]
    columns = [pc.if_else(pc.equal(text, ""), None, text) for text in texts]
    (list_offsets, _), *finding_pairs = pairs[len(RESULT_TEXTS) :]
    ends = pa.Array.from_buffers(pa.int64(), len(texts[0]) + 1, [None, pa.py_buffer(list_offsets)])
    findings = pa.StructArray.from_arrays(
        [texts_of(*pair) for pair in finding_pairs], FINDING_TEXTS
    )
    columns.append(pa.ListArray.from_arrays(ends.cast(pa.int32()), findings))
    typed = [column.cast(field.type) for column, field in zip(columns, SCHEMA, strict=True)]
    return pa.RecordBatch.from_arrays(typed, schema=SCHEMA)


def batches_of(
    contract: Base, chunk: pa.Array, reading: "_core.Reading", contexts: pa.Array | None
) -> Iterator[pa.RecordBatch]:
    """The extension stops after some megabytes, so that Ctrl-C is answered."""
    start = 0
    while start < len(chunk):
        schema, array = chunk.slice(start).__arrow_c_array__()
        beside = () if contexts is None else contexts.slice(start).__arrow_c_array__()
        batch = batch_of(
            contract._check_arrow(schema, array, reading, contract._examiner(), *beside)
        )
        start += len(batch)
        yield batch


def pairs_of(column: object, contexts: object) -> list[tuple[pa.Array, pa.Array | None]]:
    """Chunks of the replies, each with the same rows of the contexts, if there are any."""
    replies = chunks_of(column)
    if contexts is None:
        return [(chunk, None) for chunk in replies]
    sources = chunks_of(contexts)
    counts = sum(map(len, replies)), sum(map(len, sources))
    if counts[0] != counts[1]:
        raise ValueError(f"there are {counts[0]} replies, but {counts[1]} contexts")
    if counts[0] == 0:
        return []
    table = pa.table({"reply": pa.chunked_array(replies), "context": pa.chunked_array(sources)})
    return [(batch["reply"], batch["context"]) for batch in table.to_batches()]


def check_column(
    contract: Base, column: object, reading: "_core.Reading", contexts: object
) -> pa.Table:
    batches = [
        batch
        for chunk, beside in pairs_of(column, contexts)
        for batch in batches_of(contract, chunk, reading, beside)
    ]
    return pa.Table.from_batches(batches, SCHEMA)
