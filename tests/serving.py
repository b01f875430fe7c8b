"""Starts the real server on loopback."""

import http.client
import json
import os
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.json["error"]["code"]


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    def ask(self, path, body=None, headers=None, method=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method or ("GET" if body is None else "POST"), path, data, headers or {})
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read())
        connection.close()
        return answer

    def send(self, data):
        link = socket.create_connection(("127.0.0.1", self.port), timeout=20)
        link.sendall(data)
        return link


@pytest.fixture
def serve(program, tmp_path):
    """Each server must end cleanly, which is where a sanitizer would speak."""
    servers = []

    def start(*options, **variables):
        log = tmp_path / f"server{len(servers)}.log"
        with log.open("wb") as errors:
            command = [program, "serve", "--port", "0", *options]
            process = subprocess.Popen(
                command, stderr=errors, cwd=tmp_path, env=os.environ | variables
            )
        while "listening on" not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.01)
        servers.append(Server(process, int(log.read_text().rsplit(":", 1)[1]), log))
        return servers[-1]

    yield start
    for server in servers:
        server.process.terminate()
        assert server.process.wait(60) == 0, server.log.read_text()[-4000:]
