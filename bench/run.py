"""Measures assay beside its peers; docs/internals/performance.md gives the method."""

import argparse
import itertools
import os
import platform
import re
import sys
from pathlib import Path

from chart import bar_chart
from model import WORKLOADS, Peer, PeerError, Suite, Timings, Workload
from peers import BENCH, PEERS
from suites import SUITES
from tables import columns_of, mean_figure, workload_table

# Why a peer is not counted on a set, by the names of peer and set.
Failures = dict[tuple[str, str], str]


def parse_arguments() -> argparse.Namespace:
    corpora = Path(os.environ.get("ASSAY_CORPORA", BENCH.parent / "../shared/corpora"))
    workloads = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=BENCH.parent / "build")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--workloads", nargs="+", choices=workloads, default=workloads)
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--sets", nargs="+", metavar="SET", help="only the sets of these names")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="an SVG file for the first table")
    parser.set_defaults(corpora=corpora)
    arguments = parser.parse_args()
    if not any(corpora.glob("speed/*/schema.json")):
        parser.error(f"no data sets in {corpora}; set ASSAY_CORPORA")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    cpu = model[1] if model else "unknown CPU"
    return f"{cpu}, {os.cpu_count()} cores, {platform.system()} {platform.machine()}"


def chosen_suites(arguments: argparse.Namespace, folder: Path) -> list[Suite]:
    suites = [SUITES[name](arguments.corpora, folder) for name in arguments.suites]
    for suite in suites if arguments.sets else []:
        suite.sets[:] = [data for data in suite.sets if data.name in arguments.sets]
    return suites


def measure(
    peers: dict[str, Peer], jobs: list[tuple[Suite, Workload]], rounds: int
) -> tuple[Timings, Failures]:
    """Peers take turns on each set, so that a slow spell of the machine falls on all of them."""
    timings: Timings = {}
    failures: Failures = {}
    tasks = [(workload, data) for suite, workload in jobs for data in suite.sets]
    for number in range(1, rounds + 1):
        print(f"bench: round {number} of {rounds}", file=sys.stderr)
        for (workload, data), (name, peer) in itertools.product(tasks, peers.items()):
            if not peer.takes(workload, data) or (name, data.name) in failures:
                continue
            try:
                timing = peer.measures[workload.name](workload, data)
                timings.setdefault((workload.name, data.name, name), []).append(timing)
            except PeerError as error:
                failures[name, data.name] = str(error).splitlines()[0]
    for (name, set_name), workload in itertools.product(failures, WORKLOADS):
        timings.pop((workload.name, set_name, name), None)
    return timings, failures


def draw_chart(path: Path, timings: Timings, job: tuple[Suite, Workload], peers: list[str]) -> None:
    suite, workload = job
    columns = columns_of(timings, workload, suite, peers)
    bars = {
        name: mean_figure(workload, column, suite.sets) or 0 for name, column in columns.items()
    }
    path.write_text(bar_chart(f"{suite.title}: {workload.title}", bars))


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    (build / "peers").mkdir(parents=True, exist_ok=True)
    try:
        peers = {name: PEERS[name](build) for name in arguments.peers}
    except PeerError as error:
        print(f"bench: a peer can't be set up (--peers picks others): {error}", file=sys.stderr)
        return 2
    jobs = [
        (suite, workload)
        for suite in chosen_suites(arguments, build / "peers/sets")
        for workload in WORKLOADS
        if workload.name in arguments.workloads and workload.name in suite.workloads
    ]
    timings, failures = measure(peers, jobs, arguments.rounds)

    print(f"{describe_machine()}. One thread, formats off, best of {arguments.rounds} rounds.\n")
    print("".join(f"- {name}: {peer.version}\n" for name, peer in peers.items()))
    for suite, workload in jobs:
        if columns := columns_of(timings, workload, suite, list(peers)):
            print(workload_table(workload, suite, columns))
    for (name, set_name), cause in failures.items():
        print(f"- {name} is not counted on {set_name}: `{cause[:200]}`")
    if arguments.chart:
        draw_chart(arguments.chart, timings, jobs[0], list(peers))
    return 1 if any(name.startswith("assay") for name, _ in failures) else 0


if __name__ == "__main__":
    sys.exit(main())
