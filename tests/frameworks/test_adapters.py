"""Each adapter, within its real framework, around a model that follows a script."""

import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import instructor
import pytest
from langchain_core.exceptions import OutputParserException
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from openai.types.chat import ChatCompletion
from pydantic import BaseModel
from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import assay
from assay.instructor import NoRetryError, validated
from assay.langchain import OutputParser
from assay.pydantic_ai import validator


class Review(BaseModel):
    summary: str
    due: date
    note: str = "TODO"


GOOD = {"summary": "Liability is capped at one month of fees.", "due": "2031-05-17"}
STUB = GOOD | {"summary": "TODO"}
REFUSAL = GOOD | {"summary": "I'm sorry, but I can't help with that request."}
CONTRACT = assay.Contract(Review)


class Script:
    def __init__(self, *replies):
        self.replies = replies
        self.prompts = []

    def answer(self, prompt):
        self.prompts.append(str(prompt))
        return self.replies[len(self.prompts) - 1]


def run_pydantic_ai(script, contract, **options):
    def model(messages, info):
        return ModelResponse([ToolCallPart(info.output_tools[0].name, script.answer(messages))])

    agent = Agent(FunctionModel(model), output_type=Review)
    agent.output_validator(validator(contract, **options))
    return agent.run_sync("Review it.").output


def run_instructor(script, contract, **options):
    def model(messages, **_):
        function = {"name": "Review", "arguments": json.dumps(script.answer(messages))}
        calls = [{"id": "a", "type": "function", "function": function}]
        message = {"role": "assistant", "tool_calls": calls}
        choices = [{"index": 0, "finish_reason": "tool_calls", "message": message}]
        return ChatCompletion(
            id="1", object="chat.completion", created=0, model="m", choices=choices
        )

    create = instructor.patch(create=model, mode=instructor.Mode.TOOLS)
    prompt = [{"role": "user", "content": "Review it."}]
    checked = validated(Review, contract, **options)
    return create(messages=prompt, response_model=checked, max_retries=2)


def run_langchain(script, contract, **options):
    def model(inputs):
        arguments = script.answer(inputs["error"].observation if inputs else "")
        return AIMessage("", tool_calls=[{"name": "Review", "args": arguments, "id": "a"}])

    chain = RunnableLambda(model) | OutputParser(contract, **options)
    return chain.with_fallbacks(
        [chain], exceptions_to_handle=(OutputParserException,), exception_key="error"
    ).invoke({})


each_framework = pytest.mark.parametrize("run", [run_pydantic_ai, run_instructor, run_langchain])


def final_codes(run, script, contract, **options):
    with pytest.raises((assay.VerdictError, instructor.core.InstructorRetryException)) as raised:
        run(script, contract, **options)
    error = raised.value
    error = error.__cause__ if isinstance(error.__cause__, NoRetryError) else error
    assert len(script.prompts) == 1
    return [finding.code for finding in error.result.findings]


@each_framework
def test_the_feedback_reaches_the_retry(run):
    script = Script(STUB, GOOD)
    review = run(script, CONTRACT)
    assert isinstance(review, Review)
    assert (review.summary, review.due) == (GOOD["summary"], date(2031, 5, 17))
    assert ["/summary" in prompt for prompt in script.prompts] == [False, True]


@each_framework
def test_a_refusal_is_not_retried(run):
    assert "refusal_text" in final_codes(run, Script(REFUSAL, GOOD), CONTRACT)


@each_framework
def test_a_denied_call_is_not_retried(run):
    contract = assay.Contract([Review], policy={"permissions": {"deny": [{"tool": "Review"}]}})
    assert "denied" in final_codes(run, Script(GOOD, GOOD), contract, tool="Review")


def test_an_agents_text_becomes_the_json_that_was_checked():
    text = f"```json\n{json.dumps(GOOD)}\n```"
    agent = Agent(FunctionModel(lambda messages, info: ModelResponse([TextPart(text)])))
    agent.output_validator(validator(CONTRACT))
    assert json.loads(agent.run_sync("Review it.").output) == GOOD


@pytest.mark.parametrize("name", ["pydantic_ai", "instructor", "langchain"])
def test_the_example(name):
    example = Path(__file__).parents[2] / f"examples/python/with_{name}.py"
    done = subprocess.run([sys.executable, example], capture_output=True, text=True)
    assert "one month of fees" in done.stdout, done.stderr
