"""The wheel that has its libraries inside, as `make wheel` repairs it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from manual import ROOT

# Every manylinux system has these.
SYSTEM_LIBRARIES = {"libc.so.6", "libz.so.1"}


@pytest.fixture(scope="module")
def wheel(sh, built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manylinux")
    sh(sys.executable, ROOT / "tools/repair_wheel.py", *built.glob("*.whl"), folder)
    [repaired] = folder.iterdir()
    return repaired


@pytest.fixture(scope="module")
def venv(sh, wheel, tmp_path_factory):
    """pip gets an empty PATH, and so no compiler."""
    folder = tmp_path_factory.mktemp("venv")
    sh(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    sh(*pip, "install", "--no-index", wheel, env=os.environ | {"PATH": ""})
    return folder


@pytest.fixture(scope="module")
def site(venv):
    [folder] = venv.glob("lib/*/site-packages")
    return folder


def test_auditwheel_agrees_with_the_tag(sh, wheel):
    report = json.loads(sh(sys.executable, "-m", "auditwheel", "show", "--json", wheel))
    assert report["overall_tag"].startswith("manylinux_")
    assert report["overall_tag"] in wheel.name


def test_the_libraries_come_from_the_wheel(sh, site):
    programs = [site / "assay/_core.abi3.so", *site.glob("*.scripts/*")]
    loaded = dict(re.findall(r"(\S+) => (\S+)", sh("ldd", *programs)))
    inside = {name for name, path in loaded.items() if Path(path).resolve().is_relative_to(site)}
    assert set(loaded) - inside == SYSTEM_LIBRARIES
    assert {name.split("-")[0] for name in inside} >= {"libyaml", "libcsv", "libsodium"}


def test_the_command_and_the_package(sh, venv, assert_gates, tmp_path):
    assert_gates(venv / "bin/assay")
    script = ROOT / "tests/packages/try_wheel.py"
    sh(venv / "bin/python", script, cwd=tmp_path, env={"PATH": str(venv / "bin")})


def test_the_server_starts(venv):
    command = [venv / "bin/assay", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert "listening on" in server.stderr.readline()
        finally:
            server.terminate()


def test_the_command_outside_a_venv(sh, wheel, assert_gates, tmp_path, monkeypatch):
    sh(sys.executable, "-m", "pip", "install", "--no-index", "--target", tmp_path, wheel)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert_gates(tmp_path / "bin/assay")


def test_each_library_has_its_licence(site):
    [licences] = site.glob("*.dist-info/licenses/libraries")
    assert len(list(licences.glob("*/copyright"))) == len(list(site.glob("*.libs/*")))
    assert "Version 2.1, February 1999" in (licences / "libcsv3/LGPL-2.1").read_text()
    assert re.search(r"^libcsv \d", (licences / "SOURCES.txt").read_text(), re.MULTILINE)
