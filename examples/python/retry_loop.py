"""Asks a model until its reply passes, and tells it each time what was wrong."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel

import assay


class Review(BaseModel):
    summary: str
    risk: Literal["low", "medium", "high"]


CONTRACT = assay.Contract(Review)


def ask(model: Callable[[list[str]], str], prompt: str, tries: int = 3) -> Any:
    conversation = [prompt]
    for _ in range(tries):
        reply = model(conversation)
        result = CONTRACT.check(reply)
        if result.feedback is None:
            break
        print(result.feedback, end="\n\n")
        conversation += [reply, result.feedback]
    return result.raise_for_verdict().value


def scripted_model(conversation: list[str]) -> str:
    """Stands in for a call to your provider, so that this runs without a key."""
    replies = [
        '{"summary": "The cap is low.", "risk": "urgent"}',
        '{"summary": "TODO", "risk": "high"}',
        '```json\n{"summary": "The cap is one month of fees.", "risk": "high"}\n```',
    ]
    return replies[len(conversation) // 2]


if __name__ == "__main__":
    print(ask(scripted_model, "Review this contract."))
