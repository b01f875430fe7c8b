"""Many records, many inputs, threads, pipes, and input or output that fails."""

import json
import os
import random
import select
import subprocess
from pathlib import Path

import pytest

SCHEMA = '{"properties":{"n":{"multipleOf":2}}}'
PATIENCE_SECONDS = 60


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("options", [[], ["-v"], ["--json", "--value"]])
def test_output_is_the_same_for_any_threads_by_name_or_pipe(assay, write, indent, options):
    lengths = random.Random(4).choices([0, 50, 200_000], [1000, 1000, 1], k=8000)
    text = "\n".join(
        json.dumps({"n": n, "pad": "x" * length}, indent=indent) for n, length in enumerate(lengths)
    )
    alone = assay("validate", SCHEMA, "-j1", write("runs.json", text), *options).out
    assert alone.count("\nruns.json:") + alone.count("\n{") == (7999 if options else 49)
    assert assay("validate", SCHEMA, "-j8", "runs.json", *options).out == alone
    piped = assay("validate", SCHEMA, "-j3", *options, stdin=text).out
    assert piped == alone.replace("runs.json", "-")


def test_many_small_files_keep_their_order(assay, write):
    names = [write(f"{n}.json", {"n": n, "pad": "x" * 2000}) for n in range(300)]
    run = assay("validate", SCHEMA, "--json", "-j4", *names)
    assert run.column("source") == names
    assert run.column("valid") == [True, False] * 150


@pytest.mark.parametrize(("choice", "count"), [("auto", 2), ("jsonl", 4), ("json", 1), ("text", 1)])
def test_input_format_overrides_the_guess(assay, choice, count):
    run = assay("validate", "true", "--json", "--input-format", choice, stdin="[\n1\n]\n2\n")
    assert len(run.records) == count


def test_an_unreadable_input_does_not_stop_the_others(assay, write):
    run = assay("validate", "true", "--json", "missing.json", write("a.json", "1"))
    assert (run.status, run.column("source")) == (2, ["a.json"])
    assert run.errors == "assay: missing.json: No such file or directory\n"


@pytest.mark.parametrize("command", [["check", "true"], ["canon"]])
def test_no_records_is_an_error(assay, write, command):
    empty = write("empty.jsonl", "\n")
    for inputs in ([], [empty], [empty, empty]):
        run = assay(*command, *inputs)
        assert (run.status, run.out) == (2, "")
        assert "no records" in run.errors


def test_among_other_inputs_lines_may_be_empty_but_a_document_may_not(assay, write):
    write("a.json", "1")
    assert assay("validate", "true", "a.json", write("empty.jsonl", "")).status == 0
    assert assay("validate", "true", "a.json", write("empty.json", "")).status == 2


def test_a_record_over_the_limit_fails_alone(assay):
    lines = f'1\n"{"x" * 1_000_000}"\n2\n'
    run = assay("validate", "true", "--json", "--max-record-bytes=1K", stdin=lines)
    assert run.column("reply") == ["ok", "limit_exceeded", "ok"]
    assert "--max-record-bytes" in run.records[1]["findings"][0]["message"]


@pytest.mark.parametrize("threads", ["-j1", "-j4"])
def test_results_appear_while_a_pipe_is_quiet(program, threads):
    command = [program, "canon", "--input-format=jsonl", threads]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        for number in range(6):
            run.stdin.write(b"[ %d ]\n" % number)
            assert select.select([run.stdout], [], [], PATIENCE_SECONDS)[0]
            assert run.stdout.readline() == b"[%d]\n" % number
    assert run.returncode == 0


def peak_kilobytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0])


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs /proc")
@pytest.mark.parametrize("separator", [b"\n", b" "])
def test_memory_does_not_grow_with_the_input(program, separator):
    megabyte = (b'{"n":2,"pad":"' + b"x" * 983 + b'"}' + separator) * 1000
    command = [program, "validate", SCHEMA, "-q", "-j2", "--max-record-bytes=1M"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0) as run:
        run.stdin.write(b"{}\n" + megabyte * 10)
        early = peak_kilobytes(run)
        for _ in range(100):
            run.stdin.write(megabyte)
        assert peak_kilobytes(run) - early < 16_000
    assert run.returncode == (0 if separator == b"\n" else 1)


def test_a_failed_write_is_an_error(program, tmp_path):
    (tmp_path / "out").touch()
    with (tmp_path / "out").open("rb") as read_only:
        command = [program, "validate", "true"]
        done = subprocess.run(command, input=b"1", stdout=read_only, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"can't write" in done.stderr


def test_a_closed_pipe_ends_the_batch_though_input_stays_open(program):
    reader, writer = os.pipe()
    os.close(reader)
    with subprocess.Popen([program, "canon"], stdin=subprocess.PIPE, stdout=writer) as run:
        os.close(writer)
        run.stdin.write(b"1\n2\n")
        run.stdin.flush()
        assert run.wait(PATIENCE_SECONDS) == 2
