"""A validator for instructor's response models. This module needs pydantic."""

from typing import Any, TypeVar

from pydantic import BaseModel, create_model, model_validator

from ._adapting import require_pass
from ._contract import Contract
from ._errors import VerdictError
from ._result import Result

__all__ = ["NoRetryError", "validated"]

Model = TypeVar("Model", bound=BaseModel)


class NoRetryError(Exception):
    """A refusal or a denied call. It is no ValueError, since instructor retries those."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message, result)
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0])


def validated(
    model: type[Model],
    contract: Contract[Any] | None = None,
    *,
    accept_review: bool = False,
    **options: Any,
) -> type[Model]:
    """For `response_model`: a subclass of `model` whose instances must pass the contract.

    The contract is by default the model's own. The options are those of `Contract.check`.
    """
    gate = Contract(model) if contract is None else contract

    def validate(instance: Model) -> Model:
        try:
            require_pass(gate, instance, accept_review, options)
        except VerdictError as error:
            if not error.can_retry:
                raise NoRetryError(str(error), error.result) from error
            raise ValueError(error.result.feedback or str(error)) from error
        return instance

    validators: dict[str, Any] = {"passes_assay": model_validator(mode="after")(validate)}
    return create_model(
        model.__name__, __base__=model, __doc__=model.__doc__, __validators__=validators
    )
