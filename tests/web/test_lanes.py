from queue import Queue
from threading import Event
from types import SimpleNamespace

import pytest
from waitress.task import ThreadedTaskDispatcher

from league.web.serving import lanes as module
from league.web.serving.lanes import Lanes

PATIENCE = 30  # seconds, spent only by a test that fails


class Channel:
    """It says when it is begun, and ends when it is let go."""

    def __init__(self, begun, path, refresh=False):
        self.requests = [SimpleNamespace(error=None, path=path, headers={"HMB_REFRESH": "1"} if refresh else {})]
        self.begun, self.let_go = begun, Event()

    def service(self):
        self.begun.put(self)
        self.let_go.wait(PATIENCE)


@pytest.fixture
def lanes():
    for_people = ThreadedTaskDispatcher()
    for_people.set_thread_count(2)
    made = Lanes(for_people)
    yield made
    made.shutdown()


def test_a_roll_is_answered_first_then_its_onlookers_then_the_front_pages(lanes, monkeypatch):
    monkeypatch.setattr(module, "_RIGHT_OF_WAY", 2 * PATIENCE)
    monkeypatch.setattr(module, "_LONGEST_WAIT", 2 * PATIENCE)
    begun = Queue()
    roll, front = Channel(begun, "/c/s/games/7/table"), Channel(begun, "/c/s/", refresh=True)
    poll, table = Channel(begun, "/c/s/games/7/stamp"), Channel(begun, "/c/s/games/7/table", refresh=True)
    for channel in (roll, front, poll, table):
        lanes.add_task(channel)
    for channel in (roll, poll, table, front):
        assert begun.get(timeout=PATIENCE) is channel and begun.empty()
        channel.let_go.set()


@pytest.mark.parametrize("unlimited", ["_RIGHT_OF_WAY", "_LONGEST_WAIT"])
def test_a_slow_download_does_not_stop_the_polls(lanes, monkeypatch, unlimited):
    for limit in ("_RIGHT_OF_WAY", "_LONGEST_WAIT"):
        monkeypatch.setattr(module, limit, 2 * PATIENCE if limit == unlimited else 0.01)
    begun = Queue()
    channels = Channel(begun, "/c/s/share/yearbook.pdf"), Channel(begun, "/c/s/stamp")
    for channel in channels:
        lanes.add_task(channel)
        assert begun.get(timeout=PATIENCE / 2) is channel
    for channel in channels:
        channel.let_go.set()
