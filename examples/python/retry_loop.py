"""Asks a model until its reply passes, and tells it each time what was wrong."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel

import assay


class Review(BaseModel):
    summary: str
    risk: Literal["low", "medium", "high"]


CONTRACT = assay.Contract(Review)


def review(model: Callable[[list[str]], str], prompt: str) -> Review:
    conversation = [prompt]

    def call(feedback: str | None) -> str:
        if feedback:
            print(feedback, end="\n\n")
            conversation.append(feedback)
        conversation.append(model(conversation))
        return conversation[-1]

    return CONTRACT.ask(call, tries=3)


def scripted_model(conversation: list[str]) -> str:
    """Stands in for a call to your provider, so that this runs without a key."""
    replies = [
        '{"summary": "The cap is low.", "risk": "urgent"}',
        '{"summary": "TODO", "risk": "high"}',
        '```json\n{"summary": "The cap is one month of fees.", "risk": "high"}\n```',
    ]
    return replies[len(conversation) // 2]


if __name__ == "__main__":
    print(review(scripted_model, "Review this contract."))
