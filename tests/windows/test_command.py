"""The Windows command writes what the native one does, and is at home with Windows paths."""

import gzip
import json
import os
import pty
import re
import shutil
import subprocess
import time

import pytest
from manual import ROOT

FOLDER = "données 日本語 😀"
SCHEMA = "review/schema.json"
REVIEWS = "review/reviews.jsonl"


@pytest.fixture(autouse=True)
def examples(tmp_path):
    shutil.copytree(ROOT / "examples/contract-review", tmp_path / "review")
    shutil.copytree(ROOT / "examples/extraction", tmp_path / "extraction")
    shutil.copytree(ROOT / "examples/schema-change", tmp_path / "change")


def on_drive(path):
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (f"check {SCHEMA} {REVIEWS}", 1),
        (f"check {SCHEMA} {REVIEWS} --json --value --feedback", 1),
        (f"check {SCHEMA} {REVIEWS} --color=always", 1),
        (
            "check extraction/schema.json extraction/replies.jsonl "
            "--context extraction/invoice.txt --grounded=",
            1,
        ),
        (f"check {SCHEMA} {REVIEWS} --html=- --quiet", 1),
        (f"cases {SCHEMA} --json", 0),
        ("diff change/old.json change/new.json --json", 1),
    ],
)
def test_the_demo_and_other_commands(same, command, status):
    run = same(*command.split())
    assert run.returncode == status
    assert run.stdout


def test_hashes_and_results_on_the_corpora(same, corpora):
    schemas = sorted(corpora.glob("speed/*/schema.json"))
    assert schemas
    for schema in schemas:
        lines = schema.with_name("instances.jsonl").read_bytes()
        assert same("hash", "--input-format=jsonl", stdin=lines).stdout
        assert same("check", schema, "--json", "--input-format=jsonl", stdin=lines).stdout


def test_numbers_beyond_32_bits(same):
    numbers = b"[2147483648, -4294967297, 9007199254740991, 1e21, 1.5e-7, 0.1]"
    assert same("canon", stdin=numbers).returncode == 0
    run = same("validate", '{"items": {"maximum": 4294967296}}', "--json", stdin=numbers)
    assert run.returncode == 1


def test_crlf_gives_the_same_hashes(same, write, tmp_path):
    lines = (tmp_path / REVIEWS).read_bytes()
    crlf = lines.replace(b"\n", b"\r\n")
    hashes = same("hash", "--input-format=jsonl", stdin=lines).stdout
    assert same("hash", "--input-format=jsonl", stdin=crlf).stdout == hashes != b""
    assert same("check", SCHEMA, write("crlf.jsonl", crlf), "--json").returncode == 1


def test_binary_pipes_are_not_changed(same):
    lines = b'{"a": 1}\r\n"\x1a"\r\n{"b": 2}\r\n'
    for stdin in (lines, gzip.compress(lines, compresslevel=0), gzip.compress(lines)):
        run = same("validate", "true", "--input-format=jsonl", "--json", stdin=stdin)
        assert len(run.stdout.splitlines()) == 3
        run = same("validate", "true", "--input-format=jsonl", "--failed=-", "-q", stdin=stdin)
        assert b"\\u001a" in run.stdout


def test_paths_and_arguments_beyond_ascii(same, write):
    write(f"{FOLDER}/défs 字.json", {"const": "é😀"})
    schema = write(f"{FOLDER}/схема.json", {"$ref": "d%C3%A9fs%20%E5%AD%97.json"})
    write(f"{FOLDER}/in/ü.json", '"é😀"')
    write(f"{FOLDER}/in/深/ß.json", '"e"')
    assert len(same("validate", schema, f"{FOLDER}/in", "--json").stdout.splitlines()) == 2
    assert same("validate", '{"const": "é😀"}', f"{FOLDER}/in/ü.json").returncode == 0


def test_backslashes_drives_and_file_uris(windows, write, tmp_path):
    write("b/number.json", {"type": "number"})
    write("a/relative.json", {"$ref": "../b/number.json"})
    write("a/absolute.json", {"$ref": f"file:///Z:{tmp_path}/b/number.json"})
    write("a/published.json", {"$id": "https://example.com/a/p.json", "$ref": "../b/number.json"})
    for name in ("relative", "absolute", "published"):
        for schema in (f"a\\{name}.json", on_drive(tmp_path / f"a/{name}.json")):
            assert windows("validate", schema, stdin=b"1").returncode == 0
            assert windows("validate", schema, stdin=b"[]").returncode == 1


def test_a_file_uri_without_a_drive_is_not_opened(windows, write, tmp_path):
    write("number.json", {"type": "number"})
    run = windows("validate", write("s.json", {"$ref": f"file://{tmp_path}/number.json"}), "-")
    assert b"the network is never used" in run.stderr


def test_an_output_replaces_an_older_file_and_leaves_nothing_else(windows, assay, write, tmp_path):
    write(f"{FOLDER}/passé.jsonl", "older")
    assay("check", SCHEMA, REVIEWS, "--passed=native.jsonl")
    assert windows("check", SCHEMA, REVIEWS, f"--passed={FOLDER}\\passé.jsonl").returncode == 1
    [written] = (tmp_path / FOLDER).iterdir()
    assert written.read_bytes() == (tmp_path / "native.jsonl").read_bytes() != b""
    assert windows("check", SCHEMA, REVIEWS, "--passed=NUL", "--failed=NUL").returncode == 1


@pytest.mark.parametrize(
    "outputs",
    [["--failed=REVIEW\\Reviews.jsonl"], ["--passed=out.jsonl", "--failed=.\\OUT.jsonl"]],
)
def test_another_spelling_overwrites_nothing(windows, outputs):
    run = windows("check", SCHEMA, REVIEWS, *outputs)
    assert b"would overwrite" in run.stderr
    assert run.returncode > 1


def test_ctrl_c_at_a_console_is_no_pass_and_leaves_no_file(tmp_path):
    keyboard, console = pty.openpty()
    command = ["setsid", "--ctty", "wine", ROOT / "build/windows/assay.exe"]
    command += ["check", "true", "--passed=passed.jsonl"]
    with subprocess.Popen(
        command, stdin=console, stdout=console, stderr=console, cwd=tmp_path
    ) as run:
        while not list(tmp_path.glob(".assay-*")):
            assert run.poll() is None
            time.sleep(0.02)
        os.write(keyboard, b"\x03")
        try:
            assert run.wait(timeout=60) > 1
        finally:
            run.kill()
    assert [path for path in tmp_path.iterdir() if path.is_file()] == []
    os.close(keyboard)
    os.close(console)


def test_yaml_and_csv_with_crlf(same, write):
    schema = write("schema.yaml", "type: string\r\nenum: [é]\r\n")
    run = same("validate", schema, write("rows.csv", "name\r\né\r\ne\r\n"), "--at=/name", "--json")
    assert [json.loads(line)["verdict"] for line in run.stdout.splitlines()] == ["pass", "fail"]


def test_a_new_key_is_private_and_signs_as_it_does_natively(windows, same, tmp_path):
    assert windows("keygen", "clé").returncode == 0
    # Wine keeps a file's access list as its mode, and gives the group what the user has.
    assert (tmp_path / "clé.key").stat().st_mode & 0o007 == 0
    assert b"File exists" in windows("keygen", "clé").stderr
    assert b'"receipt"' in same("check", SCHEMA, REVIEWS, "--json", "--sign=clé.key").stdout


def test_a_comparison_that_needs_a_scratch_file(same, write):
    rows = (json.dumps({"text": f"{index} " + "word " * 200}) for index in range(4000))
    lines = "\n".join(rows)
    runs = write("one.jsonl", lines), write("two.jsonl", lines.replace("7 word", "7 other"))
    assert same("compare", "true", *runs, "--json").stdout


@pytest.mark.parametrize("depth", [1000, 10_000])
def test_the_stack_holds_the_deepest_value(same, depth):
    schema = '{"items": {"$ref": "#"}}'
    run = same("validate", schema, f"--max-depth={depth}", stdin=b"[" * depth + b"]" * depth)
    assert run.returncode == 0


def test_mcp_answers_with_a_folder_of_contracts(same):
    call = {"jsonrpc": "2.0", "id": 1, "method": "initialize"}
    call["params"] = {"protocolVersion": "2025-06-18"}
    run = same("mcp", "--contracts=change", stdin=json.dumps(call).encode() + b"\r\n")
    assert "old" in json.loads(run.stdout)["result"]["instructions"]


@pytest.mark.parametrize("command", ["serve", "proxy -- server", f"cases {SCHEMA} --run=parser"])
def test_what_is_left_out_says_so(windows, command):
    run = windows(*command.split())
    assert b"is not available on Windows" in run.stderr
    assert run.returncode > 1


def test_the_libraries_show_the_public_functions_and_need_no_dll_of_the_compiler():
    def names(pattern, *command):
        listing = subprocess.run(command, capture_output=True, text=True, check=True, cwd=ROOT)
        return set(re.findall(pattern, listing.stdout, re.MULTILINE))

    dump = ["x86_64-w64-mingw32-objdump", "--private-headers"]
    exported = names(r"^\t\[ *\d+\] (\w+)$", *dump, "build/windows/libassay.dll")
    assert exported == names(r" T (\w+)$", "nm", "--dynamic", "build/libassay.so") != set()
    archive = ["x86_64-w64-mingw32-nm", "--extern-only", "build/windows/libassay.a"]
    assert names(r" [A-TV-Z] (\S+)$", *archive) == exported
    for file in ("libassay.dll", "assay.exe"):
        needed = names(r"DLL Name: (?!api-ms-win-crt)(.*)$", *dump, f"build/windows/{file}")
        assert needed <= {"KERNEL32.dll", "ADVAPI32.dll", "yaml.dll", "libsodium.dll"}
