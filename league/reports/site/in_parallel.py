"""Make all the files of a site, on several cores if the site is large."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain

from league.workers import parallel_map, usable_cores

Files = Mapping[str, Callable[[], bytes]]  # by name, a picklable function that returns the file's content

_FILES_PER_WORKER = 250  # fewer take less time than a worker needs to start
_MOST_WORKERS = 6  # each takes about 100 MB
_FILES_PER_TASK = 40  # neighboring files share work, such as the games of a day or the players of a team


@contextmanager
def make_files(files: Files) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Provide an iterator of each file's name and content, in order."""
    names = list(files)
    workers = min(len(names) // _FILES_PER_WORKER, _MOST_WORKERS, usable_cores())
    step = _FILES_PER_TASK if workers > 1 else 1
    tasks = [names[first : first + step] for first in range(0, len(names), step)]
    with parallel_map(partial(_make_batch, files), tasks, workers) as results:
        yield zip(names, chain.from_iterable(results), strict=True)


def _make_batch(files: Files, names: list[str]) -> list[bytes]:
    return [files[name]() for name in names]
