"""Every package is built from a copy of the tree, and used outside it."""

import shutil
import subprocess
import sys

import pytest
from manual import ROOT


@pytest.fixture(scope="session")
def sh():
    def run(*command, **options):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    return run


@pytest.fixture(scope="session")
def repository(sh, tmp_path_factory):
    """A git repository of the tree as it stands, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    for name in sh("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    sh("git", "init", "--initial-branch=main", cwd=folder)
    sh("git", "add", ".", cwd=folder)
    sh("git", *author, "commit", "--message=Copy the tree", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def built(sh, repository, tmp_path_factory):
    """The folder of the sdist, and of the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    sh(sys.executable, "-m", "build", "--outdir", folder, repository)
    return folder


@pytest.fixture(scope="session")
def assert_gates():
    """Runs the main job with an installed command."""

    def check(program):
        demo = ROOT / "examples/contract-review"
        command = [program, "check", demo / "schema.json", demo / "reviews.jsonl"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 1
        assert "10 checked: 4 passed" in done.stdout + done.stderr

    return check
