"""Test making a site's files, in this process and in workers."""

import os
import pickle
import time
from functools import partial

import pytest

from league.reports.site import in_parallel
from league.reports.site.in_parallel import make_files
from league.reports.site.static import site_files
from tests.builders import played, tournament


def slow_page(number):
    time.sleep(0.01)
    return f"{number} {os.getpid()}".encode()


def test_a_small_site_is_made_in_this_process_and_in_order():
    with make_files({"b": lambda: b"2", "a": lambda: b"1"}) as contents:
        assert list(contents) == [("b", b"2"), ("a", b"1")]


@pytest.mark.long
def test_a_large_site_is_made_by_workers_and_each_name_keeps_its_content(monkeypatch):
    monkeypatch.setattr(in_parallel, "usable_cores", lambda: 2)
    with make_files({str(number): partial(slow_page, number) for number in range(1001)}) as contents:
        pages = [(name, *content.decode().split()) for name, content in contents]
    assert sorted(int(name) for name, number, _ in pages if name == number) == list(range(1001))
    assert len({process for _, _, process in pages}) == 2


def test_a_worker_makes_the_same_pages_from_its_copy():
    files = site_files(played(tournament(["Ants:60", "1996 Bulls", "Cats:40"]), games=1), None)
    copy = pickle.loads(pickle.dumps(files))
    assert {name: make() for name, make in copy.items()} == {name: make() for name, make in files.items()}
