"""Hold a user's file as named bytes, whether it came from a disk, a form or a pasted table."""

from collections.abc import Sequence
from typing import NamedTuple


class Upload(NamedTuple):
    name: str  # used only in messages
    content: bytes


def with_unique_names(uploads: Sequence[Upload]) -> list[Upload]:
    """Add a number to each name that several uploads share, as downloads and pasted pages often do."""
    names = [upload.name for upload in uploads]
    return [
        upload._replace(name=f"{upload.name} ({number})") if names.count(upload.name) > 1 else upload
        for number, upload in enumerate(uploads, 1)
    ]
