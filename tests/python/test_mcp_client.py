"""The MCP server with the official client, which holds each result to the tool's output schema."""

import asyncio

import pytest
from mcp import Client, StdioServerParameters


@pytest.mark.parametrize(
    ("mode", "revision"),
    [("auto", "2026-07-28"), ("2026-07-28", "2026-07-28"), ("legacy", "2025-11-25")],
)
def test_the_tools_are_listed_and_called(program, mode, revision):
    async def converse():
        server = StdioServerParameters(command=str(program), args=["mcp"])
        async with Client(server, mode=mode) as client:
            assert client.protocol_version == revision
            assert "scan" in [tool.name for tool in (await client.list_tools()).tools]
            checked = await client.call_tool("check", {"schema": {"minimum": 0}, "text": "-1"})
            assert checked.structured_content["verdict"] == "fail"
            scanned = await client.call_tool("scan", {"text": "Good morning"})
            assert scanned.structured_content["verdict"] == "pass"
            assert (await client.call_tool("scan", {})).is_error

    asyncio.run(converse())
