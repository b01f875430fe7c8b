"""Measures Blaze from outside, through the native binary of the Sourcemeta CLI."""

import json
import re
from pathlib import Path

from command import Command
from model import DataSet, PeerError, Timing, Workload, output_of

LOOPS = 100
PASS_LINE = re.compile(r": PASS (\S+) \+- \S+ us")


class Blaze:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary = binary
        self.command = Command(self.run, scratch)

    def run(self, schema: Path, documents: Path, _: int) -> None:
        output_of(self.binary, "validate", schema, documents, "--fast")

    def validate_only(self, _: Workload, data: DataSet) -> Timing:
        options = ("--fast", "--benchmark", "--loop", str(LOOPS))
        output = output_of(self.binary, "validate", data.schema, data.instances, *options)
        microseconds = [float(mean) for mean in PASS_LINE.findall(output)]
        if len(microseconds) != len(data.documents):
            raise PeerError(f"accepted {len(microseconds)} of {len(data.documents)}")
        return Timing(sum(microseconds) / 1e6)

    def compile(self, _: Workload, data: DataSet) -> Timing:
        empty_schema = self.command.scratch / "empty.json"
        dialect = json.loads(data.schema.read_bytes())["$schema"]
        empty_schema.write_text(json.dumps({"$schema": dialect}))
        return Timing(
            seconds=self.command.time_smallest_document(data.schema, data),
            overhead=self.command.time_smallest_document(empty_schema, data),
        )
