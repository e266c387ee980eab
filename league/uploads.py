"""A user's file as the core sees it, wherever it came from: a disk, a form or a pasted table."""

from collections.abc import Sequence
from typing import NamedTuple


class Upload(NamedTuple):
    name: str  # for messages alone
    content: bytes


def told_apart(uploads: Sequence[Upload]) -> list[Upload]:
    """With a number after each name that several share, as downloads and pasted pages do."""
    names = [upload.name for upload in uploads]
    return [
        upload._replace(name=f"{upload.name} ({number})") if names.count(upload.name) > 1 else upload
        for number, upload in enumerate(uploads, 1)
    ]
