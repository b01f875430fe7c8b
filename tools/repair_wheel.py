"""Makes a Linux wheel into a manylinux one, which has its libraries and their licences inside.

Usage: repair_wheel.py WHEEL OUTPUT_FOLDER [OPTION_OF_AUDITWHEEL...]
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

# auditwheel moves the programs beside the package, and leaves scripts that start them. Its scripts
# look in the interpreter's own folder, and so fail after `pip install --user` or `--target`.
LAUNCHER = """\
#!python
import importlib.util
import os
import sys

package = importlib.util.find_spec("assay").submodule_search_locations[0]
os.execv(os.path.join(os.path.dirname(package), {program!r}), sys.argv)
"""


def run_module(*arguments: str | Path) -> None:
    # auditwheel looks on the PATH for patchelf, which pip has put beside it.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    subprocess.run([sys.executable, "-m", *arguments], check=True, env=os.environ | {"PATH": path})


def add_licences(tree: Path) -> None:
    """auditwheel's bill of materials names the system package of each library that it copied."""
    [metadata] = tree.glob("*.dist-info")
    bill = json.loads((metadata / "sboms/auditwheel.cdx.json").read_text())
    packages = [part["name"] for part in bill["components"] if "pkg:pypi/" not in part["purl"]]
    if len(packages) != len(list(tree.glob("*.libs/*"))):
        sys.exit("repair_wheel: a library belongs to no system package, so its licence is unknown")
    script = Path(__file__).with_name("copy_licences.sh")
    subprocess.run([script, metadata / "licenses/libraries", *packages], check=True)


def replace_launchers(tree: Path) -> None:
    for program in tree.glob("*.scripts/*"):
        [script] = tree.glob(f"*.data/scripts/{program.name}")
        script.write_text(LAUNCHER.format(program=program.relative_to(tree).as_posix()))


def repair(wheel: Path, output: Path, options: list[str], scratch: Path) -> None:
    quickly = "--zip-compression-level=0"
    run_module("auditwheel", "repair", quickly, *options, "--wheel-dir", scratch, wheel)
    [repaired] = scratch.glob("*.whl")
    run_module("wheel", "unpack", "--dest", scratch / "unpacked", repaired)
    [tree] = (scratch / "unpacked").iterdir()
    add_licences(tree)
    replace_launchers(tree)
    output.mkdir(parents=True, exist_ok=True)
    run_module("wheel", "pack", "--dest-dir", output, tree)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        repair(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:], Path(folder))
