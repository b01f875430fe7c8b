"""assay check --live ends as soon as the reply is lost, and otherwise agrees with check."""

import json
import subprocess

import pytest

SCHEMA = {"type": "object", "properties": {"currency": {"enum": ["EUR", "JPY"]}}}


def plain(text):
    return text


def events(text, finish=None):
    choice = {"index": 0, "delta": {"content": text}, "finish_reason": finish}
    return f"data: {json.dumps({'object': 'chat.completion.chunk', 'choices': [choice]})}\n\n"


def lines(text, done=False):
    message = {"role": "assistant", "content": text}
    ending = {"done_reason": "stop"} if done else {}
    return json.dumps({"model": "m", "message": message, "done": done, **ending}) + "\n"


@pytest.mark.parametrize("wrap", [plain, events, lines])
def test_it_exits_while_the_pipe_is_still_open(program, write, tmp_path, wrap):
    command = [program, "check", "--live", "--json", "--feedback", write("schema.json", SCHEMA)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ) as process:
        process.stdin.write(wrap('{"currency": "Y'))
        process.stdin.flush()
        assert process.wait(timeout=20) == 1
        record = json.loads(process.stdout.read())
    assert [finding["code"] for finding in record["findings"]] == ["enum"]
    assert "/currency" in record["feedback"]


GOOD = '{"currency": "EUR"}'
RESPONSE = {
    "id": "a",
    "object": "chat.completion",
    "choices": [{"message": {"role": "assistant", "content": GOOD}, "finish_reason": "stop"}],
}


@pytest.mark.parametrize(
    "reply", [GOOD, events(GOOD, "stop"), lines(GOOD) + lines("", True), json.dumps(RESPONSE)]
)
def test_a_sound_reply_passes(assay, write, reply):
    schema = write("schema.json", {**SCHEMA, "additionalProperties": False})
    run = assay("check", "--live", "--json", "--value", schema, stdin=reply.encode())
    assert (run.status, run.column("value")) == (0, [json.loads(GOOD)])


def test_a_stream_with_no_finish_reason_is_truncated(assay, write):
    schema = write("schema.json", SCHEMA)
    run = assay("check", "--live", "--json", schema, stdin=events(GOOD).encode())
    assert (run.status, run.column("reply")) == (1, ["truncated"])


@pytest.mark.parametrize("options", [["--live", "--at", "/a"], ["--allow-runaway"]])
def test_options_that_do_not_go_together_are_refused(assay, options):
    run = assay("check", "true", *options)
    assert run.status == 2
    assert "--live" in run.errors
