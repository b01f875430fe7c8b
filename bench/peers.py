"""Installs each program that is measured, under the build folder. PEERS lists them."""

import json
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from blaze import Blaze
from model import WORKLOADS, DataSet, Measure, Peer, PeerError, Timing, Workload, output_of

BENCH = Path(__file__).resolve().parent
CONDA_SIMDJSON = "simdjson>=4,<5"


def runner(*command: str | Path) -> Measure:
    """Measures with a program that speaks as harness.h describes."""

    def measure(workload: Workload, data: DataSet) -> Timing:
        result = json.loads(output_of(*command, workload.name, data.schema, data.instances))
        expected = len(data.documents) if workload.reads_documents else 1
        if result["accepted"] != expected:
            raise PeerError(f"accepted {result['accepted']} of {expected}")
        return Timing(result["seconds"])

    return measure


def every_workload(measure: Measure) -> dict[str, Measure]:
    return {workload.name: measure for workload in WORKLOADS}


def npm_package(build: Path, name: str, version: str) -> tuple[Path, Path]:
    """Installs a package in a folder of its own; returns that folder and the package's."""
    folder = build / "peers" / f"{Path(name).name}-{version}"
    package = folder / "node_modules" / name
    if not package.is_dir():
        print(f"bench: installing {name} {version} in {folder}", file=sys.stderr)
        output_of("npm", "install", "--ignore-scripts", "--prefix", folder, f"{name}@{version}")
    return folder, package


def simdjson_flags(build: Path) -> list[str]:
    """Installs conda-forge's current simdjson if it can, or else the system's older one."""
    prefix = build / "peers/simdjson"
    header = prefix / "include/simdjson.h"
    if not header.exists() and shutil.which("micromamba"):
        print(f"bench: installing simdjson in {prefix}", file=sys.stderr)
        try:
            output_of("micromamba", "create", "-qyp", prefix, "-c", "conda-forge", CONDA_SIMDJSON)
        except PeerError as error:
            print(f"bench: using the system's simdjson instead: {error}", file=sys.stderr)
    if header.exists():
        return [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
    subprocess.run([BENCH.parent / "tools/setup.sh", "simdjson"], stdout=sys.stderr, check=True)
    return []


def set_up_assay(build: Path) -> Peer:
    program = build / "bench/assay_runner"
    return Peer(output_of(program, "--version"), every_workload(runner(program)))


def set_up_simdjson(build: Path) -> Peer:
    program = build / "peers/simdjson_runner"
    source = BENCH / "simdjson_runner.cpp"
    newest = max(file.stat().st_mtime for file in (source, *BENCH.glob("harness.*")))
    if not program.exists() or program.stat().st_mtime < newest:
        harness = build / "bench/libbench_harness.a"
        flags = ["-std=c++17", "-O2", "-DNDEBUG", *simdjson_flags(build)]
        output_of("c++", *flags, source, harness, "-lsimdjson", "-o", program)
    version = output_of(program, "--version").replace('"', "")
    return Peer(f"{version}, DOM parse only", {"bytes": runner(program)})


def set_up_blaze(build: Path) -> Peer:
    folder, package = npm_package(build, "@sourcemeta/jsonschema", "16.11.0")
    machine = platform.machine().replace("aarch64", "arm64")
    blaze = Blaze(package / f"build/github-releases/jsonschema-{sys.platform}-{machine}", folder)
    return Peer(
        f"through the Sourcemeta CLI {output_of(blaze.binary, 'version')}",
        {"bytes": blaze.from_bytes, "validate": blaze.validate_only, "compile": blaze.compile},
    )


def set_up_ajv(build: Path) -> Peer:
    version = "8.20.0"
    folder, _ = npm_package(build, "ajv", version)
    measure = runner("node", BENCH / "ajv_runner.mjs", folder)
    return Peer(f"{version} on Node {output_of('node', '--version')}", every_workload(measure))


PEERS: dict[str, Callable[[Path], Peer]] = {
    "assay": set_up_assay,
    "simdjson": set_up_simdjson,
    "blaze": set_up_blaze,
    "ajv": set_up_ajv,
}
