"""Measures a command from outside, as a whole process that reads a file of JSON Lines."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from model import DataSet, PeerError, Timing, Workload, output_of

# Enough input that the time to start the process and compile the schema is the smaller part.
MIN_BYTES = 10_000_000
SHORT_RUNS = 5

# Runs a command on a schema and a file of so many documents, and raises if it misjudges them.
Run = Callable[[Path, Path, int], None]


@dataclass(frozen=True)
class Command:
    run: Run
    scratch: Path

    def time_run(self, schema: Path, documents: list[bytes]) -> float:
        path = self.scratch / "documents.jsonl"
        path.write_bytes(b"\n".join(documents) + b"\n")
        start = time.perf_counter()
        self.run(schema, path, len(documents))
        return time.perf_counter() - start

    def time_smallest_document(self, schema: Path, data: DataSet) -> float:
        smallest = min(data.documents, key=len)
        return min(self.time_run(schema, [smallest]) for _ in range(SHORT_RUNS))

    def measure(self, _: Workload, data: DataSet) -> Timing:
        """Starting and compiling are overhead here, since another workload measures them."""
        copies = MIN_BYTES // data.size + 1
        documents = [min(data.documents, key=len), *data.documents * copies]
        return Timing(
            seconds=self.time_run(data.schema, documents) / copies,
            overhead=self.time_smallest_document(data.schema, data) / copies,
        )


def run_assay_validate(program: Path, schema: Path, documents: Path, _: int) -> None:
    output_of(program, "validate", "-j", "1", schema, documents)


def run_assay_check(program: Path, schema: Path, documents: Path, count: int) -> None:
    """A valid document can fail the gate, so this asks only that every one was checked."""
    command = [str(part) for part in (program, "check", "-j", "1", schema, documents)]
    result = subprocess.run(command, capture_output=True, check=False)
    ending = (result.stdout[-200:] + result.stderr[-200:]).decode(errors="replace")
    if result.returncode > 1 or f"{count} checked" not in ending:
        raise PeerError(ending)
