"""This module makes all the files of a site, on several cores if the site is large."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain

from league.workers import parallel_map, usable_cores

Files = Mapping[str, Callable[[], bytes]]  # each name, with a function that pickles and returns its content

_FILES_PER_WORKER = 250  # fewer take less time than a worker needs to start
_MOST_WORKERS = 6  # each takes some 100 MB
_FILES_PER_TASK = 40  # neighbors share work: the games of a day, the players of a team


@contextmanager
def made_files(files: Files) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Give each file's name with its content, in order."""
    names = list(files)
    workers = min(len(names) // _FILES_PER_WORKER, _MOST_WORKERS, usable_cores())
    step = _FILES_PER_TASK if workers > 1 else 1
    tasks = [names[first : first + step] for first in range(0, len(names), step)]
    with parallel_map(partial(_make_files, files), tasks, workers) as results:
        yield zip(names, chain.from_iterable(results), strict=True)


def _make_files(files: Files, names: list[str]) -> list[bytes]:
    return [files[name]() for name in names]
