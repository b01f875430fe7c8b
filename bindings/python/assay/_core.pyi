from collections.abc import Callable
from typing import Self, TypeAlias

from ._examiner import Examiner

# The envelope's number, the tool, the pointers to the output and its id, whether it is bare,
# skips what is missing and refuses responses, the context, the pointer to it, and whether spans are
# wanted.
Reading: TypeAlias = tuple[
    int,
    str | None,
    str | None,
    str | None,
    bool,
    bool,
    bool,
    bytes | None,
    str | None,
    bool,
    str | None,
]
# The input's index, the verdict's number, whether approval is needed, the rank, and then as bytes
# the record, the value, the feedback and the receipt, each empty if there is none.
Packed: TypeAlias = tuple[int, int, int, int, bytes, bytes, bytes, bytes]

version: str

class Compiled:
    def __init__(
        self,
        schema: bytes,
        policy: bytes | None,
        base_uri: str,
        pointer: str,
        dialect: int,
        formats: int,
        strict: bool,
        limits: tuple[int, int, int],
        grounded: tuple[bytes, ...],
        load: Callable[[str], bytes | None],
        /,
    ) -> None: ...
    def is_valid(self, json: object, /) -> bool: ...
    def _judge(
        self,
        inputs: tuple[object, ...],
        validates: bool,
        reading: Reading,
        examiner: Examiner | None,
        sign: Callable[[bytes], bytes] = ...,
        public_key: bytes = ...,
        /,
    ) -> list[Packed]: ...
    def _check_arrow(
        self,
        schema: object,
        array: object,
        reading: Reading,
        examiner: Examiner | None,
        /,
        *contexts: object,
    ) -> list[bytes]: ...
    def _scan(self, text: bytes, /) -> list[Packed]: ...
    def _has_grounded(self) -> bool: ...
    def _compare(
        self, runs: tuple[bytes, ...], reading: Reading, ignore: tuple[bytes, ...], /
    ) -> bytes: ...
    def _cases(self, example: bytes | None, tool: str | None, most: int, /) -> bytes: ...
    def _lint(self, target: str | None, /) -> bytes: ...
    def _convert(self, target: str, /) -> bytes: ...
    def _diff(self, new: Compiled, declared_only: bool, /) -> bytes: ...
    def _warnings(self) -> list[tuple[bytes, bytes]]: ...

class FileBatch:
    def __new__(
        cls,
        contract: Compiled,
        reading: Reading,
        expected: str | None,
        group_by: str | None,
        ignore: tuple[bytes, ...] | None,  # None unless runs are compared.
        examiner: Examiner | None,
        sign: Callable[[bytes], bytes] = ...,
        public_key: bytes = ...,
        /,
    ) -> FileBatch: ...
    def begin_file(
        self, descriptor: int, path: bytes, input_format: str, is_run: bool, is_last: bool, /
    ) -> None: ...
    # Those of the next piece, which may be none; None once the file has ended or failed.
    def next_results(self) -> list[Packed] | None: ...
    # Raises unless the whole file was read.
    def end_file(self) -> None: ...
    def summary(self) -> bytes: ...

class Stream:
    def __new__(
        cls,
        contract: Compiled,
        reading: Reading,
        elements: str | None,
        runaway_bytes: int,
        allows_runaway: bool,
        has_untagged_reasoning: bool,
        event_json: Callable[[object], bytes | None],
        /,
    ) -> Self: ...
    @property
    def can_pass(self) -> bool: ...
    def feed(self, piece: object, /) -> bool: ...
    # Empty if no value has begun.
    def _partial(self) -> bytes: ...
    # Its pointer and its JSON.
    def _next_element(self) -> tuple[bytes, bytes] | None: ...
    def _finish(self, examiner: Examiner | None, /) -> list[Packed]: ...

def choices() -> tuple[tuple[str | None, ...], ...]: ...
def serialize(value: object, /) -> bytes: ...
def canonicalize(json: object, /) -> bytes: ...
def hash(json: object, /) -> str: ...
def read_document(descriptor: int, path: bytes, /) -> bytes: ...
def locate(descriptor: int, path: bytes, line: int, column: int, /) -> tuple[int, int]: ...
def run_tool(name: str, request: object, /) -> bytes: ...
def verify(
    receipt: object,
    reply: object,
    holds: Callable[[bytes, bytes], bool],
    contract: Compiled | None,
    reading: Reading,
    accepts_review: bool,
    /,
) -> None: ...
