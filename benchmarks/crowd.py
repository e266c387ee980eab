"""Simulate owners and watchers on loopback. Each thread sends the same requests as an open page and live.js."""

import json
import random
import re
import time
from dataclasses import dataclass, field
from html import unescape
from http.client import HTTPConnection, HTTPException
from threading import Event
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

# As in live.js, from the end of one poll to the start of the next.
PLAYER_POLL_SECONDS, ONLOOKER_POLL_SECONDS, PAGE_POLL_SECONDS = 1.0, 1.5, 5.0
_TIMEOUT = 60
_FIELDS = re.compile(r'name="(csrf_token|once|seen|saw)" value="(.*?)"')
_REFUSED = re.compile(r'class="notice (bad|warning)"')


class Failure(NamedTuple):
    what: str
    opened: float  # when its connection was opened
    ended: float


class Roll(NamedTuple):
    game: int
    position: int  # the index of this roll in its game
    sent: float
    seconds: float  # until the page that showed it had arrived


class Sighting(NamedTuple):
    """Records the rolls that a page showed at one moment."""

    game: int
    rolls: tuple[int, ...]
    before: int | None  # how many rolls the page showed before, if a poll caused this update
    time: float


@dataclass
class Record:
    """Collects everything that the clients sent and saw."""

    confirmed: list[Roll] = field(default_factory=list)
    unanswered: list[Roll] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)  # "poll", "page" or "post"


class _FailedError(Exception):
    pass


class Tab:
    """Simulates one browser tab, which polls and reloads its page. Subclasses decide what the user does."""

    def __init__(self, address: str, key: str, front: str, record: Record, seed: int) -> None:
        self.connection = HTTPConnection(urlsplit(address).netloc, timeout=_TIMEOUT)
        self.key, self.front, self.record, self.rng = key, front, record, random.Random(seed)
        self.cookies: dict[str, str] = {}
        self.path = self.html = ""
        self.opened = self.changed = self.next_poll = 0.0
        self.rolls: tuple[int, ...] = ()

    def run(self, stop: Event, arrival: float) -> None:
        self.next_poll = time.monotonic() + self.rng.uniform(0, arrival)
        while not stop.wait(max(0, min(self.next_poll, self.next_action_time()) - time.monotonic())):
            is_polling = time.monotonic() >= self.next_poll
            try:
                if not self.path:
                    self.visit(f"/join/{self.key}")
                elif is_polling:
                    self.poll()
                else:
                    self.act()
            except _FailedError:
                self.changed = time.monotonic()
            if is_polling:
                self.poll_later()
        self.connection.close()

    def poll_later(self) -> None:
        if 'id="roll"' in self.html:
            seconds = PLAYER_POLL_SECONDS
        else:
            seconds = ONLOOKER_POLL_SECONDS if 'id="table"' in self.html else PAGE_POLL_SECONDS
        self.next_poll = time.monotonic() + seconds

    def next_action_time(self) -> float:
        """Return the time at which the user next does something."""
        return float("inf")

    def act(self) -> None:
        raise NotImplementedError

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.html)
        return unescape(found[1]) if found else ""

    @property
    def game(self) -> int:
        """Return the number of the live game that the page shows, or 0."""
        return int(self.path.split("/")[-2]) if self.path.endswith("/table") else 0

    def poll(self) -> None:
        if json.loads(self.request("poll", self.find('data-poll="(.*?)"'))[1]).get("marker") != self.marker:
            self.visit(self.path, refreshing=True)

    @property
    def marker(self) -> str:
        return self.find('data-marker="(.*?)"')

    def visit(self, path: str, form: dict[str, str] | None = None, *, refreshing: bool = False) -> None:
        self.path, self.html = self.request("post" if form else "page", path, form, refreshing=refreshing)
        if self.path != path or not (form or refreshing):  # a new page is loaded, and its script starts afresh
            self.poll_later()
        rolls = tuple(map(int, self.find('data-rolls="(.*?)"').split()))
        if self.game:
            self.record.sightings.append(
                Sighting(self.game, rolls, len(self.rolls) if refreshing else None, time.monotonic())
            )
        if not refreshing or rolls != self.rolls:
            self.changed = time.monotonic()
        self.rolls = rolls

    def request(
        self, kind: str, path: str, form: dict[str, str] | None = None, *, refreshing: bool = False
    ) -> tuple[str, str]:
        """Send a request, follow any redirect, and return the final path and text."""
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        headers |= {"Hmb-Refresh": "1"} if refreshing else {}
        if form:
            referrer = f"http://{self.connection.host}:{self.connection.port}{self.path}"
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Hmb-Stay": self.path, "Referer": referrer}
        self.record.requests.append(kind)
        self.opened = self.opened if self.connection.sock else time.monotonic()
        try:
            self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            answer = self.connection.getresponse()
            text = answer.read().decode()
        except (OSError, HTTPException) as error:
            self.connection.close()
            self.record.failures.append(Failure(f"{kind}: {error!r}", self.opened, time.monotonic()))
            raise _FailedError from None
        self.cookies.update(one.partition(";")[0].split("=", 1) for one in answer.headers.get_all("Set-Cookie", []))
        if onward := answer.headers.get("Location") or answer.headers.get("Hmb-Go"):
            return self.request("page", urlsplit(onward).path, refreshing=refreshing)
        if answer.status != 200:  # the server was running, so a kill cannot explain this
            self.record.failures.append(Failure(f"{kind}: status {answer.status}", float("inf"), time.monotonic()))
            raise _FailedError
        return path, text


class Watcher(Tab):
    """Stays on one page, or follows a live game to its end and then picks another."""

    stays_on: str | None = None

    def next_action_time(self) -> float:
        is_content = self.path == self.stays_on or (
            self.stays_on is None and self.game and "tray over" not in self.html
        )
        return float("inf") if is_content or not self.path else self.changed + self.rng.uniform(1, 3)

    def act(self) -> None:
        tables = re.findall(r'href="([^"]*/table)"', self.html) if self.path == self.front else []
        self.visit(self.stays_on or (self.rng.choice(tables) if tables else self.front))


class Owner(Tab):
    """Plays one game after another, rolling whenever the page allows it and the last roll has been read."""

    think_seconds = (0.0, 0.0)  # the shortest and longest wait before a roll
    _current_wait = (0.0, 0.0)  # when the current wait began, and its length
    _last_sent: tuple[str, dict[str, str]] | None = None

    def next_action_time(self) -> float:
        if not self.path or re.search('id="roll"[^>]* disabled', self.html):
            return float("inf")
        if self._current_wait[0] != self.changed:
            self._current_wait = self.changed, self.rng.uniform(*self.think_seconds)
        return sum(self._current_wait)

    def act(self) -> None:
        if 'id="roll"' not in self.html:
            self.visit(self.find('id="play" href="(.*?)"') or self.front)
            return
        form, roll = dict(_FIELDS.findall(self.html)), Roll(self.game, len(self.rolls), time.monotonic(), 0)
        self._last_sent = self.path, form
        try:
            self.visit(self.path, form)
        except _FailedError:
            self.record.unanswered.append(roll)
            raise
        if not _REFUSED.search(self.html):  # a roll is refused if the other owner was quicker
            self.record.confirmed.append(roll._replace(seconds=time.monotonic() - roll.sent))

    def poll(self) -> None:
        """Poll, and after a restart send the last form again, like a user who is not sure that it arrived."""
        was_cut_off = not self.connection.sock
        super().poll()
        if was_cut_off and self._last_sent and self._last_sent[0] == self.path:
            self.visit(*self._last_sent)
