"""instructor asks again when the reply is a stub. The model here is a script."""

import json
from typing import Any

import instructor
from openai.types.chat import ChatCompletion
from pydantic import BaseModel

from assay.instructor import validated


class Review(BaseModel):
    summary: str


def model(messages: list[Any], **_: Any) -> ChatCompletion:
    is_retry = "/summary" in str(messages)
    summary = "Liability is capped at one month of fees." if is_retry else "TODO"
    message = {"role": "assistant", "content": json.dumps({"summary": summary})}
    choice = {"index": 0, "finish_reason": "stop", "message": message}
    return ChatCompletion.model_validate(
        {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}
    )


create: Any = instructor.patch(create=model, mode=instructor.Mode.JSON)
prompt = [{"role": "user", "content": "Review the contract."}]
print(create(messages=prompt, response_model=validated(Review), max_retries=2))
