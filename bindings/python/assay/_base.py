"""What the parts of a contract share: the compiled schema, and the user's own checks."""

from __future__ import annotations

from . import _core
from ._examiner import Examiner
from ._models import Models
from ._problems import Check
from ._receipts import Key, signer_of


class Base(_core.Compiled):
    """The base of each part of `Contract`."""

    _models: Models | None = None
    _checks: tuple[Check, ...] = ()

    def _examiner(self) -> Examiner | None:
        """None where the core alone decides."""
        has_work = self._models or self._checks
        return Examiner(self._models, self._checks, keeps=False) if has_work else None

    def _require_context(self, context: object, context_at: str | None = None) -> None:
        if context is None and context_at is None and self._has_grounded():
            raise ValueError("there are grounded parts, but no context to find them in (context=)")

    def _check(
        self, inputs: tuple[object, ...], how: _core.Reading, key: Key | None
    ) -> list[_core.Packed]:
        if key is None:
            return self._judge(inputs, False, how, self._examiner())
        return self._judge(inputs, False, how, self._examiner(), *signer_of(key))
