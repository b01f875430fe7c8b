"""Stores what this version writes and names in tests/release, for later versions to be held to.

Usage: store_release.py PROGRAM

It needs the Python package installed, and the npm package built. It starts from the schema, policy
and reply in the version's folder, so write those first, using what is new in the release.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import assay

ROOT = Path(__file__).resolve().parents[1]
JAVASCRIPT_NAMES = """
import * as assay from "./bindings/js/dist/index.js";
const contract = assay.compile(true);
const members = Object.getOwnPropertyNames(Object.getPrototypeOf(contract));
console.log([...Object.keys(assay), ...members.filter((name) => name !== "constructor")].join(" "));
"""


def output_of(*command: str | Path, folder: Path = ROOT, given: str = "") -> str:
    return subprocess.check_output(command, cwd=folder, input=given, text=True)


def c_names() -> set[str]:
    header = (ROOT / "include/assay.h").read_text()
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    return set(re.findall(r"\b(?:assay|ASSAY)_\w+", code))


def options_by_command(program: Path) -> dict[str, list[str]]:
    listing = output_of(program, "--help").split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines()]
    return {
        command: sorted(set(re.findall(r"--[\w-]+", output_of(program, command, "--help"))))
        for command in commands
    }


def python_names() -> set[str]:
    members = dir(assay.Contract) + dir(assay.Contract(True).check("1"))
    return {name for name in (*assay.__all__, *members) if not name.startswith("_")}


def public_names(program: Path) -> dict[str, object]:
    routes = json.loads((ROOT / "apps/server/openapi.json").read_text())["paths"]
    tools = json.loads(output_of(program, "mcp", given='{"id": 1, "method": "tools/list"}'))
    javascript = output_of("node", "--input-type=module", given=JAVASCRIPT_NAMES).split()
    return {
        "c": sorted(c_names()),
        "options": options_by_command(program),
        "routes": [route for route in routes if route != "/"],
        "mcp": [tool["name"] for tool in tools["result"]["tools"]],
        "python": sorted(python_names()),
        "javascript": sorted(set(javascript)),
    }


def store_formats(program: Path, folder: Path) -> None:
    output_of(program, "keygen", "gate", folder=folder)
    command = ["check", "schema.json", "--policy", "policy.json", "--tool", "refund"]
    command += ["--sign", "gate.key", "--summary", "summary.json"]
    reply = (folder / "reply.txt").read_text()
    (folder / "result.json").write_text(output_of(program, *command, folder=folder, given=reply))


def main(program: Path) -> None:
    folder = ROOT / "tests/release" / assay.__version__
    if (folder / "names.json").exists():
        sys.exit(f"{folder} is stored already, and a release never changes")
    store_formats(program, folder)
    (folder / "names.json").write_text(json.dumps(public_names(program), indent=1) + "\n")
    headers = folder.parent / "headers" / folder.name
    headers.mkdir(exist_ok=True)
    shutil.copy(ROOT / "include/assay.h", headers)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
