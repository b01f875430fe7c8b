"""Encodings, gzip and folders: each gives the clean file's result, or names the cause."""

import bz2
import gzip
import io
import json
import lzma
import os
import random
import select
import subprocess
import tarfile
import zipfile
import zlib

import pytest

SCHEMA = '{"properties":{"n":{"multipleOf":2}}}'
VALUES = [{"n": 2, "text": "é😀"}, {"n": 3, "text": "語"}, {"n": 4}]
LINES = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in VALUES)
PATIENCE_SECONDS = 60

SAVED_FORMS = {
    "mark": LINES.encode("utf-8-sig"),
    "crlf": LINES.replace("\n", "\r\n").encode(),
    "no final newline": LINES.rstrip().encode(),
    "powershell": ("\ufeff" + LINES.replace("\n", "\r\n")).encode("utf-16-le"),
    "big-endian": ("\ufeff" + LINES).encode("utf-16-be"),
    "little-endian unmarked": LINES.encode("utf-16-le"),
    "big-endian unmarked": LINES.encode("utf-16-be"),
    "gzip": gzip.compress(LINES.encode()),
    "gzip twice": gzip.compress(gzip.compress(LINES.encode())),
    "gzip padded": gzip.compress(LINES.encode()) + bytes(500),
    "gzip of utf-16": gzip.compress(LINES.encode("utf-16")),
    "a member a byte": b"".join(gzip.compress(bytes([byte])) for byte in LINES.encode("utf-16")),
}


def zip_archive():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("runs.jsonl", LINES)
    return out.getvalue()


def tar_archive():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("runs.jsonl"))
    return out.getvalue()


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize(
    "command", [["check", SCHEMA, "--json"], ["validate", SCHEMA, "--json"], ["canon"], ["hash"]]
)
def test_a_saved_form_gives_the_clean_result_by_name_or_pipe(assay, write, form, command):
    clean = assay(*command, write("runs.jsonl", LINES))
    assert clean.out.count("\n") == len(VALUES)
    assert assay(*command, write("runs.jsonl", SAVED_FORMS[form])) == clean
    assert assay(*command, stdin=SAVED_FORMS[form]) == assay(*command, stdin=LINES)


def test_characters_and_members_may_straddle_reads(assay, write):
    lengths = random.Random(1).choices(range(400), k=3000)
    text = "".join('"' + "😀" * length + "x" * (length % 3) + '"\n' for length in lengths)
    for data in [text.encode("utf-16"), gzip.compress(text.encode(), 1)]:
        assert assay("canon", write("long.jsonl", data)).out == text


@pytest.mark.parametrize("name", ["a.JSONL", "a.NdJson", "a.jsonl.gz", "a.NDJSON.GZ"])
def test_the_extension_chooses_the_framing_in_any_case_and_under_gz(assay, write, name):
    run = assay("canon", write(name, gzip.compress(b'{"a":\n\n[1]\n')))
    assert (run.status, run.out) == (1, "[1]\n")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-4], "cut off"),
        (lambda data: data + data[:12], "cut off"),
        (lambda data: data[:-8] + b"\1\2\3\4" + data[-4:], "corrupt"),
        (lambda data: data + b'{"n":1}', "other bytes follow"),
    ],
)
def test_damaged_gzip_is_an_error_after_the_records_before_it(assay, write, damage, cause):
    run = assay("canon", write("runs.jsonl.gz", damage(gzip.compress(LINES.encode()))))
    assert (run.status, run.records) == (2, VALUES)
    assert cause in run.errors


def test_gzip_cut_anywhere_neither_passes_nor_gives_part_of_a_record(assay):
    data = gzip.compress(b"1234\n5678\n9012\n", 0)
    for length in range(2, len(data)):
        run = assay("canon", "--input-format", "jsonl", stdin=data[:length])
        assert run.status == 2
        assert run.records == [1234, 5678, 9012][: len(run.records)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LINES.encode("utf-32"), "UTF-32"),
        (LINES.encode("utf-32-le"), "UTF-32"),
        (LINES.encode("utf-32-be"), "UTF-32"),
        ("[1]".encode("utf-16")[:-1], "ends within a character"),
        (zip_archive(), "zip"),
        (tar_archive(), "tar"),
        (bz2.compress(LINES.encode()), "bzip2"),
        (lzma.compress(LINES.encode()), "xz"),
        (b"\x28\xb5\x2f\xfd\x04\x58{}", "zstd"),
        (b"PAR1\x15\x04{}PAR1", "Parquet"),
        (b"{\\rtf1\\ansi \\{\\}}", "RTF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(assay, write, data, cause):
    run = assay("check", "true", write("runs.json", data))
    assert (run.status, run.out) == (2, "")
    assert "runs.json" in run.errors
    assert cause in run.errors


def test_a_schema_may_be_packed_or_unmarked_utf_16(assay, write):
    for data in [gzip.compress(SCHEMA.encode()), SCHEMA.encode("utf-16-le")]:
        run = assay("validate", write("schema.json", data), "--json", stdin=LINES)
        assert run.column("verdict") == ["pass", "fail", "pass"]


@pytest.mark.parametrize("form", ["utf-8", "utf-16-le", "gzip", "yaml"])
def test_each_result_appears_as_its_record_arrives(program, form):
    packer = zlib.compressobj(wbits=31)
    command = [program, "canon", "--input-format", "yaml" if form == "yaml" else "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        for line in ["1\n", "[2]\n"]:
            data = line.encode("utf-16-le" if form == "utf-16-le" else "utf-8")
            if form == "gzip":
                data = packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)
            run.stdin.write(data + (b"---\n" if form == "yaml" else b""))
            assert select.select([run.stdout], [], [], PATIENCE_SECONDS)[0]
            assert run.stdout.readline() == line.encode()


def test_a_folder_gives_its_known_files_in_byte_order(assay, write, tmp_path):
    names = ["B.JSON", "a.jsonl", "a/deep/x.yml", "a0.txt", "z.ndjson.gz"]
    for number, name in enumerate(names):
        write(f"runs/{name}", str(number))
    for name in [".hidden.json", ".git/x.json", "picture.png"]:
        write(f"runs/{name}", "not JSON")
    (tmp_path / "runs/a/loop").symlink_to("..")
    (tmp_path / "runs/empty").mkdir()
    os.mkfifo(tmp_path / "runs/pipe.json")
    run = assay("canon", "runs/")
    assert (run.status, run.records) == (0, [0, 1, 2, 3, 4])


def test_a_folder_leaves_out_the_schema_and_the_redirected_output(program, write, tmp_path):
    write("schema.json", {"$defs": {"n": {"type": "integer"}}})
    write("one.json", "1")
    with (tmp_path / "results.jsonl").open("w") as out:
        command = [program, "validate", "schema.json#/$defs/n", ".", "--json"]
        done = subprocess.run(command, stdout=out, stderr=out, cwd=tmp_path, check=False)
    assert done.returncode == 0
    assert json.loads((tmp_path / "results.jsonl").read_text())["verdict"] == "pass"


def test_a_folder_with_nothing_to_read_is_no_records(assay, write):
    write("runs/picture.png", "1")
    run = assay("hash", "runs", write("one.json", "1"))
    assert run.status == 2
    assert "runs: no records" in run.errors


def test_a_file_in_a_folder_that_cannot_be_read_is_reported(assay, write, tmp_path):
    write("runs/a.jsonl.xz", lzma.compress(b"1"))
    (tmp_path / "runs/b.json").symlink_to("gone")
    write("runs/c.json", "1")
    run = assay("canon", "runs")
    assert (run.status, run.out) == (2, "1\n")
    assert "a.jsonl.xz" in run.errors
    assert "b.json" in run.errors


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", LINES.replace("\n", "\r"), "CR alone"),
        ("a.yaml", "a: 1\r---\ra: 2\r", "CR alone"),
        ("a.jsonl", json.dumps(VALUES[0], indent=2), "pretty-printed"),
        ("a.jsonl", '{"a":"é"}'.encode("cp1252"), "UTF-8"),
        ("a.jsonl", "```jsonl\n{}\n```\n", "Markdown fence"),
        ("a.yaml", "```yaml\na: 1\n```\n", "Markdown fence"),
        ("a.yaml", "a:\n\tb: 1\n", "a tab"),
    ],
)
def test_a_misleading_layout_fails_and_is_named(assay, write, name, text, cause):
    run = assay("canon", write(name, text))
    assert run.status == 1
    assert cause in run.errors


def test_a_signature_after_the_first_line_is_text(assay, write):
    records = b"[1]\n".ljust(257) + b"ustar\0\n"
    run = assay("check", "true", write("runs.jsonl", records), "--json")
    assert run.column("verdict") == ["pass", "fail"]
