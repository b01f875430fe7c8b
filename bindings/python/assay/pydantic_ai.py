"""An output validator for pydantic-ai, which this module needs."""

from collections.abc import Callable
from typing import Any

from pydantic_ai import ModelRetry, RunContext

from ._adapting import require_pass
from ._contract import Contract
from ._errors import VerdictError

__all__ = ["validator"]


def validator(
    contract: Contract[Any], *, accept_review: bool = False, **options: Any
) -> Callable[[RunContext[Any], Any], Any]:
    """For `agent.output_validator`. The options are those of `Contract.check`.

    An output that is text becomes the JSON that was checked. A refusal or a denied call ends the
    run with `VerdictError`.
    """

    def validate(run: RunContext[Any], output: Any) -> Any:
        if run.partial_output:
            return output  # The whole output is validated when it has arrived.
        try:
            result = require_pass(contract, output, accept_review, options)
        except VerdictError as error:
            if not error.can_retry:
                raise
            raise ModelRetry(error.result.feedback or str(error)) from error
        return result.value_json if isinstance(output, str) else output

    return validate
