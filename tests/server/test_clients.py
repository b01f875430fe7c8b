"""Who is let in, and what slow, oversized and broken clients can do."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

CHECK = {"schema": True, "instance": [1]}
HEAD = b"POST /v1/check HTTP/1.1\r\nHost: localhost\r\n"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "evil.test"}, 403),
        ({"Host": "127.0.0.1.evil.test"}, 403),
        ({"Host": "localhost:1@evil.test"}, 403),
        ({"Origin": "http://evil.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Encoding": "gzip"}, 415),
    ],
)
def test_headers_on_loopback(serve, headers, status):
    assert serve().ask("/v1/check", CHECK, headers).status == status


def test_a_token_guards_all_but_health(serve, write):
    for server in (serve("--token-file", write("token", "sesame\n")), serve(ASSAY_TOKEN="sesame")):
        for given, status in [
            ("Bearer sesame", 200),
            ("Bearer sesam", 401),
            ("sesame", 401),
            ("", 401),
        ]:
            assert server.ask("/v1/check", CHECK, {"Authorization": given}).status == status
        assert (server.ask("/metrics").status, server.ask("/healthz").status) == (401, 200)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--host", "0.0.0.0"], 2, "--no-token"),
        (["--token-file", "empty"], 2, "the token must have"),
        (["--port", "70000"], 2, "65535"),
        (["--contracts", "contracts"], 3, "bad.json:1:"),
        (["--policy", "contracts/bad.json"], 3, "bad.json:1:"),
    ],
)
def test_it_does_not_start_unsafely(assay, write, options, status, message):
    write("empty", "\n")
    write("contracts/bad.json", {"type": 5})
    done = assay("serve", *options)
    assert done.status == status
    assert message in done.errors


def test_oversized_bodies_are_told_so(serve):
    server = serve("--max-body-bytes", "1K")
    assert server.ask("/v1/check", json.dumps(CHECK).ljust(1024)).status == 200
    for body in (" " * 1025, " " * 30_000_000, iter([b" " * 600] * 3)):
        assert server.ask("/v1/check", body).refusal == (413, "body_too_large")
    with server.send(HEAD + b"Content-Length: 9999999999\r\n\r\n") as link:
        assert link.recv(100).startswith(b"HTTP/1.1 413")


def test_slow_and_broken_clients_hold_up_nobody_and_are_cut(serve):
    server = serve("--timeout", "2")
    openings = [b"", HEAD, HEAD + b"Content-Length: 50\r\n\r\n{", b"\x00\xff garbage\r\n\r\n"]
    links = [server.send(opening) for opening in openings * 20]
    assert server.ask("/v1/check", CHECK).status == 200
    with server.send(HEAD) as dripping, pytest.raises(ConnectionError):
        for _ in range(100):
            dripping.sendall(b"X-Drip: 1\r\n")
            time.sleep(0.2)
    for link in links:
        with link:
            while link.recv(4096):
                pass


def test_connections_are_limited(serve):
    server = serve("--max-connections", "2")
    with server.send(HEAD), server.send(HEAD):
        assert server.ask("/v1/check", CHECK).refusal == (503, "busy")


def test_work_is_limited_in_steps_and_in_time(serve):
    schema, costly = {"pattern": "^(a*)*\\1b$"}, "a" * 40
    record = serve().ask("/v1/check", {"schema": schema, "instance": costly}).json
    assert (record["verdict"], record["findings"][0]["code"]) == ("fail", "limit_exceeded")
    request = {"schema": schema, "runs": [{"instance": costly}] * 5000}
    assert serve("--timeout", "1").ask("/v1/compare", request).refusal == (422, "limit_exceeded")


def test_sigterm_finishes_the_request_under_way(serve):
    server = serve()
    body = json.dumps(CHECK).encode()
    with server.send(
        HEAD + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(body)
    ) as link:
        assert b"100 Continue" in link.recv(100)
        server.process.terminate()
        time.sleep(0.5)
        link.sendall(body)
        assert b'"verdict":"pass"' in link.makefile("rb").read()
    assert server.process.wait(20) == 0


def test_many_threads_and_more_schemas_than_the_cache_holds(serve):
    server = serve("-q")

    def is_right(number):
        least = number * 7 % 400
        answer = server.ask("/v1/check", {"schema": {"minimum": least}, "instance": 200})
        return answer.json["valid"] == (least <= 200)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(is_right, range(1200)))
    assert "assay_cached_schemas 256\n" in server.ask("/metrics").body.decode()
