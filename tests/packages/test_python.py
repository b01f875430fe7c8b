"""The wheel, the sdist, a git URL and the pre-commit hook."""

import subprocess
import sys

import pytest
from manual import blocks


@pytest.mark.parametrize("source", ["*-cp311-abi3-*.whl", "*.tar.gz", "git"])
def test_the_guides_first_example(sh, built, repository, assert_gates, tmp_path, source):
    [package] = [f"git+{repository.as_uri()}"] if source == "git" else built.glob(source)
    sh(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    sh(*pip, "install", "--no-deps", "--no-cache-dir", package)
    example, printed = (blocks(kind, "docs/guides/python.md")[0] for kind in ("python", "text"))
    assert sh(python, "-c", example, cwd=tmp_path) == printed
    assert_gates(tmp_path / "venv/bin/assay")


def test_the_pre_commit_hook(sh, repository, write, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    [configuration] = blocks("yaml", "docs/guides/installing.md")
    write(".pre-commit-config.yaml", configuration.replace("URL", repository.as_uri()))
    write("review.schema.json", {"required": ["total"]})
    sh("git", "init", cwd=tmp_path)
    command = [sys.executable, "-m", "pre_commit", "run", "--files"]
    assert "Passed" in sh(*command, write("reviews/good.json", {"total": 14}), cwd=tmp_path)
    command.append(write("reviews/bad.json", {"sum": 14}))
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert 'missing the required member "total"' in done.stdout
