"""The results of a file, one at a time."""

from collections.abc import Generator
from typing import Any, Self

from . import _core
from ._errors import AssayError
from ._result import Result, loads


class FileResults:
    """An iterator over a file's results, which holds only a few of them at a time.

    A file that can't be read to its end, or that has no record, raises AssayError after the results
    that it did give. The file is closed at its end, by `close`, or on leaving a `with` block.
    """

    def __init__(self, batch: _core.FileBatch, uri: str) -> None:
        self._results = _results_of(batch, uri)
        self._summary: dict[str, Any] | None = None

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
    def summary(self) -> dict[str, Any]:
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


def _results_of(batch: _core.FileBatch, uri: str) -> Generator[Result, None, dict[str, Any]]:
    """Yields the results, and returns the summary."""
    while (results := batch.next_results()) is not None:
        yield from map(Result, results)
    try:
        summary: dict[str, Any] = loads(batch.summary())
    except AssayError as error:
        raise error.at(uri, 0, 0) from None
    return summary
