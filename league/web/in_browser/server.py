"""Answer the requests of one browser from inside it. The web edition's worker calls this where Waitress would."""

from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from werkzeug.test import Client

from engine.errors import HmbError
from league.actions.backups import automatic_backups
from league.actions.queries import summaries
from league.actions.support.access import Access
from league.store.database import Database
from league.uploads import Upload
from league.web.app import create_app
from league.web.in_browser.folder_changes import FileChange, FolderChanges
from league.web.memory.queued_jobs import QueuedJobs, ShowPercent
from league.web.vocabulary import browser_text


class Answer(TypedDict):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Changes(TypedDict):
    files: list[FileChange]
    is_by_user: bool  # the user asked for this, so no page may confirm it until it is stored
    changes: int  # 1 if the user changed a league, and otherwise 0
    games: int  # how many games that change played


class InBrowserServer:
    """Serves the leagues in one file. After each call, `changes` says what the browser must store."""

    def __init__(self, database: str, address: str) -> None:
        """Prepare to serve the pages under `address`, which is a whole URL."""
        self._address = address.removesuffix("/")
        self._host = Access(Database(database, label="your leagues' file"), actor=None)
        self._app = create_app(self._host, is_web_edition=True)
        self._jobs: QueuedJobs = self._app.extensions["hmb"].jobs
        # A service worker can neither see nor set cookies, so this client holds them.
        self._client = Client(self._app)
        self._folder = FolderChanges(Path(database))
        self._database_name = Path(database).name
        self._was_asked_to_change = False
        self._games = self._count_games()

    def answer(self, method: str, url: str, headers: list[tuple[str, str]], body: bytes) -> Answer:
        self._was_asked_to_change |= method == "POST"
        path, _, query = url.removeprefix(self._address).partition("#")[0].partition("?")
        response = self._client.open(
            path, base_url=self._address, query_string=query, method=method, headers=headers, data=body, buffered=True
        )
        return Answer(status=response.status_code, headers=response.headers.to_wsgi_list(), body=response.data)

    def run_job(self, key: str, show_percent: ShowPercent) -> None:
        self._was_asked_to_change |= self._jobs.stores(key)
        self._jobs.run(key, show_percent)

    def back_up_if_due(self) -> None:
        self._app.extensions["hmb"].daily_backup.back_up_if_due(self._host)

    def open_file(self, name: str, content: bytes) -> str | None:
        """Use a file of leagues in place of the present one. If it cannot be used, change nothing, and return why."""
        try:
            automatic_backups.adopt(self._host, Upload(name, content))
        except HmbError as error:
            return browser_text(error.parts)
        self._was_asked_to_change, self._games = True, self._count_games()
        return None

    def changes(self) -> Changes:
        """Return what has changed since the last call."""
        files, games_before = self._folder.take(), self._games
        is_by_user, self._was_asked_to_change = self._was_asked_to_change, False
        changed_a_league = is_by_user and any(file["name"] == self._database_name for file in files)
        if changed_a_league:
            self._games = self._count_games()
        games = max(0, self._games - games_before)
        return Changes(files=files, is_by_user=is_by_user, changes=int(changed_a_league), games=games)

    def _count_games(self) -> int:
        with suppress(HmbError):  # the pages report a database that cannot be read
            return sum(one.summary["played"] for one in summaries.listing(self._host).competitions if one.summary)
        return 0
