"""Tests that run inside Python for Windows, which has no pytest. Its pipes are those of Windows."""

import _winapi
import gzip
import json
import msvcrt
import subprocess
import threading
import time
import unittest
from pathlib import Path

import assay

VALIDATE = ["assay.exe", "validate", "true", "--input-format=jsonl", "--json"]


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path("données 日本語")
        self.folder.mkdir(exist_ok=True)

    def test_a_reply_is_checked(self):
        contract = assay.Contract({"properties": {"total": {"maximum": 2**40}}})
        self.assertEqual(contract.check({"total": 2**39}).verdict, "pass")
        self.assertEqual(contract.check({"total": 2**41}).verdict, "fail")

    def test_a_schema_file_refers_to_its_neighbour(self):
        (self.folder / "number.json").write_text('{"type": "number"}')
        (self.folder / "list.json").write_text('{"items": {"$ref": "number.json"}}')
        contract = assay.Contract(self.folder / "list.json")
        self.assertEqual(contract.validate("[1]").verdict, "pass")
        self.assertEqual(contract.validate("[null]").verdict, "fail")

    def test_a_compressed_file_is_read_whole(self):
        path = self.folder / "journal é.jsonl.gz"
        path.write_bytes(gzip.compress(b'{"a": 1}\r\n"\x1a"\r\n{"b": 2}\r\n', compresslevel=0))
        verdicts = [result.verdict for result in assay.Contract(True).check_file(path)]
        self.assertEqual(verdicts, ["pass", "fail", "pass"])

    def test_a_thread_with_a_small_stack_takes_a_deep_value(self):
        contract = assay.Contract({"items": {"$ref": "#"}})
        verdicts = []
        self.addCleanup(threading.stack_size, threading.stack_size(128 << 10))
        thread = threading.Thread(
            target=lambda: verdicts.append(contract.validate("[" * 1000 + "]" * 1000).verdict)
        )
        thread.start()
        thread.join()
        self.assertEqual(verdicts, ["pass"])


class Pipes(unittest.TestCase):
    def test_binary_input_is_read_whole(self):
        data = gzip.compress(b'{"a": 1}\r\n"\x1a"\r\n' * 20_000, compresslevel=0)
        run = subprocess.run(VALIDATE, input=data, capture_output=True)
        self.assertEqual(run.stdout.count(b"\n"), 40_000)
        self.assertNotIn(b"\r", run.stdout)

    def test_a_record_is_answered_at_once_and_an_empty_write_is_no_end(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(VALIDATE, bufsize=0, **pipes) as command:
            for line, verdict in ((b"[1]\n", "pass"), (b"[1,]\n", "fail")):
                command.stdin.write(line)
                self.assertEqual(json.loads(command.stdout.readline())["verdict"], verdict)
                _winapi.WriteFile(msvcrt.get_osfhandle(command.stdin.fileno()), b"")
                time.sleep(0.1)
        self.assertEqual(command.returncode, 1)
