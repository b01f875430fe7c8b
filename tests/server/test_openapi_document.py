"""Schemathesis holds the running server to its own OpenAPI document."""

import subprocess
import sys
from pathlib import Path

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,negative_data_rejection,"
    "unsupported_method"
)


def test_no_server_error_and_no_departure(serve, tmp_path):
    address = f"http://127.0.0.1:{serve('-q').port}/openapi.json"
    options = ["--checks", CHECKS, "--max-examples", "40", "--seed", "1", "--no-color"]
    command = [Path(sys.executable).with_name("schemathesis"), "run", address, *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout[-6000:]
