"""Checks a DataFrame's column on a Spark cluster. Every executor needs assay-json and pyarrow."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import BinaryType, StringType, StructField, StructType

from ._arrow import SCHEMA
from ._contract import Contract
from ._sources import reading

__all__ = ["check"]


def check(
    frame: DataFrame,
    column: str,
    contract: Contract,
    *,
    output: str = "assay",
    envelope: str | None = None,
    tool: str | None = None,
    at: str | None = None,
    context: str | None = None,
) -> DataFrame:
    """Adds a struct column `output`, with the members that `Contract.check_arrow` gives.

    The contract travels as a pickle, and is compiled once for each task. A row that is null or
    malformed gets a failing result, and never fails the job.
    `context` names the column that holds each row's source text.
    """
    for name in (column,) if context is None else (column, context):
        if not isinstance(frame.schema[name].dataType, StringType | BinaryType):
            raise TypeError(f"the column {name!r} must hold strings or bytes")
    contract._require_context(context)
    if output in frame.columns:
        raise ValueError(f"there is a column {output!r} already; choose another output")
    reading(envelope)  # A misspelling is better told here than by every task.

    def check_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            contexts = None if context is None else batch[context]
            table = contract.check_arrow(
                batch[column], envelope=envelope, tool=tool, at=at, context=contexts
            )
            start = 0
            for results in table.to_batches():
                rows = batch.slice(start, len(results))
                start += len(results)
                arrays = [*rows.columns, results.to_struct_array()]
                yield pa.RecordBatch.from_arrays(arrays, [*rows.schema.names, output])

    result_field = StructField(output, from_arrow_type(pa.struct(SCHEMA)))
    return frame.mapInArrow(check_batches, StructType([*frame.schema.fields, result_field]))
