"""A user's file as the core sees it, wherever it came from: a disk, a form or a pasted table."""

from typing import NamedTuple


class Upload(NamedTuple):
    name: str  # for messages alone
    content: bytes
