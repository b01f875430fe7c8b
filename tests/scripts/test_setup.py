"""Set-up on a make-believe machine, whose only programs are the ones that a test puts there."""

import shutil
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "tools/setup.sh"
# What the stand-ins do; those not listed just succeed.
BEHAVIOUR = {
    "apt-get": 'echo "apt-get $*"',
    "cc": "while read -r _; do :; done",
    "sudo": 'exec "$@"',
}

MISSING = (
    "gcc libc6-dev ninja-build libyaml-dev libcsv-dev zlib1g-dev libsodium-dev libmicrohttpd-dev"
)


def set_up(machine, programs, purpose="build"):
    for name in ("dirname", "env", "mkdir"):
        (machine / name).symlink_to(shutil.which(name))
    for name in programs:
        (machine / name).write_text(f"#!/bin/sh\n{BEHAVIOUR.get(name, '')}\n")
        (machine / name).chmod(0o755)
    command = [shutil.which("bash"), SCRIPT, purpose]
    environment = {"PATH": str(machine)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_a_complete_machine_is_left_alone(tmp_path):
    result = set_up(tmp_path, ["apt-get", "sudo", "cc", "cmake", "ninja"])
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_only_the_missing_packages_are_installed_and_announced(tmp_path):
    result = set_up(tmp_path, ["apt-get", "sudo", "cmake"])
    assert result.returncode == 0
    announcement, _, installation = result.stdout.splitlines()
    assert announcement == "setup: installing " + MISSING
    assert installation.startswith("apt-get install ")
    assert installation.endswith(MISSING)


def test_without_apt_the_packages_are_named(tmp_path):
    result = set_up(tmp_path, ["sudo", "cc", "ninja"])
    assert result.returncode == 1
    assert result.stderr.endswith(": cmake\n")


def test_an_unknown_purpose_is_refused(tmp_path):
    result = set_up(tmp_path, [], purpose="biuld")
    assert result.returncode == 2
    assert "biuld" in result.stderr
