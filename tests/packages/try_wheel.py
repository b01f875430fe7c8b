"""Tries an installed wheel with the standard library alone, as cibuildwheel does on each system."""

import gzip
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def try_command(program, folder):
    """Reads YAML, gzip and CSV, and signs and verifies a receipt."""
    if sys.platform == "win32":  # MSYS2 has no libcsv.
        name, rows = "rows.jsonl.gz", b'{"id": 1, "reply": {"total": 14}}\n'
    else:
        name, rows = "rows.csv.gz", b'id,reply\n1,"{""total"": 14}"\n'
    (folder / name).write_bytes(gzip.compress(rows))
    table = [name, "--at", "/reply"]
    (folder / "schema.yaml").write_text("required: [total]\n")

    def run(*arguments):
        command = [program, *arguments]
        return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout

    run("keygen", "gate")
    signed = run("check", "schema.yaml", *table, "--json", "--sign", "gate.key")
    (folder / "result.json").write_bytes(signed)
    run("verify", "--key", "gate.pub", "result.json", *table)


def try_package(folder):
    import assay  # The static command is tried where there is no package.

    (folder / "schema.yaml").write_text("required: [total]\n")
    contract = assay.Contract(folder / "schema.yaml")
    assert contract.check('{"total": 14}').verdict == "pass"
    assert contract.check('{"sum": 14}').verdict == "fail"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_command(shutil.which("assay"), Path(scratch))
        try_package(Path(scratch))
