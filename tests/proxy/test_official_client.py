"""The example's server, on the official SDK, behind the proxy and the official Python client."""

import asyncio
import sys
from pathlib import Path

import pytest

mcp = pytest.importorskip("mcp")
EXAMPLE = Path(__file__).parents[2] / "examples/proxy"


@pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
def test_the_example_is_guarded(program, mode):
    actions = ["accept", "decline"]
    policy, script = str(EXAMPLE / "policy.yaml"), str(EXAMPLE / "server.py")
    server = mcp.StdioServerParameters(
        command=str(program), args=["proxy", "--policy", policy, "--", sys.executable, script]
    )

    async def answer(context, question):
        assert '"amount":500' in question.message
        return mcp.types.ElicitResult(action=actions.pop(0))

    async def converse():
        async with mcp.Client(server, mode=mode, elicitation_callback=answer) as client:
            results = [await client.call_tool("refund", {"amount": n}) for n in (5, "x", 500, 500)]
            return [*results, await client.call_tool("read_review", {})]

    results = asyncio.run(converse())
    assert [result.is_error for result in results] == [False, True, False, True, True]
    assert "amount" in results[1].content[0].text
    assert results[2].content[0].text == "refunded 500"
    assert "template_token" in results[4].content[0].text
    assert not actions
