"""Making all the files of a site, on every core if there are enough of them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

Files = Mapping[str, Callable[[], bytes]]  # they must pickle

_FILES_FOR_A_PROCESS = 250  # fewer are done before it has started
_MOST_PROCESSES = 6  # each takes some 100 MB
_IN_A_ROW = 40  # neighbours share work: the games of a day, the players of a team


@contextmanager
def made_files(files: Files) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Each name with its content, in no fixed order."""
    names, processes = list(files), min(len(files) // _FILES_FOR_A_PROCESS, _MOST_PROCESSES)
    if processes < 2:
        yield ((name, make()) for name, make in files.items())
        return
    from league.workers import shared_out, usable_cores

    runs = [names[first : first + _IN_A_ROW] for first in range(0, len(names), _IN_A_ROW)]
    with shared_out(partial(_contents, files), runs, min(processes, usable_cores())) as results:
        yield (pair for run, contents in results for pair in zip(run, contents, strict=True))


def _contents(files: Files, names: list[str]) -> list[bytes]:
    return [files[name]() for name in names]
