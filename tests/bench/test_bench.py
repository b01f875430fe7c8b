"""The benchmark's bookkeeping: whom it counts, and how it sums up."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("ASSAY_BUILD", ROOT / "build"))


def bench(corpora, sets, *options):
    for name, instances in sets.items():
        folder = corpora / "speed" / name
        folder.mkdir(parents=True)
        (folder / "schema.json").write_text('{"type": "integer"}')
        (folder / "instances.jsonl").write_text(instances)
    command = [sys.executable, ROOT / "bench/run.py", "--build", BUILD, "--peers", "assay"]
    command += ["--suites", "speed"]
    environment = {**os.environ, "ASSAY_CORPORA": str(corpora)}
    return subprocess.run(
        [*command, *options], env=environment, capture_output=True, text=True, check=False
    )


def test_every_workload_gets_a_table(tmp_path):
    result = bench(
        tmp_path,
        {"sound": "1\n\n" + " " * 100_000 + "2"},
        "--rounds",
        "1",
        "--chart",
        tmp_path / "c.svg",
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("| sets counted | 1 |") == 7
    assert ">assay</text>" in (tmp_path / "c.svg").read_text()


@pytest.mark.parametrize("workload", ["bytes", "validate"])
def test_a_rejected_document_drops_the_set_and_fails_the_run(tmp_path, workload):
    sets = {"sound": "1\n", "unsound": "1\nnull\n"}
    result = bench(tmp_path, sets, "--workloads", "compile", workload)
    assert result.returncode == 1
    assert result.stdout.count("| unsound | - |") == 2
    assert "assay is not counted on unsound: `accepted 1 of 2`" in result.stdout


def test_no_data_is_an_error(tmp_path):
    result = bench(tmp_path, {})
    assert result.returncode == 2
    assert "set ASSAY_CORPORA" in result.stderr
