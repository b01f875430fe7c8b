"""What the adapters for frameworks share."""

from typing import Any

from pydantic import TypeAdapter

from ._contract import Contract
from ._result import Result
from ._sources import refuse_non_finite

ANY_VALUE: TypeAdapter[Any] = TypeAdapter(Any)


def require_pass(
    contract: Contract[Any], output: object, accept_review: bool, options: dict[str, Any]
) -> Result:
    """Checks text, or a value that a framework has built. Defaults are not the model's words."""
    if not isinstance(output, str):
        refuse_non_finite(ANY_VALUE.dump_python(output, exclude_unset=True))
        output = ANY_VALUE.dump_json(output, by_alias=True, exclude_unset=True, round_trip=True)
    return contract.check(output, **options).raise_for_verdict(accept_review=accept_review)
