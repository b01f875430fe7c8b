"""Installs each program that is measured, under the build folder. PEERS lists them."""

import json
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from blaze import Blaze
from command import Command, run_assay_check, run_assay_validate
from model import DataSet, Measure, Peer, PeerError, Timing, Workload, output_of

BENCH = Path(__file__).resolve().parent
CONDA_SIMDJSON = "simdjson>=4,<5"
WITH_MODELS = ("tool-call", "numbers", "text")
VALIDATOR_WORKLOADS = ("bytes", "validate", "compile")


def runner(*command: str | Path, validates: bool = True) -> Measure:
    """Measures with a program that speaks as harness.h describes."""

    def measure(workload: Workload, data: DataSet) -> Timing:
        result = json.loads(output_of(*command, workload.name, data.schema, data.instances))
        count = len(data.documents) if workload.reads_documents else 1
        if result["accepted"] != (count if data.is_valid or not validates else 0):
            raise PeerError(f"accepted {result['accepted']} of {count}")
        return Timing(result["seconds"])

    return measure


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
    measures = dict.fromkeys((*VALIDATOR_WORKLOADS, "gate", "hash"), runner(program))
    for name, run in (("check-command", run_assay_check), ("validate-command", run_assay_validate)):
        measures[name] = Command(partial(run, build / "assay"), build / "peers").measure
    return Peer(output_of(program, "--version"), measures)


def set_up_simdjson(build: Path) -> Peer:
    program = build / "peers/simdjson_runner"
    source = BENCH / "simdjson_runner.cpp"
    newest = max(file.stat().st_mtime for file in (source, *BENCH.glob("harness.*")))
    if not program.exists() or program.stat().st_mtime < newest:
        harness = build / "bench/libbench_harness.a"
        flags = ["-std=c++17", "-O2", "-DNDEBUG", *simdjson_flags(build)]
        output_of("c++", *flags, source, harness, "-lsimdjson", "-o", program)
    version = output_of(program, "--version").replace('"', "")
    return Peer(f"{version}, DOM parse only", {"bytes": runner(program, validates=False)})


def set_up_blaze(build: Path) -> Peer:
    folder, package = npm_package(build, "@sourcemeta/jsonschema", "16.11.0")
    machine = platform.machine().replace("aarch64", "arm64")
    blaze = Blaze(package / f"build/github-releases/jsonschema-{sys.platform}-{machine}", folder)
    measures = {
        "check-command": blaze.command.measure,
        "validate-command": blaze.command.measure,
        "validate": blaze.validate_only,
        "compile": blaze.compile,
    }
    version = f"through the Sourcemeta CLI {output_of(blaze.binary, 'version')}"
    return Peer(version, measures, suits=lambda data: data.is_valid)


def rust_peer(name: str, build: Path) -> Peer:
    folder = build / "peers/rust"
    shutil.copytree(BENCH / "rust", folder, dirs_exist_ok=True)
    output_of("cargo", "build", "--release", "--manifest-path", folder / "Cargo.toml")
    crate = tomllib.loads((folder / "Cargo.toml").read_text())["dependencies"][name]
    measure = runner(folder / "target/release/rust_runner", name)
    version = f"the {name} crate {crate['version'].lstrip('=')}"
    return Peer(version, dict.fromkeys(VALIDATOR_WORKLOADS, measure))


def node_peer(name: str, version: str, workloads: tuple[str, ...], build: Path) -> Peer:
    folder = BENCH.parent if name == "assay-json" else npm_package(build, name, version)[0]
    measure = runner("node", BENCH / "node_runner.mjs", name, folder)
    node = output_of("node", "--version")
    return Peer(f"{name} {version} on Node {node}", dict.fromkeys(workloads, measure))


@cache
def python_with_peers(build: Path) -> Path:
    python = build / "peers/python/bin/python"
    print("bench: installing the Python package and its peers", file=sys.stderr)
    output_of(sys.executable, "-m", "venv", python.parents[1])
    output_of(python, "-m", "pip", "install", "-r", BENCH / "requirements.txt", BENCH.parent)
    return python


def python_peer(name: str, build: Path) -> Peer:
    command = (python_with_peers(build), BENCH / "python_runner.py", name)
    version = output_of(*command, "--version")
    if name == "pydantic":
        return Peer(version, {"bytes": runner(*command)}, lambda data: data.name in WITH_MODELS)
    return Peer(version, {"bytes": runner(*command)})


PEERS: dict[str, Callable[[Path], Peer]] = {
    "assay": set_up_assay,
    "simdjson": set_up_simdjson,
    "blaze": set_up_blaze,
    "corvus": partial(rust_peer, "corvus-json-schema"),
    "rust": partial(rust_peer, "jsonschema"),
    "assay-js": partial(node_peer, "assay-json", "(WebAssembly)", ("bytes", "compile")),
    "ajv": partial(node_peer, "ajv", "8.20.0", VALIDATOR_WORKLOADS),
    "ata": partial(node_peer, "ata-validator", "1.61.3", ("bytes", "compile")),
    "canonicalize": partial(node_peer, "canonicalize", "2.1.0", ("hash",)),
    "assay-py": partial(python_peer, "assay-json"),
    "jsonschema-rs": partial(python_peer, "jsonschema-rs"),
    "fastjsonschema": partial(python_peer, "fastjsonschema"),
    "jsonschema": partial(python_peer, "jsonschema"),
    "pydantic": partial(python_peer, "pydantic"),
}
