"""Turns an event of a provider's stream, as an SDK gives it, back into the JSON that was sent."""

import base64
import json
from typing import Any

# The SDKs' stream helpers add these events, each of which repeats a part of the provider's own.
REPEATING_EVENTS = frozenset(
    {
        "citation",
        "compaction",
        "content.delta",
        "content.done",
        "input_json",
        "logprobs.content.delta",
        "logprobs.content.done",
        "logprobs.refusal.delta",
        "logprobs.refusal.done",
        "refusal.delta",
        "refusal.done",
        "signature",
        "text",
        "thinking",
        "tool_calls.function.arguments.delta",
        "tool_calls.function.arguments.done",
    }
)


def _base64_of(value: object) -> str:
    if not isinstance(value, bytes):
        raise TypeError(f"{type(value)} within an event is not JSON")
    return base64.b64encode(value).decode()


# Unlike pydantic, `json` can write half a surrogate pair. What else an SDK's object holds, such as
# a date, the SDK has made from a string.
_encode_dict = json.JSONEncoder(allow_nan=False, default=_base64_of).encode
_encode_dump = json.JSONEncoder(allow_nan=False, default=str).encode


def event_json(event: Any) -> bytes | None:
    """None for an event that says nothing new."""
    if isinstance(event, dict):
        return _encode_dict(event).encode()
    if not hasattr(event, "model_dump"):
        raise TypeError(f"a piece is a str, bytes, a dict or an SDK's event, not {type(event)}")
    kind = getattr(event, "type", None)
    if kind in REPEATING_EVENTS:
        return None
    sent = event.chunk if kind == "chunk" else event
    # A snapshot holds all the text so far, and would make the cost quadratic.
    dump = sent.model_dump(by_alias=True, exclude_unset=True, exclude={"snapshot"}, warnings=False)
    return _encode_dump(dump).encode()
