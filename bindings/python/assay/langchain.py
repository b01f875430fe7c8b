"""An output parser for LangChain. This module needs langchain-core."""

from typing import Any, TypeVar

from langchain_core.exceptions import OutputParserException
from langchain_core.output_parsers import BaseOutputParser
from langchain_core.outputs import ChatGeneration, Generation
from pydantic import PrivateAttr

from ._contract import Contract
from ._errors import VerdictError

__all__ = ["OutputParser"]

Output = TypeVar("Output")


class OutputParser(BaseOutputParser[Output]):
    """Gives what `Contract.parse` gives, and takes its options.

    What a retry may mend raises `OutputParserException`, with the feedback as its `observation`.
    A refusal or a denied call raises `VerdictError`.
    """

    _contract: Contract[Output] = PrivateAttr()
    _options: dict[str, Any] = PrivateAttr()

    def __init__(self, contract: Contract[Output], **options: Any) -> None:
        super().__init__()
        self._contract = contract
        self._options = options

    def parse(self, text: str) -> Output:
        return self._parse(text, text)

    def parse_result(self, result: list[Generation], *, partial: bool = False) -> Output:
        """Reads the whole message, so that its tool calls and its stop reason count."""
        first = result[0]
        reply = first.message if isinstance(first, ChatGeneration) else first.text
        return self._parse(reply, first.text)

    def _parse(self, reply: object, text: str) -> Output:
        try:
            value: Output = self._contract.parse(reply, **self._options)
        except VerdictError as error:
            if not error.can_retry:
                raise
            feedback = error.result.feedback or str(error)
            raise OutputParserException(
                feedback, observation=feedback, llm_output=text, send_to_llm=True
            ) from error
        return value

    @property
    def OutputType(self) -> Any:  # noqa: N802
        return Any

    @property
    def _type(self) -> str:
        return "assay"
