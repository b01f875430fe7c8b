"""A client is told of the members of a request, and never of the command's flags."""

from typing import Any

TOOLS = [{"name": name, "input_schema": {"type": "object"}} for name in ("pay", "refund")]


def test_messages_spell_options_as_requests_do(serve: Any, write: Any) -> None:
    write("contracts/tools.json", TOOLS)
    server = serve("--contracts", "contracts", "--max-depth", "20")
    for source in ({"schema": TOOLS}, {"contract": "tools"}):
        for text, ending in (("{}", 'with "tool"'), ("[" * 30, "(the server's max-depth)")):
            request = source | {"text": text} | ({} if text == "{}" else {"tool": "pay"})
            [finding] = server.ask("/v1/check", request).json["findings"]
            assert finding["message"].endswith(ending)
    error = server.ask("/v1/check", {"schema": {"$schema": "urn:a"}, "text": "1"}).json["error"]
    assert error["code"] == "invalid_schema"
    assert error["message"].endswith('the meta-schema with "resources"')
