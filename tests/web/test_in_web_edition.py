"""Test the pages of the web edition natively: under a sub-path, with queued jobs, and without its missing libraries."""

import re
import sys
from importlib import import_module

import pytest
from flask.testing import FlaskClient

from league.actions.support.access import Access
from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import formats_of
from league.store.database import Database
from league.web.app import create_app
from tests.web.client import WebClient

ROOT, INSTALLING = "/some/path/app", "/some/path/installing.html"
MISSING_LIBRARIES = ("weasyprint", "pypdf", "pydyf", "pypdfium2", "PIL", "psutil", "segno")
NOT_OFFERED = re.compile(
    r"PDF|Picture|format=p(df|ng)|[Ii]nvite|rivate link|their links|server's|terminal|Ctrl-C|folder|--db|desk/links"
)
_ADDRESS = re.compile(r"""(?:href|src|action|data-[\w-]+)="(/[^"]*)""")
_THE_ONE_LINE = re.compile(rf'<p class="note">[^<]*<a href="{INSTALLING}".*?</p>')


class UnderRoot(FlaskClient):
    def open(self, path, **options):
        if isinstance(path, str):  # a redirect is followed with a whole request
            path, options = path.removeprefix(ROOT), options | {"base_url": f"http://localhost{ROOT}"}
        return super().open(path, **options)


class EditionClient(WebClient):
    def run_job(self, address):
        self.app.extensions["hmb"].jobs.run(address.rpartition("/")[2], lambda percent: False)

    def get_when_ready(self, path):
        page = self.get(path)
        while waiting := page.html.select_one("[data-job]"):
            self.run_job(waiting["data-job"])
            page = self.get(page.response.request.full_path)
        return page


@pytest.fixture
def edition(hmb, tmp_path, monkeypatch):
    """Browse the web edition. Any answer that leaves its path, or offers what it lacks, fails the test."""
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)
    for name in MISSING_LIBRARIES:
        monkeypatch.setitem(sys.modules, name, None)
    for module in ("isolation", "workers"):
        monkeypatch.setattr(f"league.{module}.IS_WEB_EDITION", True)
    host = Access(Database(tmp_path / "hmb.db", label="your file"), actor=None)
    app, faults = create_app(host, is_web_edition=True), set()
    app.test_client_class = UnderRoot
    client = EditionClient(app)
    client.faults = faults

    @app.after_request
    def check(response):
        is_page = response.mimetype == "text/html" and not response.direct_passthrough
        text = _THE_ONE_LINE.sub("", response.get_data(as_text=True)).replace("&#39;", "'") if is_page else ""
        addresses = [*" ".join(_ADDRESS.findall(text)).split(), *filter(None, [response.location])]
        faults.update(one for one in addresses if not one.removeprefix("http://localhost").startswith(f"{ROOT}/"))
        faults.update(found[0] for found in NOT_OFFERED.finditer(text))
        faults.update([str(tmp_path)] if str(tmp_path) in text else [])
        return response

    yield client
    assert not faults


def walk(edition, *paths):
    """Open one page of each kind that links lead to, and return the kinds."""
    seen, waiting = set(), list(paths)
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"\d+|(?<=/players/).*|(?<=/leaders/).*|[?#].*", "", path)
        if kind not in seen and not re.search(r"/files/|/file$", path):
            seen.add(kind)
            waiting += [link["href"] for link in edition.get_when_ready(path).html.select(f"a[href^='{ROOT}']")]
    return seen


def test_one_line_says_where_to_get_what_is_not_offered(edition):
    for path in ("/print", "/c/cup/share", "/c/cup/desk/"):
        assert edition.get(path).link("the installed edition") == INSTALLING
    for path in ("/c/cup/desk/links", "/join/key"):
        edition.get(path, 404)
    found = {name: address for name, _, address, *_ in edition.client.get("/c/cup/search").json}
    assert "Ratings" in found and not {"Invite friends", "The dice"} & found.keys()
    assert all(address.startswith(ROOT) for address in found.values())


def test_a_single_games_report_waits_for_its_job_and_is_printed(edition):
    game = edition.press("/game?do=play&visitor=Bees:60&home=Ants:49", "Finish it for me ›")
    assert edition.get(game.link("Print the report")).html.progress
    link = edition.get_when_ready(game.link("Print the report")).html.select_one("[data-print]")
    assert "Bees" in edition.client.get(link["href"]).text


def test_the_search_box_is_told_which_job_adds_up_the_history(edition, hmb):
    hmb("sim", "cup")
    hmb("next", "cup")
    waiting = edition.client.get("/c/cup/history-search")
    assert waiting.status_code == 202
    edition.run_job(waiting.location)
    assert edition.client.get("/c/cup/history-search").json


def test_a_league_with_friends_links_is_played_to_its_end_and_keeps_them(edition, hmb):
    for team, friend in (("CHI-1996", "Ann"), ("GSW-2016", "Bob")):
        hmb("invite", "cup", "--team", team, "--for", friend)
    links = hmb.json("invites", "cup")
    edition.press("/c/cup/games/1/table", "Finish it for me ›")
    edition.press(edition.press("/c/cup/", "To the end"), "Play those too")
    assert hmb.json("status", "cup")["champion"] and hmb.json("invites", "cup") == links


def test_the_servers_dice_can_be_lifted(edition, hmb):
    hmb("dice", "cup", "server")
    page = edition.press(edition.get("/c/cup/desk/").link("The dice"), "Save", dice="any")
    assert "allows any dice" in page.notices[0]
    edition.faults.discard("server's")


@pytest.mark.long
def test_every_page_opens_and_every_printed_report_offers_print(edition, hmb):
    hmb("new", "season", "ours", "--year", 1997, "--league", "wnba", "--seed", 1)
    hmb("sim", "ours", "--games", 8)
    assert len(walk(edition, "/c/ours/")) > 80
    for name, entry in all_reports().items():
        buttons = edition.get(f"/c/ours/share/{name}?runs=10").texts("button[value=html]:not(.unseen)")
        assert buttons == ["Print"] * ("pdf" in formats_of(entry)), name
    for label in ("Make the kit", "Large print", "Newspaper page", "Make the yearbook"):
        assert edition.get_when_ready(edition.get("/c/ours/share").link(label)).html.select("[data-print]"), label


@pytest.mark.long
@pytest.mark.parametrize("name", ["draft_room", "dynasties", "following", "managing", "moves", "trading", "what_ifs"])
def test_the_tours_need_nothing_that_is_missing(edition, name):
    import_module(f"tests.web.tours.{name}").tour(edition)
