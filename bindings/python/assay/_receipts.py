"""Keys and receipts, with Ed25519 from the package cryptography."""

import os
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core
from ._errors import AssayError, VerificationError
from ._result import Result
from ._sources import plain, reading

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import (
        Ed25519PrivateKey,
        Ed25519PublicKey,
    )

Key: TypeAlias = "str | bytes | os.PathLike[str] | Ed25519PrivateKey | Ed25519PublicKey"
"""PEM text, the Path of a PEM file, or a key object."""


def modules() -> tuple[ModuleType, ModuleType]:
    try:
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.asymmetric import ed25519
    except ImportError as error:
        raise ImportError(
            "receipts need the package cryptography, or the extra [receipts]"
        ) from error
    return serialization, ed25519


def load_key(key: Key, *, is_private: bool) -> Any:
    serialization, ed25519 = modules()
    given = Path(key).read_bytes() if isinstance(key, os.PathLike) else key
    given = given.encode() if isinstance(given, str) else given
    if isinstance(given, bytes) and is_private:
        given = serialization.load_pem_private_key(given, None)
    elif isinstance(given, bytes):
        given = serialization.load_pem_public_key(given)
    kind = ed25519.Ed25519PrivateKey if is_private else ed25519.Ed25519PublicKey
    if not isinstance(given, kind):
        refusal = AssayError(f"the key is not an {kind.__name__}")
        refusal.code = "invalid_key"
        raise refusal
    return given


def signer_of(key: Key) -> tuple[Callable[[bytes], bytes], bytes]:
    """The function that signs, and the public key."""
    private = load_key(key, is_private=True)
    return private.sign, private.public_key().public_bytes_raw()


def generate_keys() -> tuple[str, str]:
    """A new private key and its public key, as PEM text."""
    serialization, ed25519 = modules()
    key = ed25519.Ed25519PrivateKey.generate()
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return private.decode(), public.decode()


def verify(
    receipt: object,
    reply: object,
    key: Key,
    *,
    contract: _core.Compiled | None = None,
    tool: str | None = None,
    accept_review: bool = False,
    context: object = None,
) -> None:
    """Raises VerificationError unless the key signed a pass for this reply's value and tool.

    `receipt` is an envelope, a result record or a Result. With `contract`, its schema and any
    policy must be those signed too, and so must a `context`.
    """
    public = load_key(key, is_private=False)
    from cryptography.exceptions import InvalidSignature

    def holds(message: bytes, signature: bytes) -> bool:
        try:
            public.verify(signature, message)
        except InvalidSignature:
            return False
        return True

    record = receipt.to_dict() if isinstance(receipt, Result) else receipt
    how = reading("auto", tool, context=context)
    try:
        _core.verify(record, plain(reply), holds, contract, how, accept_review)
    except AssayError as error:
        raise VerificationError.like(error) from None
