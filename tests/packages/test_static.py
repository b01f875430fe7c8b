"""make static."""

import shutil

from manual import ROOT
from packages.try_wheel import try_command


def test_the_static_command_needs_nothing(sh, assert_gates, tmp_path):
    sh("make", "static", cwd=ROOT)
    program = shutil.copy(ROOT / "build/static/assay", tmp_path)
    headers = sh("readelf", "--program-headers", "--dynamic", program)
    assert "LOAD" in headers
    assert "INTERP" not in headers
    assert "NEEDED" not in headers
    assert_gates(program)
    try_command(program, tmp_path)
    assert (ROOT / "build/static/licences/libcsv3/LGPL-2.1").exists()
