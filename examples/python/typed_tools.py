"""Takes a list of classes as tools, and gives each call of a response as an instance."""

from dataclasses import dataclass

import assay


@dataclass
class Refund:
    order: int


@dataclass
class Escalate:
    reason: str


# An SDK's response object serves as well as this dict.
RESPONSE = {
    "type": "message",
    "role": "assistant",
    "stop_reason": "tool_use",
    "content": [
        {"type": "tool_use", "id": "a", "name": "Refund", "input": {"order": 4127}},
        {"type": "tool_use", "id": "b", "name": "Escalate", "input": {"reason": "Charged twice."}},
    ],
}

for call in assay.Contract([Refund, Escalate]).parse_all(RESPONSE):
    print(call)
