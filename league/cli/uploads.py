"""Read the files that a command names."""

from pathlib import Path

from league import limits
from league.errors import FileError
from league.uploads import Upload


def read_upload(path: Path, most: int = limits.FILE_BYTES) -> Upload:
    """Read a file, up to one byte past the size limit, which is enough for the core to refuse it."""
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder; name a file in it.")
        with path.open("rb") as file:
            return Upload(path.name, file.read(most + 1))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileError(f"There is no file {path}; check its name and folder.") from None
    except OSError as error:
        raise FileError(
            f"{path} cannot be read ({error.strerror}); close any program that has it open, and check its permissions."
        ) from None
