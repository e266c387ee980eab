"""Make the secrets behind a private link.

A link holds a key, a browser holds a pass made from the key, and the database holds a hash of the pass. Each is a one-
way hash of the one before it.
"""

import secrets
from hashlib import sha256

_KEY_BYTES = 16


def new_key() -> str:
    """Return a random key in hexadecimal, which no chat program mistakes for formatting."""
    return secrets.token_hex(_KEY_BYTES)


def pass_for(key: str) -> str:
    return _sha256(f"pass {key}")


def hash_of(a_pass: str) -> str:
    return _sha256(f"hash {a_pass}")


def _sha256(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
