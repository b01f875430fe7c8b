"""The files that a batch writes, what decides its exit status, and its progress bar."""

import json
import os
import pty
import re
import resource
import select
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest

SCHEMA = '{"properties":{"n":{"multipleOf":2},"day":{"format":"date"}}}'
PASS, REVIEW, FAIL = '{"n":2}\n', '{"n":2,"day":"soon"}\n', '{"n":3}\n'
OPTIONS = ["--passed", "--failed", "--summary", "--junit"]
FILES = {option: option[2:] + ".out" for option in OPTIONS}
ALL_FILES = [f"{option}={name}" for option, name in FILES.items()]
CHECK = ["check", SCHEMA, "--input-format=jsonl"]
PATIENCE_SECONDS = 60


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def json_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture
def older_files(write, tmp_path):
    """An input and the outputs of an earlier run, as the folder's contents."""
    write("in.jsonl", (PASS + FAIL) * 5000)
    for name in FILES.values():
        write(name, "from an earlier run")
    return contents(tmp_path)


@contextmanager
def fed_by_pipe(command, **options):
    options.setdefault("stdout", subprocess.PIPE)
    with subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, **options) as process:
        try:
            yield process
        except BaseException:
            process.kill()
            raise


def exchange(process, line):
    process.stdin.write(line.encode())
    assert select.select([process.stdout], [], [], PATIENCE_SECONDS)[0]
    return json.loads(process.stdout.readline())


def test_passed_has_the_values_and_failed_the_records_as_they_came(assay, tmp_path):
    good = json.dumps({"key": "a", "reply": '```json\n{"n": 2}\n```'})
    bad = '{"key": "b",  "reply": {"n": 3.0}}'
    run = assay(*CHECK, "--id=/key", "--at=/reply", *ALL_FILES, stdin=f"{good}\n{bad}\n")
    assert run.status == 1
    assert json_lines(tmp_path / "passed.out") == [{"id": "a", "tool": None, "value": {"n": 2}}]
    assert (tmp_path / "failed.out").read_text() == bad + "\n"


@pytest.mark.parametrize(
    ("record", "options", "line"),
    [
        ('{\n "n": 2,\n "n": "a \\" b"\n}', [], '{"n":2,"n":"a \\" b"}'),
        ('{"n":\n2,', [], '"{\\"n\\":\\n2,"'),
        ('[{"n":2},{"n":3}]', ["--at=/*"], '{"n":3}'),
    ],
)
def test_a_failed_record_is_one_line_of_json(assay, tmp_path, record, options, line):
    assert assay("check", SCHEMA, "--failed=f", *options, stdin=record).status == 1
    assert (tmp_path / "f").read_text() == line + "\n"


def test_a_record_over_the_limit_leaves_its_place(assay, tmp_path):
    assay(*CHECK, "--max-record-bytes=10", "--failed=f", stdin=PASS + REVIEW)
    [place] = json_lines(tmp_path / "f")
    assert place["line"] == 2
    assert "--max-record-bytes" in place["unread"]


@pytest.mark.parametrize(("options", "failures"), [([], 0), (["--fail-on=review"], 1)])
def test_every_file_counts_a_review_as_the_exit_status_does(assay, tmp_path, options, failures):
    assert assay(*CHECK, *ALL_FILES, *options, stdin=PASS + REVIEW).status == failures
    assert len(json_lines(tmp_path / "passed.out")) == 2 - failures
    assert (tmp_path / "failed.out").read_text() == REVIEW * failures
    assert json_lines(tmp_path / "summary.out")[0]["accepted"] == 2 - failures
    assert len(ElementTree.parse(tmp_path / "junit.out").findall(".//failure")) == failures


def test_the_summary_counts_findings_by_code_and_path(assay, tmp_path):
    schema = '{"items":{"multipleOf":2}}'
    run = assay("validate", schema, "--summary=s", stdin="[1,3]\n[2,5]\n[2]\n[4\n")
    [summary] = json_lines(tmp_path / "s")
    commonest, other = summary.pop("findings")
    replies = summary.pop("replies")
    assert summary == {
        "complete": True,
        "checked": 4,
        "accepted": 1,
        "pass_rate": 0.25,
        "verdicts": {"pass": 1, "review": 0, "fail": 3},
        "max_undercount": 0,
        "findings_omitted": 0,
    }
    assert {name: count for name, count in replies.items() if count} == {"ok": 3, "truncated": 1}
    assert f"3  /*: multipleOf, such as: {commonest.pop('example')}\n" in run.out
    assert commonest == {
        "layer": "form",
        "code": "multipleOf",
        "severity": "high",
        "instance_location": "/*",
        "count": 3,
        "results": 2,
    }
    assert other["code"] == "truncated"


def test_an_unread_input_shows_in_the_summary_and_the_report(assay, write, tmp_path):
    assert assay(*CHECK, write("in.jsonl", PASS), "absent.jsonl", *ALL_FILES).status == 2
    assert json_lines(tmp_path / "summary.out")[0]["complete"] is False
    report = ElementTree.parse(tmp_path / "junit.out").getroot()
    assert report.attrib == {"name": "assay", "tests": "2", "failures": "0", "errors": "1"}
    assert len(report.findall(".//error")) == 1


def test_junit_is_well_formed_whatever_the_input_holds(assay, write, tmp_path):
    markup = "</failure>]]><!-- &amp; \"'"
    texts = [markup, "\ufffe\uffff", "\ud800", *map(chr, range(0xA0))]
    lines = [json.dumps({"id": text, text: text}).encode() for text in texts]
    lines += [b"\xff\xc0<", b'{"a\x01<":1}', b'{"id":"\xed\xa0\x80"}']
    name = write("<a&\x01\udcff>.jsonl", b"\n".join(lines))
    schema = '{"additionalProperties":{"const":"<&>"}}'
    assert assay("check", schema, name, "--id=/id", *ALL_FILES).status == 1
    report = ElementTree.parse(tmp_path / "junit.out").getroot()
    assert report.get("tests") == report.get("failures") == str(len(lines))
    cases = report.findall("testsuite/testcase")
    assert [[child.tag for child in case] for case in cases] == [["failure"]] * len(lines)
    assert cases[0].get("name") == markup
    assert len(json_lines(tmp_path / "failed.out")) == len(lines)
    assert json_lines(tmp_path / "summary.out")[0]["checked"] == len(lines)


@pytest.mark.parametrize("option", OPTIONS)
def test_a_dash_gives_standard_output_to_the_file(assay, tmp_path, option):
    plain = assay(*CHECK, option, "file", stdin=PASS + FAIL)
    dashed = assay(*CHECK, option, "-", stdin=PASS + FAIL)
    assert (dashed.out, dashed.errors) == ((tmp_path / "file").read_text(), plain.out)
    assert assay(*CHECK, option, "-", "--json", stdin=PASS).status == 2


RATES_BY_STATUS = {
    0: ["0", "0.66", "66.6%", "0." + "6" * 30],
    1: ["0." + "6" * 30 + "7", "67%", "1"],
    2: ["95", "1.01", "101%", "-0.1", ".", ""],
}


@pytest.mark.parametrize(
    ("rate", "status"),
    [(rate, status) for status, rates in RATES_BY_STATUS.items() for rate in rates],
)
def test_the_pass_rate_is_compared_exactly(assay, rate, status):
    assert assay(*CHECK, f"--min-pass-rate={rate}", stdin=PASS + REVIEW + FAIL).status == status


def test_a_pass_rate_that_is_just_met_passes(assay):
    run = assay(*CHECK, "--min-pass-rate=0.07", stdin=PASS * 7 + FAIL * 93)
    assert run.status == 0
    assert "The pass rate of 7.00% meets the minimum of 0.07" in run.out


def test_no_pass_rate_excuses_an_unread_input(assay, write):
    assert assay(*CHECK, write("in.jsonl", PASS), "absent", "--min-pass-rate=0").status == 2


@pytest.mark.parametrize("options", [["--fail-on=reveiw"], ["--fail-fast", "--min-pass-rate=1"]])
def test_a_gate_that_makes_no_sense_is_refused(assay, options):
    run = assay(*CHECK, *options, stdin=PASS)
    assert (run.status, run.out) == (2, "")
    assert "--fail-" in run.errors


@pytest.mark.parametrize(("options", "checked"), [([], 3), (["--fail-on=review"], 2)])
def test_fail_fast_stops_though_the_pipe_stays_open(program, tmp_path, options, checked):
    command = [program, *CHECK, "--fail-fast", "--summary=s", *options]
    with fed_by_pipe(command, cwd=tmp_path) as process:
        process.stdin.write((PASS + REVIEW + FAIL + PASS).encode())
        assert process.wait(PATIENCE_SECONDS) == 1
    [summary] = json_lines(tmp_path / "s")
    assert (summary["checked"], summary["complete"]) == (checked, False)


@pytest.mark.parametrize("options", [[], ["--json"], ["--fail-fast"]])
def test_output_and_files_are_the_same_for_any_threads(assay, write, tmp_path, options):
    """There are more paths than the summary keeps, so that the order of counting matters."""
    schema = '{"additionalProperties":{"multipleOf":2}}'
    records = (
        {f"k{number * number % 20011}": number if number > 9000 else 2, "p" * 60: 2}
        for number in range(30000)
    )
    name = write("in.jsonl", "\n".join(map(json.dumps, records)))
    outcomes = []
    for threads in ["-j1", "-j8"]:
        run = assay("validate", schema, name, threads, *ALL_FILES, *options)
        assert run.status == 1
        outcomes.append((run, contents(tmp_path)))
    assert outcomes[0] == outcomes[1]
    [summary] = json_lines(tmp_path / "summary.out")
    assert (summary["max_undercount"] > 0) == summary["complete"]


@pytest.mark.parametrize("option", OPTIONS)
@pytest.mark.parametrize("target", ["in.jsonl", "./in.jsonl", "soft", "hard", "s.json", "ref.json"])
def test_an_output_never_overwrites_what_is_read(assay, write, tmp_path, option, target):
    write("in.jsonl", PASS)
    write("s.json", {"$ref": "ref.json"})
    write("ref.json", SCHEMA)
    (tmp_path / "soft").symlink_to("in.jsonl")
    (tmp_path / "hard").hardlink_to(tmp_path / "in.jsonl")
    before = contents(tmp_path)
    run = assay("check", "s.json", "in.jsonl", option, target)
    assert run.status == 2
    assert f"{option} {target} would overwrite" in run.errors
    assert contents(tmp_path) == before


@pytest.mark.parametrize("schema", ["s.json#/$defs/a", "s.json#/$defs/b"])
def test_a_schema_is_safe_however_it_was_found(assay, write, tmp_path, schema):
    definitions = {"a": {}, "b": {"$ref": "part.json"}}
    write("s.json", {"$id": "https://example.com/v1/s.json", "$defs": definitions})
    write("part.json", SCHEMA)
    before = contents(tmp_path)
    target = "s.json" if schema.endswith("a") else "part.json"
    run = assay("check", schema, "--summary", target, stdin=PASS)
    assert "would overwrite the schema" in run.errors
    assert contents(tmp_path) == before


def test_a_tool_definition_is_safe_as_a_schema_is(assay, write):
    name = write("tool.json", {"name": "count", "input_schema": {"type": "object"}})
    assert "would overwrite the schema" in assay("compare", name, "--summary", name).errors


@pytest.mark.parametrize("name", ["-", "."])
def test_standard_input_and_a_folders_files_are_safe(program, tmp_path, older_files, name):
    with (tmp_path / "in.jsonl").open() as records:
        command = [program, *CHECK, name, "--failed=in.jsonl"]
        done = subprocess.run(command, stdin=records, capture_output=True, cwd=tmp_path)
    assert b"would overwrite an input" in done.stderr
    assert contents(tmp_path) == older_files


def test_two_outputs_never_share_a_file(assay, tmp_path):
    run = assay(*CHECK, "--passed=out", "--failed=./out", stdin=PASS)
    assert (run.status, contents(tmp_path)) == (2, {})


def test_a_replaced_file_keeps_its_link_and_permissions(assay, write, tmp_path):
    target = tmp_path / write("private", "old")
    target.chmod(0o600)
    (tmp_path / "link").symlink_to("private")
    assay(*CHECK, "--failed=link", stdin=FAIL)
    assert (target.read_text(), target.stat().st_mode & 0o777) == (FAIL, 0o600)


@pytest.mark.parametrize("option", OPTIONS)
def test_a_full_disk_leaves_the_older_files(program, tmp_path, older_files, option):
    done = subprocess.run(
        [program, *CHECK, "in.jsonl", "-q", option, FILES[option]],
        capture_output=True,
        cwd=tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    assert done.returncode == 2
    assert f"can't write {option}" in done.stderr.decode()
    assert contents(tmp_path) == older_files


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("full", OPTIONS)
def test_one_file_that_fails_holds_back_the_others(assay, tmp_path, older_files, full):
    files = [f"{option}={name}" for option, name in (FILES | {full: "/dev/full"}).items()]
    assert assay(*CHECK, "in.jsonl", *files).status == 2
    assert contents(tmp_path) == older_files


def test_a_batch_with_no_record_leaves_the_older_files(assay, tmp_path, older_files):
    assert assay(*CHECK, *ALL_FILES).status == 2
    assert contents(tmp_path) == older_files


def test_a_closed_pipe_leaves_the_older_files(program, tmp_path, older_files):
    with fed_by_pipe([program, *CHECK, "--json", *ALL_FILES], cwd=tmp_path) as process:
        exchange(process, PASS)
        process.stdout.close()
        process.stdin.write(FAIL.encode())
        assert process.wait(PATIENCE_SECONDS) == 2
    assert contents(tmp_path) == older_files


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_older_files(program, tmp_path, older_files, number):
    with fed_by_pipe(
        [program, *CHECK, "--json", *ALL_FILES],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        exchange(process, PASS)
        exchange(process, FAIL)
        process.send_signal(number)
        assert process.wait(PATIENCE_SECONDS) == -number
    assert contents(tmp_path) == older_files


@pytest.mark.parametrize("threads", ["-j1", "-j8"])
@pytest.mark.parametrize("option", ["--json", "--passed=-"])
def test_results_appear_as_lines_arrive(program, threads, option):
    with fed_by_pipe([program, *CHECK, "--value", option, threads]) as process:
        for number in range(2, 20, 2):
            assert exchange(process, f'{{"n":{number}}}\n')["value"] == {"n": number}
    assert process.returncode == 0


def read_screen(screen, seconds):
    return os.read(screen, 4096) if select.select([screen], [], [], seconds)[0] else b""


def test_long_work_shows_a_bar_on_a_terminal_and_erases_it(program, write, tmp_path):
    """The work is made long by reading its results slowly until the bar has appeared."""
    count = 50_000
    command = [program, *CHECK, write("in.jsonl", PASS * count), "--json"]
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    with fed_by_pipe(command, stderr=terminal, cwd=tmp_path, env=environment) as process:
        shown = results = b""
        while block := process.stdout.read(1 << 16):
            results += block
            shown += read_screen(screen, 0 if shown else 0.1)
    while not shown.endswith(b"\r\x1b[K") and (rest := read_screen(screen, PATIENCE_SECONDS)):
        shown += rest
    os.close(screen)
    os.close(terminal)
    assert re.match(rb"\r\[[#-]{20}\] \d+%, \d+ s left, \d+ checked, 0 failed", shown)
    assert shown.endswith(b"\r\x1b[K")
    assert results.count(b"\n") == count
    assert b"\x1b" not in results
