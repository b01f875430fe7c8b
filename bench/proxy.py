"""The time that `assay proxy` adds to a call of 1 KB with a result of 1 KB.

Usage: python3 bench/proxy.py PROGRAM
"""

import json
import statistics
import subprocess
import sys
import time

CALLS = 3000
TEXT = " ".join(f"parcel {n} left the depot on day {n * 7}." for n in range(28))
SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}


def serve() -> None:
    tools = {"tools": [{"name": "echo", "inputSchema": SCHEMA, "outputSchema": SCHEMA}]}
    echo = {"content": [], "structuredContent": {"text": TEXT}}
    for line in sys.stdin:
        request = json.loads(line)
        result = tools if request["method"] == "tools/list" else echo
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


def median_milliseconds(command: list[str]) -> float:
    params = {"name": "echo", "arguments": {"text": TEXT}}
    times = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin
        assert server.stdout
        for number in range(CALLS):
            call = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params}
            line = json.dumps(call).encode() + b"\n"
            start = time.perf_counter()
            server.stdin.write(line)
            server.stdin.flush()
            reply = server.stdout.readline()
            times.append(time.perf_counter() - start)
            assert b"structuredContent" in reply, reply
    return statistics.median(times) * 1000


def compare(program: str) -> None:
    server = [sys.executable, __file__, "--serve"]
    direct = median_milliseconds(server)
    guarded = median_milliseconds([program, "proxy", "--", *server])
    print(f"direct {direct:.3f} ms, guarded {guarded:.3f} ms, added {guarded - direct:.3f} ms")


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        serve()
    else:
        compare(sys.argv[1])
