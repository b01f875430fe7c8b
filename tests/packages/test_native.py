"""make install, the .deb, the tarball, pkg-config and CMake."""

import os
import subprocess
import urllib.request

import pytest
from manual import ROOT, blocks

EXAMPLE = ROOT / "examples/check_reply.c"


@pytest.fixture(scope="module", params=["install", "deb", "tarball"])
def prefix(request, sh, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "install":
        sh("make", "install", f"DESTDIR={folder}", "PREFIX=/opt/assay", cwd=ROOT)
        return folder / "opt/assay"
    sh("make", "package", cwd=ROOT)
    if request.param == "deb":
        package = max(ROOT.glob("build/assay_*.deb"))
        assert "libmicrohttpd" in sh("dpkg-deb", "--field", package, "Depends")
        sh("dpkg-deb", "--extract", package, folder)
        return folder / "usr"
    sh("tar", "-xf", max(ROOT.glob("build/assay-*.tar.gz")), "--strip-components=1", cwd=folder)
    return folder


def build_with_cmake(sh, folder, lines, *options):
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.18)\nproject(user C)\n{lines}"
        "foreach(kind static shared)\n"
        f"  add_executable(${{kind}} {EXAMPLE})\n"
        "  target_link_libraries(${kind} assay::${kind})\n"
        "endforeach()\n"
    )
    sh("cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", *options)
    sh("cmake", "--build", folder / "build")
    assert sh(folder / "build/static", cwd=ROOT) == sh(folder / "build/shared", cwd=ROOT) != ""


def test_the_command_runs(prefix, assert_gates):
    assert_gates(prefix / "bin/assay")


def test_the_server_finds_its_page(prefix):
    command = [prefix / "bin/assay", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().rsplit(":", 1)[1])
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Self-test" in opener.open(f"http://127.0.0.1:{port}/").read()
        finally:
            server.terminate()


def test_the_manual_and_the_completions(sh, prefix):
    assert "ASSAY CHECK" in (prefix / "share/man/man1/assay.1").read_text()
    script = (
        'source "$0"; COMP_WORDS=(assay check --min); COMP_CWORD=2;'
        " _assay assay --min check; echo $COMPREPLY"
    )
    completions = prefix / "share/bash-completion/completions/assay"
    assert sh("bash", "-c", script, completions) == "--min-pass-rate\n"


def test_pkg_config(sh, prefix, tmp_path):
    [file] = prefix.glob("**/assay.pc")
    variables = {"PKG_CONFIG_PATH": str(file.parent), "LD_LIBRARY_PATH": str(file.parents[1])}
    environment = os.environ | variables
    flags = sh("pkg-config", "--cflags", "--libs", "assay", env=environment).split()
    sh("cc", EXAMPLE, *flags, "-o", tmp_path / "user")
    assert sh(tmp_path / "user", cwd=ROOT, env=environment)


def test_find_package(sh, prefix, tmp_path):
    lines = blocks("cmake", "docs/guides/installing.md")[0]
    build_with_cmake(sh, tmp_path, lines, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_fetch_content(sh, repository, tmp_path):
    lines = blocks("cmake", "docs/guides/installing.md")[1]
    build_with_cmake(sh, tmp_path, lines, f"-DASSAY_URL={repository.as_uri()}")
