"""A LangChain chain falls back to asking with assay's feedback. The model here is a script."""

from typing import Any

from langchain_core.exceptions import OutputParserException
from langchain_core.language_models import FakeListChatModel
from langchain_core.runnables import RunnableLambda
from pydantic import BaseModel

import assay
from assay.langchain import OutputParser


class Review(BaseModel):
    summary: str


def prompt(inputs: dict[str, Any]) -> str:
    feedback = inputs["error"].observation if "error" in inputs else ""
    return f"{inputs['task']}\n{feedback}"


model = FakeListChatModel(
    responses=['{"summary": "TODO"}', '{"summary": "Liability is capped at one month of fees."}']
)
chain = RunnableLambda(prompt) | model | OutputParser(assay.Contract(Review))
retrying = chain.with_fallbacks(
    [chain], exceptions_to_handle=(OutputParserException,), exception_key="error"
)
print(retrying.invoke({"task": "Review the contract."}))
