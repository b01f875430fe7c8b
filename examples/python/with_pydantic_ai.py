"""A pydantic-ai agent is asked again when its output is a stub. The model here is a script."""

from pydantic import BaseModel
from pydantic_ai import Agent, ModelMessage, ModelResponse, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

import assay
from assay.pydantic_ai import validator


class Review(BaseModel):
    summary: str


def model(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    summary = "TODO" if len(messages) == 1 else "Liability is capped at one month of fees."
    return ModelResponse([ToolCallPart(info.output_tools[0].name, {"summary": summary})])


agent = Agent(FunctionModel(model), output_type=Review)
agent.output_validator(validator(assay.Contract(Review)))
print(agent.run_sync("Review the contract.").output)
