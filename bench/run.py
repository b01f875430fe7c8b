"""Measures assay beside its peers and prints Markdown; docs/performance.md gives the method."""

import argparse
import itertools
import os
import platform
import re
import sys
from pathlib import Path

from model import WORKLOADS, DataSet, Peer, PeerError, Timings, Workload
from peers import BENCH, PEERS
from tables import workload_table

# Why a peer is not counted on a set, by the names of peer and set.
Failures = dict[tuple[str, str], str]


def parse_arguments() -> argparse.Namespace:
    corpora = Path(os.environ.get("ASSAY_CORPORA", BENCH.parent / "../shared/corpora"))
    sets = sorted(schema.parent.name for schema in corpora.glob("speed/*/schema.json"))
    workloads = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=BENCH.parent / "build")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--workloads", nargs="+", choices=workloads, default=workloads)
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets, metavar="SET")
    parser.add_argument("--rounds", type=int, default=3)
    parser.set_defaults(folder=corpora / "speed")
    arguments = parser.parse_args()
    if not sets:
        parser.error(f"no data sets in {arguments.folder}; set ASSAY_CORPORA")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    cpu = model[1] if model else "unknown CPU"
    return f"{cpu}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}"


def measure(
    peers: dict[str, Peer], workloads: list[Workload], sets: list[DataSet], rounds: int
) -> tuple[Timings, Failures]:
    """Peers take turns on each set, so that a slow spell of the machine falls on all of them."""
    timings: Timings = {}
    failures: Failures = {}
    for number in range(1, rounds + 1):
        print(f"bench: round {number} of {rounds}", file=sys.stderr)
        for data, workload, (name, peer) in itertools.product(sets, workloads, peers.items()):
            if workload.name not in peer.measures or (name, data.name) in failures:
                continue
            try:
                timing = peer.measures[workload.name](workload, data)
                timings.setdefault((workload.name, data.name, name), []).append(timing)
            except PeerError as error:
                failures[name, data.name] = str(error).splitlines()[0]
    for (name, set_name), workload in itertools.product(failures, workloads):
        timings.pop((workload.name, set_name, name), None)
    return timings, failures


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    (build / "peers").mkdir(parents=True, exist_ok=True)
    try:
        peers = {name: PEERS[name](build) for name in arguments.peers}
    except PeerError as error:
        print(f"bench: a peer can't be set up (--peers picks others): {error}", file=sys.stderr)
        return 2
    sets = [DataSet(arguments.folder / name) for name in arguments.sets]
    workloads = [workload for workload in WORKLOADS if workload.name in arguments.workloads]
    timings, failures = measure(peers, workloads, sets, arguments.rounds)

    print(f"{describe_machine()}. One thread, formats off, best of {arguments.rounds} rounds.\n")
    print("".join(f"- {name}: {peer.version}\n" for name, peer in peers.items()))
    for workload in workloads:
        if table := workload_table(timings, workload, sets, list(peers)):
            print(table)
    for (name, set_name), cause in failures.items():
        print(f"- {name} is not counted on {set_name}: `{cause[:200]}`")
    return 1 if any(name == "assay" for name, _ in failures) else 0


if __name__ == "__main__":
    sys.exit(main())
