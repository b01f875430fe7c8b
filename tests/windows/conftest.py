"""Runs the Windows build under Wine. tools/test_windows.sh builds it and starts Wine."""

import subprocess

import pytest
from manual import ROOT

BUILD = ROOT / "build/windows"


@pytest.fixture
def wine(tmp_path):
    """Runs a program of the Windows build in the test's own folder."""

    def run(program, *arguments, stdin=b""):
        command = ["wine", BUILD / program, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, cwd=tmp_path, timeout=120)

    return run


@pytest.fixture
def windows(wine):
    return lambda *arguments, stdin=b"": wine("assay.exe", *arguments, stdin=stdin)


@pytest.fixture
def same(windows, program, tmp_path):
    """Requires of both builds the same exit status and the same bytes, and returns the run."""

    def run_both(*arguments, stdin=b""):
        native = subprocess.run(
            [program, *arguments], input=stdin, capture_output=True, cwd=tmp_path
        )
        ours = windows(*arguments, stdin=stdin)
        assert ours.stderr == native.stderr
        assert ours.stdout == native.stdout
        assert ours.returncode == native.returncode
        return ours

    return run_both
