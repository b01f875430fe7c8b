"""The real SDKs' streams, against a loopback server that sees the connection close."""

import asyncio
import inspect
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import anthropic
import openai
import pytest

import assay

EVENTS = json.loads(Path(__file__).with_name("stream_events.json").read_text())
SCHEMA = {"properties": {"currency": {"enum": ["EUR", "USD"]}, "note": {"type": "string"}}}
GOOD = '{"currency": "EUR", "note": "Lunch at the café"}'
BAD = '{"currency": "YEN", "note": "Lunch'
PATIENCE_SECONDS = 10


class Provider(BaseHTTPRequestHandler):
    """It never ends the bad reply, and waits for the client to hang up."""

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        shape, text = EVENTS[self.server.api], self.server.text
        body = self.frames(shape["open"], "")
        for start in range(0, len(text), 4):
            body += self.frames(shape["piece"], text[start : start + 4])
        if text != BAD:
            self.wfile.write(body + self.frames(shape["close"], text))
            return
        self.connection.settimeout(PATIENCE_SECONDS)
        try:
            self.wfile.write(body)
            self.rfile.read()
        except ConnectionError:
            pass
        self.server.hung_up.set()

    @staticmethod
    def frames(events, text):
        frames = ""
        for event in events:
            frames += f"event: {event['type']}\n" if "type" in event else ""
            frames += f"data: {json.dumps(event)}\n\n".replace('"TEXT"', json.dumps(text))
        return frames.encode()

    def log_message(self, *arguments):
        pass


@pytest.fixture(params=EVENTS)
def server(request, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Provider) as made:
        made.api, made.hung_up = request.param, threading.Event()
        threading.Thread(target=made.handle_request, daemon=True).start()
        yield made


def client_for(server, is_async):
    is_openai = server.api in ("chat", "responses")
    kinds = (
        (openai.OpenAI, openai.AsyncOpenAI)
        if is_openai
        else (anthropic.Anthropic, anthropic.AsyncAnthropic)
    )
    address = f"http://127.0.0.1:{server.server_port}"
    return kinds[is_async](base_url=address, api_key="none", max_retries=0)


def ask(client, api, way):
    if api == "chat":
        route, arguments = client.chat.completions, {"messages": []}
    elif api == "responses":
        route, arguments = client.responses, {"input": "Pay."}
    else:
        route, arguments = client.messages, {"messages": [], "max_tokens": 99}
    if way == "create":
        return route.create(model="m", stream=True, **arguments)
    return route.stream(model="m", **arguments)


def expect(server, watch, events):
    """This runs while the client and its stream are still open, so only `watch` can hang up."""
    assert len(events) > 4
    assert all(hasattr(event, "model_dump") for event in events)
    assert watch.stopped == (server.text == BAD)
    if watch.stopped:
        assert server.hung_up.wait(PATIENCE_SECONDS)
        assert watch.result.verdict == "fail"
        assert watch.result.findings[0].instance_location == "/currency"
    else:
        assert watch.result.raise_for_verdict().value == json.loads(GOOD)


@pytest.mark.parametrize("text", [GOOD, BAD], ids=["good", "bad"])
@pytest.mark.parametrize("way", ["create", "helper", "entered helper"])
class TestWatching:
    def test_sync(self, server, way, text):
        server.text = text
        with client_for(server, False) as client:
            source = ask(client, server.api, way)
            source = source.__enter__() if way == "entered helper" else source
            watch = assay.Contract(SCHEMA).watch(source)
            expect(server, watch, list(watch))

    def test_async(self, server, way, text):
        async def run():
            async with client_for(server, True) as client:
                source = ask(client, server.api, way)
                source = await source if inspect.isawaitable(source) else source
                source = await source.__aenter__() if way == "entered helper" else source
                watch = assay.Contract(SCHEMA).watch(source)
                events = [event async for event in watch]
                await asyncio.to_thread(expect, server, watch, events)

        server.text = text
        asyncio.run(run())


def test_leaving_a_watch_unread_hangs_up(server):
    server.text = BAD
    with client_for(server, False) as client:
        with assay.Contract(SCHEMA).watch(ask(client, server.api, "create")) as watch:
            pass
        assert server.hung_up.wait(PATIENCE_SECONDS)
        with pytest.raises(assay.AssayError, match="not read to its end"):
            watch.finish()
