"""Measures Blaze from outside, through the native binary of the Sourcemeta CLI."""

import json
import re
import time
from dataclasses import dataclass
from pathlib import Path

from model import DataSet, PeerError, Timing, Workload, output_of

# Enough input that the time to start the process and compile the schema is the smaller part.
MIN_BYTES = 4_000_000
LOOPS = 100
SHORT_RUNS = 10
PASS_LINE = re.compile(r": PASS (\S+) \+- \S+ us")


@dataclass(frozen=True)
class Blaze:
    binary: Path
    scratch: Path

    def write(self, name: str, lines: list[bytes]) -> Path:
        path = self.scratch / name
        path.write_bytes(b"".join(line + b"\n" for line in lines))
        return path

    def time_run(self, schema: Path, instances: Path) -> float:
        """One whole process, which fails if any document is invalid."""
        start = time.perf_counter()
        output_of(self.binary, "validate", schema, instances, "--fast")
        return time.perf_counter() - start

    def time_smallest_document(self, schema: Path, data: DataSet) -> float:
        smallest = self.write("one.jsonl", [min(data.documents, key=len)])
        return min(self.time_run(schema, smallest) for _ in range(SHORT_RUNS))

    def from_bytes(self, _: Workload, data: DataSet) -> Timing:
        copies = MIN_BYTES // data.size + 1
        many = self.write("many.jsonl", [min(data.documents, key=len), *data.documents * copies])
        return Timing(
            seconds=self.time_run(data.schema, many) / copies,
            overhead=self.time_smallest_document(data.schema, data) / copies,
        )

    def validate_only(self, _: Workload, data: DataSet) -> Timing:
        options = ("--fast", "--benchmark", "--loop", str(LOOPS))
        output = output_of(self.binary, "validate", data.schema, data.instances, *options)
        microseconds = [float(mean) for mean in PASS_LINE.findall(output)]
        if len(microseconds) != len(data.documents):
            raise PeerError(f"accepted {len(microseconds)} of {len(data.documents)}")
        return Timing(sum(microseconds) / 1e6)

    def compile(self, _: Workload, data: DataSet) -> Timing:
        dialect = {"$schema": json.loads(data.schema.read_bytes())["$schema"]}
        empty_schema = self.write("empty.json", [json.dumps(dialect).encode()])
        return Timing(
            seconds=self.time_smallest_document(data.schema, data),
            overhead=self.time_smallest_document(empty_schema, data),
        )
