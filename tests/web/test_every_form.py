"""Check that every form comes back as typed, by a redirect, from every kind of refusal, and is then saved once."""

import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest

from league import limits
from league.actions.support.access import local_access
from league.store import failures
from league.store.database import Database
from league.web.app import create_app
from tests.marks import long_except
from tests.web.client import WebClient
from tests.web.club import Club
from tests.web.every_form import NOT_TYPED_IN, POSTED, QUERIES, RESULTS, forms_in_templates, make_shelf


class Host:
    """Acts as the host of a private or a shared server, who fills in one form."""

    def __init__(self, hmb, case, is_shared):
        self.hmb, self.case = hmb, case
        self.club = Club("hmb.db") if is_shared else None
        self.web = self.club.host() if is_shared else WebClient(create_app(local_access("hmb.db")))
        self.export = hmb("export", "done", "--format", "json").encode()

    def restart(self):
        if self.club:
            self.club.restart(self.web)
        else:
            self.stop()
            self.web.app = self.web.client.application = create_app(local_access("hmb.db"))

    def stop(self):
        self.web.app.extensions["hmb"].jobs.stop()

    def open_link(self):
        self.web.get(f"/join/{self.club.host_key}")

    def open_form(self):
        page = self.web.get(self.case.path)
        return page if self.case.previewed is None else self.press(page, "Preview", **self.case.previewed)

    def press(self, page, button, status=200, **values):
        if page.html.select_one("#upload"):
            values["upload"] = BytesIO(self.export), "done.json"
        answer = self.web.press(page, button, status, **values)
        assert answer.response.history[0].status_code == 303 and answer.response.request.method == "GET"
        return answer

    def send(self, page, status=200, **more):
        return self.press(page, self.case.button, status, **self.case.values | more)

    def save(self, page):
        """Submit a form that has come back, without typing anything again."""
        if self.case.previewed is not None and not page.html.select_one(".board"):
            page = self.press(page, "Preview")
        return page, self.press(page, self.case.button)

    def check_returned(self, page, cause):
        assert cause in page.text, page.text
        button = "Preview" if self.case.previewed is not None else self.case.button
        for shown in (page, self.web.get(page.response.request.full_path)):  # and after a reload
            assert_typed(shown.form(button)[1], (self.case.previewed or {}) | self.case.values)

    def check_listed(self, page):
        for values in ((self.case.previewed or {}) | self.case.values).values():
            assert all(" ".join(one.split()) in page.texts("#unsaved")[0] for one in as_list(values))


def as_list(values):
    return values if isinstance(values, list) else [values]


def assert_typed(fields, typed):
    for name, values in typed.items():
        assert fields.getlist(name)[: len(as_list(values))] == as_list(values), name


def stored():
    with closing(sqlite3.connect("hmb.db")) as file:
        return [line for line in file.iterdump() if "shared_server" not in line]


@contextmanager
def locked(how):
    with closing(sqlite3.connect("hmb.db", isolation_level=None)) as other_program:
        other_program.execute(f"BEGIN {how}")
        yield


@contextmanager
def full_disk():
    def refuse(database, **_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise failures.to_hmb_error(error, database.location)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "writing", refuse)
        yield


def a_fault_in_every_field(host):
    page = host.open_form() if host.case.previewed is None else host.web.get(host.case.path)
    button = host.case.button if host.case.previewed is None else "Preview"
    form = next(one for one in page.html.select("button") if one.text == button).find_parent("form")
    junk = {}
    for number, field in enumerate(form.select("textarea, input:not([type]), input[type=text], input[type=number]")):
        junk.setdefault(field["name"], []).append(f'<{number}> & "{"x" * limits.NOTE_LENGTH}"')
    if junk:
        page = host.press(page, button, **junk)
        assert page.faults
        assert_typed(page.form(button)[1], junk)


def a_busy_database(host):
    form = host.open_form()
    with locked("IMMEDIATE"):
        host.check_returned(host.send(form), "busy")


def a_database_that_cannot_even_be_read(host):
    form = host.open_form()
    with locked("EXCLUSIVE"):
        page = host.send(form, status=None)
    if page.status == 200:
        host.check_returned(page, "busy")
    else:
        assert "busy" in page.text
        host.check_listed(page)
        host.check_returned(host.web.get(page.response.request.full_path), "busy")


def a_full_disk(host):
    form = host.open_form()
    with full_disk():
        host.check_returned(host.send(form), "no room on the disk")


def another_file_in_its_place(host):
    if host.case.path.startswith("/c/"):
        form = host.open_form()
        swap_files()
        try:
            theirs = stored()
            host.check_returned(host.send(form), "was replaced, by another file")
            assert stored() == theirs
        finally:
            swap_files()


def swap_files():
    """Swap the database for one that the same commands made, so that its names and games are the same."""
    for old, new in (("hmb.db", "aside.db"), ("lookalike.db", "hmb.db"), ("aside.db", "lookalike.db")):
        Path(old).rename(new)


def a_dropped_cookie(host):
    form = host.open_form()
    host.web.client.delete_cookie("hmb")
    host.check_returned(host.send(form), "browser dropped hmb's cookie")


def a_dropped_link(host):
    if host.club:
        form = host.open_form()
        for cookie in ("hmb", "hmb-links"):
            host.web.client.delete_cookie(cookie)
        page = host.send(form, status=403)
        assert "the same link lets you in again" in page.text
        host.check_listed(page)
        host.open_link()
        host.check_returned(host.web.get(page.response.request.full_path), "had dropped hmb's cookie")


def a_restart(host):
    form = host.open_form()
    host.restart()
    page = host.send(form, status=403 if host.club else 200)
    if host.club:  # the host's link is new each time
        host.check_listed(page)
        host.open_link()
        page = host.web.get(page.response.request.full_path)
    host.check_returned(page, "link had stopped working" if host.club else "hmb was started again")
    if host.club and host.case.path.endswith("/links"):  # nothing records whether the earlier run made a link
        page = host.press(page, host.case.button)
        host.check_returned(page, "may have been sent already")
    return page


REFUSALS = (
    a_fault_in_every_field,
    a_busy_database,
    a_database_that_cannot_even_be_read,
    a_full_disk,
    another_file_in_its_place,
    a_dropped_cookie,
    a_dropped_link,
    a_restart,
)


@pytest.fixture
def host_at(hmb, monkeypatch):
    monkeypatch.setattr(limits, "WAIT_SECONDS", 0.02)
    monkeypatch.setattr("league.web.dynasty.run._WAIT_SECONDS", 120)
    make_shelf(hmb)
    Path("hmb.db").rename("lookalike.db")
    make_shelf(hmb)
    hosts = []

    def make(form, server="private"):
        hosts.append(Host(hmb, POSTED[form], server == "shared"))
        return hosts[-1]

    yield make
    for host in hosts:
        host.stop()


def test_no_form_is_left_out():
    """Check that each form has a case in every_form.py, or an entry in its NOT_TYPED_IN."""
    assert forms_in_templates() == {case.source for case in (POSTED | QUERIES).values()} | NOT_TYPED_IN.keys()


EVERY_FORM = [f"{form}, {server}" for form, server in product(POSTED, ("private", "shared"))]


@pytest.mark.parametrize("which", long_except(["league, private", "roster, shared"], EVERY_FORM))
def test_a_form_survives_every_refusal_and_is_then_saved_once(host_at, which):
    host = host_at(*which.split(", "))
    before = stored()
    for refusal in REFUSALS:
        returned = refusal(host)
        assert stored() == before, refusal.__name__
    form, _ = host.save(returned)
    saved = stored()
    assert saved != before
    host.press(form, host.case.button, status=None)
    host.restart()
    if host.club:
        host.open_link()
    again = host.press(form, host.case.button, status=None)
    assert "may have been sent already" in again.text or again.status == 404  # a competition that was renamed
    assert stored() == saved


@pytest.mark.parametrize(
    "form", long_except(["note"], [name for name, case in POSTED.items() if case.conflicting_command])
)
def test_a_form_survives_someone_elses_change(host_at, hmb, form):
    host = host_at(form)
    page = host.open_form()
    hmb(*host.case.conflicting_command)
    theirs = stored()
    refused = host.send(page)
    assert refused.faults and stored() == theirs
    host.check_returned(refused, "")


def test_a_score_for_a_game_that_somebody_else_has_entered_is_shown_beside_theirs(host_at, hmb):
    host = host_at("a day's scores")
    page = host.open_form()
    hmb("score", "club", 3, 70, 71)
    assert "You typed 88-77" in host.send(page).faults["game-3"]


def test_what_was_typed_is_listed_when_its_competition_is_gone(host_at, hmb):
    host = host_at("roster")
    page = host.open_form()
    hmb("rename", "club", "other")
    host.check_listed(host.send(page, status=404))


def test_a_chosen_file_survives_a_refusal(host_at):
    host = host_at("import")
    page = host.web.get(host.case.path)
    host.restart()
    returned = host.press(page, "Preview", files=(BytesIO(RESULTS.encode()), "mine.csv"))
    assert "mine.csv" in returned.text and "Import these" in host.press(returned, "Preview").text


def test_unchecked_boxes_stay_unchecked_after_a_refusal(host_at):
    host = host_at("follow")
    page = host.open_form()
    host.restart()
    assert "follow" not in host.send(page, follow=None).form(host.case.button)[1]


def test_a_button_from_before_the_file_was_swapped_does_nothing_to_the_new_one(host_at):
    host = host_at("next season")
    pages = {"Next season": host.web.get("/c/done/"), "Auto-play it": host.web.get("/c/club/games/3")}
    swap_files()
    theirs = stored()
    for button, page in pages.items():
        assert "was replaced" in host.press(page, button).notices[0]
    assert stored() == theirs
