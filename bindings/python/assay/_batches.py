"""The part of a contract that takes many replies at once: lists, files and columns."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._base import Base
from ._file import FilePath, FileResults, compare_runs
from ._receipts import Key, signer_of
from ._records import Comparison
from ._result import Result, loads, worst_of
from ._sources import plain, pointers_of, reading, several, text_of
from ._summary import Summary

if TYPE_CHECKING:
    import pyarrow

INPUTS_PER_CALL = 256
BYTES_PER_CALL = 4 << 20


class Batches(Base):
    """A base of `Contract`."""

    def check_many(
        self,
        replies: Iterable[object],
        *,
        tool: str | None = None,
        bare: bool = False,
        sign: Key | None = None,
        context: object = None,
        spans: bool = False,
    ) -> list[Result]:
        """As `check` for each reply, in order. Other threads run meanwhile."""
        self._require_context(context)
        how = reading(tool=tool, bare=bare, context=context, spans=spans)
        results: list[Result] = []
        for batch in _batches(several(replies, "replies")):
            by_input: list[list[Result]] = [[] for _ in batch]
            for packed in self._check(tuple(batch), how, sign):
                by_input[packed[0]].append(Result(packed))
            results += map(worst_of, by_input)
        return results

    def check_file(
        self,
        path: str | os.PathLike[str],
        *,
        at: str | None = None,
        skip_missing: bool = False,
        id: str | None = None,
        envelope: str = "auto",
        tool: str | None = None,
        bare: bool = False,
        input_format: str = "auto",
        sign: Key | None = None,
        context: object = None,
        context_at: str | None = None,
        schema_at: str | None = None,
        spans: bool = False,
        expected: str | None = None,
        group_by: str | None = None,
    ) -> FileResults:
        """Yields the results that `assay check` gives for a file, and then has their `summary`.

        The file is JSON, JSON Lines, YAML or text, and may be in gzip or UTF-16. `at` and `id` are
        JSON Pointers to each record's output and to its id. `skip_missing` leaves out the records
        and elements that have nothing at `at`. `schema_at` points to each record's own schema or
        tools, and needs `Contract(True)`. `expected` points to the right value, and `group_by` to
        what the summary counts apart, such as the model.
        """
        self._require_context(context, context_at)
        how = reading(
            envelope,
            tool,
            at,
            id,
            bare,
            skip_missing=skip_missing,
            context=context,
            context_at=context_at,
            schema_at=schema_at,
            spans=spans,
        )
        signer: tuple[Any, ...] = () if sign is None else signer_of(sign)
        batch = _core.FileBatch(self, how, expected, group_by, None, self._examiner(), *signer)
        return FileResults(batch, path, input_format)

    def compare_files(
        self,
        paths: Iterable[FilePath],
        *,
        ignore: Iterable[str] = (),
        at: str | None = None,
        skip_missing: bool = False,
        id: str | None = None,
        envelope: str = "auto",
        tool: str | None = None,
        bare: bool = False,
        input_format: str = "auto",
        context: object = None,
        context_at: str | None = None,
        schema_at: str | None = None,
        expected: str | None = None,
        group_by: str | None = None,
    ) -> Summary:
        """The summary that `assay compare` writes for these files, of which each is a run.

        `ignore` is as for `compare`, and the other arguments are those of `check_file`.
        """
        self._require_context(context, context_at)
        how = reading(
            envelope,
            tool,
            at,
            id,
            bare,
            skip_missing=skip_missing,
            context=context,
            context_at=context_at,
            schema_at=schema_at,
        )
        pointers = pointers_of(ignore, "ignore")
        batch = _core.FileBatch(self, how, expected, group_by, pointers, self._examiner())
        files: list[Any] = list(several(paths, "paths"))
        return compare_runs(batch, files, input_format)

    def check_arrow(
        self,
        column: object,
        *,
        envelope: str | None = None,
        tool: str | None = None,
        at: str | None = None,
        skip_missing: bool = False,
        context: object = None,
        context_at: str | None = None,
        schema_at: str | None = None,
    ) -> pyarrow.Table:
        """A table with a row of results for each string of an Arrow, pandas or Polars column.

        A null is an empty reply, and fails. Of a row's several outputs, the worst is given.
        `context` is a column of the same length, or one text for all rows.
        """
        from ._arrow import check_column

        self._require_context(context, context_at)
        is_shared = isinstance(context, str | bytes | Mapping) or context_at is not None
        shared, contexts = (context, None) if is_shared else (None, context)
        how = reading(
            envelope,
            tool,
            at,
            skip_missing=skip_missing,
            context=shared,
            context_at=context_at,
            schema_at=schema_at,
        )
        return check_column(self, column, how, contexts)

    def compare(
        self,
        runs: Iterable[object],
        *,
        ignore: Iterable[str] = (),
        envelope: str | None = None,
        tool: str | None = None,
        at: str | None = None,
        skip_missing: bool = False,
        id: str | None = None,
        context: object = None,
        context_at: str | None = None,
        schema_at: str | None = None,
    ) -> Comparison:
        """Checks answers to one prompt, and finds where the valid ones differ.

        `ignore` has JSON Pointers to leave out, in which * stands for any token. For providers'
        responses give `envelope="any"`; the other arguments are those of `check_file`. Each call or
        element is then compared with its counterparts: the worst is given, with all as `items`.
        """
        texts = tuple(text_of(plain(run)) for run in several(runs, "runs"))
        pointers = pointers_of(ignore, "ignore")
        self._require_context(context, context_at)
        how = reading(
            envelope,
            tool,
            at,
            id,
            skip_missing=skip_missing,
            context=context,
            context_at=context_at,
            schema_at=schema_at,
        )
        return Comparison._from_json(loads(self._compare(texts, how, pointers)))


def _batches(replies: Iterator[object]) -> Iterator[list[bytes]]:
    """Ctrl-C is answered between calls of the extension, so each gets a bounded share."""
    batch: list[bytes] = []
    size = 0
    for reply in replies:
        batch.append(text_of(plain(reply)))
        size += len(batch[-1])
        if len(batch) == INPUTS_PER_CALL or size >= BYTES_PER_CALL:
            yield batch
            batch, size = [], 0
    yield batch
