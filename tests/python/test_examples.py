"""The examples run as they are."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from manual import blocks

EXAMPLES = Path(__file__).parents[2] / "examples/python"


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


@pytest.mark.parametrize("code", blocks("python", "docs/guides/python.md"), ids=len)
def test_the_manual(code):
    exec(code, {})
