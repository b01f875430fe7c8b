"""Deep nesting gives the same answer in a thread with a small stack as in the main one."""

import subprocess
import sys

PROGRAM = """
import json, sys, threading
from pathlib import Path
import assay

lists = assay.Contract({"anyOf": [{"type": "array", "items": {"$ref": "#"}}, {"type": "null"}]})
file = Path(sys.argv[1])

def stream(text):
    live = lists.stream()
    live.feed(text)
    return live.finish().verdict

def calls(depth):
    text = "[" * depth + "1" + "]" * depth
    schema = '{"items":' * depth + "{}" + "}" * depth
    value = 1
    for _ in range(depth):
        value = [value]
    file.write_text(text)
    yield lambda: assay.Contract(schema).is_valid(text)
    yield lambda: assay.Contract({"pattern": "(" * depth + ")" * depth}).is_valid('"a"')
    yield lambda: len(assay.Contract(schema).cases(max=2))
    yield lambda: lists.check(text).feedback
    yield lambda: type(lists.check(text).value)
    yield lambda: lists.check(value).verdict
    yield lambda: lists.validate(text).valid
    yield lambda: lists.is_valid(value)
    yield lambda: lists.compare([text, text]).consistency
    yield lambda: [result.verdict for result in lists.check_file(file, input_format="yaml")]
    yield lambda: assay.hash(text)
    yield lambda: assay.canonicalize(value)
    yield lambda: stream(text)

def answer(into):
    for depth in (2, 900, 999, 5000):
        for call in calls(depth):
            try:
                into.append(call())
            except (assay.AssayError, ValueError, RecursionError) as error:
                into.append(type(error))

roomy, small = [], []
answer(roomy)
threading.stack_size(256 << 10)
thread = threading.Thread(target=answer, args=(small,))
thread.start()
thread.join()
assert small == roomy
"""


def test_every_entry_point_answers(tmp_path):
    command = [sys.executable, "-c", PROGRAM, tmp_path / "deep.yaml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
