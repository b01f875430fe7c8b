"""The examples, and the Python in the manual, run as they are."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from manual import ROOT, blocks

EXAMPLES = ROOT / "examples/python"
TICKET = '{"team": "shipping", "order": %s, "summary": "The parcel arrived damaged."}'
EXPENSES = '{"rows": [{"item": "Tea", "currency": "EUR"}, {"item": "Rice", "currency": "JPY"}]}'


class ScriptedModel(BaseHTTPRequestHandler):
    """Answers a request for a chat completion with the server's next reply."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        text = self.server.replies.pop(0)
        if request.get("stream"):
            deltas = [{"delta": {"content": letter}, "finish_reason": None} for letter in text]
            deltas.append({"delta": {}, "finish_reason": "stop"})
            chunks = [self.response("chat.completion.chunk", delta) for delta in deltas]
            self.answer("text/event-stream", "".join(f"data: {chunk}\n\n" for chunk in chunks))
        else:
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
            self.answer("application/json", self.response("chat.completion", choice))

    @staticmethod
    def response(kind, choice):
        choices = [{"index": 0, **choice}]
        return json.dumps(
            {"id": "c", "object": kind, "created": 1, "model": "m", "choices": choices}
        )

    def answer(self, media_type, body):
        self.send_response(200)
        self.send_header("content-type", media_type)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ([EXAMPLES / "retry_loop.py"], "one month of fees"),
        ([EXAMPLES / "typed_reply.py"], "/total: Input should be a valid decimal"),
        ([EXAMPLES / "typed_tools.py"], "Refund(order=4127)"),
        ([EXAMPLES / "own_check.py"], "/sku: there is no product ZZ-9"),
        ([EXAMPLES / "async_retry.py"], "city='Lisbon'"),
        ([EXAMPLES / "live_rows.py"], "/rows/1/currency"),
        (["-m", "pytest", "-p", "no:cacheprovider", EXAMPLES / "test_parser.py"], " passed"),
        ([EXAMPLES / "parquet_log.py"], "{'model': 'small', 'verdict': 'fail', 'count_all': 2}"),
        ([EXAMPLES / "spark_job.py"], "stub_value"),
    ],
)
def test_an_example(arguments, shown, tmp_path):
    environment = {**os.environ, "PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, cwd=tmp_path, env=environment
    )
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout


@pytest.fixture
def model(monkeypatch):
    """Points OpenAI's SDK at a loopback server, and gives the list of the replies to come."""
    with HTTPServer(("127.0.0.1", 0), ScriptedModel) as server:
        server.replies = []
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.replies
        server.shutdown()


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    ("page", "folder", "replies"),
    [
        ("README.md", ".", ['{"order": "A-4127", "summary": "TODO"}']),
        ("docs/guides/tutorial.md", "examples/tutorial", [TICKET % '"A-1001"', TICKET % "null"]),
        ("docs/guides/recipes.md", ".", [EXPENSES]),
        ("docs/guides/python.md", ".", []),
    ],
    ids=["README", "tutorial", "recipes", "python"],
)
def test_the_manual(model, monkeypatch, capsys, page, folder, replies):
    """The page's `text` blocks are, in order, all that its programs print."""
    model.extend(replies)
    monkeypatch.chdir(ROOT / folder)
    for code in blocks("python", page):
        # A block that does not import assay continues the one before it.
        if "import assay" in code:
            names = {}
        exec(code, names)
    assert capsys.readouterr().out == "".join(blocks("text", page))
    assert model == []
