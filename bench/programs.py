"""Measures the command's start and threads, and the server under load on loopback.

Usage: programs.py PROGRAM CORPORA
"""

import http.client
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from model import output_of

BENCH = Path(__file__).resolve().parent
DEMO = BENCH.parent / "examples/contract-review"
LARGE_FILE_BYTES = 200_000_000
TURNS = 10
LOAD_SECONDS = 5
REQUESTS = 1_000_000
SCHEMAS = 100_000
MORE_SUMMARY = (
    "Fees may rise by eight percent at each renewal, and no notice of that is owed. The supplier "
    "may subcontract hosting without consent, while the customer may not assign the agreement even "
    "to an affiliate. Data is deleted ten days after termination, which leaves little time to "
    "export it. Disputes go to arbitration in the supplier's home state, and each side bears its "
    "own costs, whatever the outcome."
)


def fastest_runs(folder: Path, runs: int, *commands: str) -> list[float]:
    report = folder / "times.json"
    output_of("hyperfine", "-Ni", "-w1", f"-r{runs}", "--export-json", report, *commands)
    return [result["min"] for result in json.loads(report.read_text())["results"]]


def measure_start(program: Path, folder: Path) -> None:
    (folder / "empty.c").write_text("int main(void) { return 0; }\n")
    output_of("cc", "-O2", folder / "empty.c", "-o", folder / "empty")
    (folder / "one.json").write_text((DEMO / "reviews.jsonl").read_text().splitlines()[0])
    command = f"{program} check {DEMO}/schema.json {folder}/one.json"
    empty, ours = fastest_runs(folder, 1000, f"{folder}/empty", command)
    print(f"start: {ours * 1e3:.2f} ms; an empty C program {empty * 1e3:.2f} ms")


def measure_threads(program: Path, data: Path, folder: Path) -> None:
    lines = (data / "instances.jsonl").read_bytes()
    size = (folder / "large.jsonl").write_bytes(lines * (LARGE_FILE_BYTES // len(lines)))
    for job in ("validate", "check"):
        command = f"{program} {job} {data}/schema.json {folder}/large.jsonl -j"
        # In turns, so that a slow spell of the machine falls on both.
        turns = [fastest_runs(folder, 2, f"{command}1", f"{command}2") for _ in range(TURNS)]
        one, two = map(min, zip(*turns, strict=True))
        print(f"{job}: {size / one / 1e6:,.0f} MB/s on one thread, {one / two:.2f} times on two")


@contextmanager
def serving(program: Path) -> Iterator[tuple[int, int]]:
    """Gives the server's process id and port."""
    command = [str(program), "serve", "--port", "0", "--contracts", str(DEMO)]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as server:
        try:
            while not (found := re.search(r"listening on \S+:(\d+)", Path(log.name).read_text())):
                if server.poll() is not None:
                    sys.exit(Path(log.name).read_text())
            yield server.pid, int(found[1])
        finally:
            server.terminate()


def resident_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1000


def load(url: str, *options: str | Path) -> int:
    """The requests that were answered in LOAD_SECONDS."""
    report = output_of("wrk", "-t1", "-c16", f"-d{LOAD_SECONDS}", *options, url)
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(report)
    return int(report.split(" requests in")[0].split()[-1])


def check_request() -> str:
    """A sound review of about 1 KB, for the demo's schema."""
    review = json.loads((DEMO / "reviews.jsonl").read_text().splitlines()[0])
    review["summary"] += " " + MORE_SUMMARY
    return json.dumps({"contract": "schema", "instance": review})


def measure_requests(program: Path, folder: Path) -> None:
    body = check_request()
    script = folder / "check.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = [==[{body}]==]\n')
    with serving(program) as (process, port):
        health = load(f"http://127.0.0.1:{port}/healthz")
        counts: list[int] = []
        sizes: list[float] = []
        while sum(counts) < REQUESTS and len(counts) < 30:
            counts.append(load(f"http://127.0.0.1:{port}/v1/check", "-s", script))
            sizes.append(resident_megabytes(process))
    rate = sum(counts) / len(counts) / LOAD_SECONDS
    print(
        f"checks of {len(body)} bytes: {rate:,.0f} a second; /healthz {health / LOAD_SECONDS:,.0f}"
    )
    print(
        f"memory: {sizes[0]:.1f} MB after {counts[0]:,}, {sizes[-1]:.1f} MB after {sum(counts):,}"
    )


def measure_schemas(program: Path) -> None:
    with serving(program) as (process, port):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        for number in range(1, SCHEMAS + 1):
            schema = {"properties": {"total": {"minimum": number}}}
            connection.request("POST", "/v1/check", json.dumps({"schema": schema, "instance": [1]}))
            if b'"verdict":"pass"' not in connection.getresponse().read():
                sys.exit("a check did not pass")
            if number in (SCHEMAS // 10, SCHEMAS):
                print(f"memory: {resident_megabytes(process):.1f} MB after {number:,} schemas")
        connection.close()


def main(program: Path, corpora: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure_start(program, folder)
        measure_threads(program, corpora / "speed/pre-commit-hooks", folder)
        measure_requests(program, folder)
        measure_schemas(program)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
