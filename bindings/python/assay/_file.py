"""The results of a file, one at a time, and the comparison of several files."""

import os
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import Self, TypeAlias

from . import _core
from ._errors import AssayError
from ._result import Result, loads
from ._summary import Summary

FilePath: TypeAlias = str | os.PathLike[str]


class FileResults:
    """An iterator over a file's results, which holds only a few of them at a time.

    A file that can't be read to its end, or that has no record, raises AssayError after the results
    that it did give. The file is closed at its end, by `close`, or on leaving a `with` block.
    """

    def __init__(self, batch: _core.FileBatch, path: FilePath, input_format: str) -> None:
        uri = _begin_file(batch, path, input_format, is_run=False, is_last=True)
        self._results = _results_of(batch, uri)
        self._summary: Summary | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Result:
        try:
            return next(self._results)
        except StopIteration as end:
            self._summary = self._summary or end.value
        if self._summary is None:
            raise AssayError("the file was closed, or failed, before its end")
        raise StopIteration

    @property
    def summary(self) -> Summary:
        """What `--summary` writes. It raises AssayError until all results have been taken."""
        if self._summary is None:
            raise AssayError("there is no summary until all of the file's results have been taken")
        return self._summary

    def close(self) -> None:
        self._results.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _results_of(batch: _core.FileBatch, uri: str) -> Generator[Result, None, Summary]:
    """Yields the results, and returns the summary."""
    while (results := batch.next_results()) is not None:
        yield from map(Result, results)
    _end_file(batch, uri)
    return Summary(loads(batch.summary()))


def compare_runs(batch: _core.FileBatch, paths: Sequence[FilePath], input_format: str) -> Summary:
    """Each file is a run, unless there is only one: its records are then the runs."""
    if not paths:
        raise ValueError("there are no files to compare")
    for number, path in enumerate(paths, 1):
        uri = _begin_file(
            batch, path, input_format, is_run=len(paths) > 1, is_last=number == len(paths)
        )
        while batch.next_results() is not None:
            pass
        _end_file(batch, uri)
    return Summary(loads(batch.summary()))


def _begin_file(
    batch: _core.FileBatch, path: FilePath, input_format: str, *, is_run: bool, is_last: bool
) -> str:
    """Returns the URI by which errors name the file."""
    with Path(path).open("rb", buffering=0) as file:
        batch.begin_file(file.fileno(), os.fsencode(path), input_format, is_run, is_last)
    return Path(path).resolve().as_uri()


def _end_file(batch: _core.FileBatch, uri: str) -> None:
    try:
        batch.end_file()
    except AssayError as error:
        raise error.at(uri, 0, 0) from None
