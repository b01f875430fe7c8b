"""What the parts of the benchmark share: data sets, workloads, timings and peers."""

import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


class PeerError(Exception):
    """A peer could not be set up, could not use a schema, or gave a wrong verdict."""


@dataclass(frozen=True)
class DataSet:
    """A folder with a schema, and documents that are all valid or all invalid."""

    folder: Path
    is_valid: bool = True

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def schema(self) -> Path:
        return self.folder / "schema.json"

    @property
    def instances(self) -> Path:
        return self.folder / "instances.jsonl"

    @cached_property
    def documents(self) -> list[bytes]:
        return [line for line in self.instances.read_bytes().split(b"\n") if line]

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.documents))


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    reads_documents: bool  # If so it is shown as a rate; otherwise as the time for one schema.


WORKLOADS = (
    Workload("check-command", "the command `check -j 1`, MB/s", reads_documents=True),
    Workload("validate-command", "the command `validate -j 1`, MB/s", reads_documents=True),
    Workload("bytes", "bytes to verdict, MB/s", reads_documents=True),
    Workload("validate", "validate only, MB/s", reads_documents=True),
    Workload("compile", "compile and check one document, µs", reads_documents=False),
    Workload("gate", "the whole gate as a call, MB/s", reads_documents=True),
    Workload("hash", "canonical form and SHA-256, MB/s", reads_documents=True),
)


@dataclass(frozen=True)
class Suite:
    """Data sets that are summed up together, and the names of the workloads run on them."""

    title: str
    sets: list[DataSet]
    workloads: tuple[str, ...]
    lists_sets: bool = True
    held_out: tuple[DataSet, ...] = ()  # The sets that assay is never tuned on.


@dataclass(frozen=True)
class Timing:
    """The seconds for one pass, of which `overhead` is not the work, such as starting a process."""

    seconds: float
    overhead: float = 0.0


Measure = Callable[[Workload, DataSet], Timing]


@dataclass(frozen=True)
class Peer:
    """An installed program, with a way to measure each workload that it has."""

    version: str
    measures: Mapping[str, Measure]
    suits: Callable[[DataSet], bool] = lambda _: True

    def takes(self, workload: Workload, data: DataSet) -> bool:
        return workload.name in self.measures and self.suits(data)


# The timings of all rounds, by the names of workload, data set and peer.
Timings = dict[tuple[str, str, str], list[Timing]]


def output_of(*command: str | Path) -> str:
    """Runs a command that must succeed, and returns what it printed."""
    try:
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise PeerError(str(error)) from error
    if result.returncode != 0:
        raise PeerError(result.stderr.strip() or f"exit status {result.returncode}")
    return result.stdout.strip()
