"""The search for injection shapes in any plain text."""

from functools import lru_cache

from ._contract import Contract
from ._result import Result


@lru_cache(maxsize=1)
def _plain_contract() -> Contract:
    return Contract(True)


def scan(text: str | bytes, *, policy: object = None) -> Result:
    """Searches plain text for known shapes of prompt injection. A pass does not prove it harmless.

    `policy` gives severities and allowed hosts. It is a dict, JSON text or a Path; or a Contract,
    whose policy is then used without being compiled again.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"scan takes str or bytes, not {type(text).__name__}")
    if isinstance(policy, Contract):
        contract = policy
    else:
        contract = _plain_contract() if policy is None else Contract(True, policy=policy)
    encoded = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Result(contract._scan(encoded)[0])
