"""A link holds a key, a browser holds a pass made from the key, and the database holds a hash of the pass.

Each is made from the one before, and none gives the one before away.
"""

import secrets
from hashlib import sha256

_KEY_BYTES = 16


def new_key() -> str:
    """In hex, which no chat program takes for formatting."""
    return secrets.token_hex(_KEY_BYTES)


def pass_for(key: str) -> str:
    return _hashed(f"pass {key}")


def hash_of(a_pass: str) -> str:
    return _hashed(f"hash {a_pass}")


def _hashed(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
