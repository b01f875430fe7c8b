"""The retry loop. The user's function calls the model; nothing here does."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from ._errors import VerdictError


def ask(call: Callable[[str | None], object], parse: Callable[[object], Any], tries: int) -> Any:
    """Goes on as a coroutine once `call` gives something to await."""
    if tries < 1:
        raise ValueError("tries must be at least 1")
    feedback = None
    while True:
        reply = call(feedback)
        if inspect.isawaitable(reply):
            return _ask_async(reply, call, parse, tries)
        tries -= 1
        try:
            return parse(reply)
        except VerdictError as error:
            feedback = _feedback_for_retry(error, tries)


async def _ask_async(
    reply: Awaitable[object] | object,
    call: Callable[[str | None], object],
    parse: Callable[[object], Any],
    tries: int,
) -> Any:
    while True:
        answer = await reply if inspect.isawaitable(reply) else reply
        tries -= 1
        try:
            return parse(answer)
        except VerdictError as error:
            feedback = _feedback_for_retry(error, tries)
        reply = call(feedback)


def _feedback_for_retry(error: VerdictError, tries_left: int) -> str | None:
    if tries_left < 1 or not error.can_retry:
        raise error
    return error.result.feedback
