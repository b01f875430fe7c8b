"""Runs on_windows.py in Python for Windows, with the package and the extension built for it."""

import shutil

from manual import ROOT


def test_the_package_and_windows_pipes(wine, tmp_path):
    shutil.copytree(ROOT / "bindings/python/assay", tmp_path / "assay")
    shutil.copy(ROOT / "build/windows/bindings/python/_core.pyd", tmp_path / "assay")
    # Python looks for the libraries of an extension beside it, and not along the PATH.
    shutil.copy(ROOT / "build/windows/conda/Library/bin/yaml.dll", tmp_path / "assay")
    shutil.copy(ROOT / "build/windows/assay.exe", tmp_path)
    shutil.copy(ROOT / "tests/windows/on_windows.py", tmp_path)
    run = wine("conda/python.exe", "-m", "unittest", "on_windows")
    assert run.returncode == 0, run.stderr.decode(errors="replace")
    assert b"Ran 6 tests" in run.stderr
