"""Check that what released versions stored gives the same answers in the web edition as in the installed one."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from league.actions.games import rolling, sim
from league.actions.queries import loading
from league.actions.support.access import local_access
from tests.frozen.test_frozen import EXPORTS, HERE
from tests.web_edition.edition import NO_FILE_PICKERS
from tests.web_edition.pages import open_file, report_here, report_there, send

pytestmark = pytest.mark.long

# Sends a page's form as its button would, without drawing either page. A form's answer is always a redirect.
_POST = """async ([address, label, typed]) => {
    const signal = AbortSignal.timeout(120_000), html = await (await fetch(address, { signal })).text();
    const buttons = new DOMParser().parseFromString(html, "text/html").querySelectorAll("button");
    const button = [...buttons].find((one) => one.textContent === label), body = new FormData(button.form, button);
    for (const [name, value] of Object.entries(typed)) body.set(name, value);
    const action = button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? address;
    return (await fetch(action, { method: "POST", body, redirect: "manual", signal })).type === "opaqueredirect";
}"""


def check_same_answers(visit, database, league):
    """Compare the standings, every player's totals, and the latest box score."""
    games = json.loads(report_here(database, league, "games"))
    played = [game["id"] for game in games if game["home_points"] is not None]
    asked = [("standings", {}), ("stats", {}), *(("box", {"game": game}) for game in played[-1:])]
    for what, filters in asked:
        there, here = report_there(visit, league, what, **filters), report_here(database, league, what, **filters)
        assert json.loads(there) == json.loads(here), (database, league, what)


def post(visit, address, button, **typed):
    assert visit.frame.evaluate(_POST, [f"{visit.host.address}app/{address}", button, typed]), address


def play_on_in_both(visit, hmb, database, league):
    competition = loading.load(local_access(database), league).situation.competition
    if competition.server_dice:  # those are new each time
        return
    if competition.is_drafting:
        post(visit, f"c/{league}/draft-room", "Let the computer finish")
        hmb("--db", database, "draft", league, "--auto")
    for game in hmb.json("--db", database, "games", league):
        if "begun" in game:
            post(visit, f"c/{league}/games/{game['id']}/table", "Finish it for me ›")
            rolling.finish(local_access(database), rolling.LiveGameChange(competition=league, game=game["id"]))
    post(visit, f"c/{league}/play", "To the end", mine="too", friends="play")
    outcome = sim.sim(local_access(database), sim.SimRequest(competition=league, followed_too=True, friends="play"))
    assert not outcome.situation.unplayed


def check_file(visit, hmb, database):
    """Check that the browser's file is sound, and holds what the installed edition's does."""
    copy = visit.download_copy(Path("copy.db").resolve())
    assert "No damage" in hmb("--db", copy, "check")
    for league in hmb.json("--db", database, "list"):
        there, here = (json.loads(report_here(one, league["name"], "season")) for one in (copy, database))
        assert there == here, (database, league["name"])


def one_export_of_each_release():
    for path in {path.parent: path for path in sorted(EXPORTS, key=lambda path: -path.stat().st_size)}.values():
        yield path.parent.name, path.read_text(encoding="utf-8")
    for path in sorted(HERE.glob("*/exports.json.gz")):
        yield path.parent.name, json.dumps(next(iter(json.loads(gzip.decompress(path.read_bytes())).values())))


def check_exports(visit, hmb):
    for name, export in one_export_of_each_release():
        Path("export.json").write_text(export, encoding="utf-8")
        send(visit, "restore", "Restore", upload="export.json", name=name)
        hmb("--db", "restored.db", "restore", "export.json", "--name", name)
    check_leagues(visit, hmb, "restored.db")


def check_database(visit, hmb, frozen):
    open_file(visit, frozen)
    check_leagues(visit, hmb, shutil.copy(frozen, f"{frozen.parent.name}.db"))


def check_leagues(visit, hmb, database):
    leagues = hmb.json("--db", database, "list")
    assert leagues
    for league in leagues:
        check_same_answers(visit, database, league["name"])
        if not league["champion"]:
            play_on_in_both(visit, hmb, database, league["name"])
    check_file(visit, hmb, database)


def test_every_frozen_database_and_format_gives_the_same_answers_and_ends(start_browser, hmb):
    visit = start_browser(script=NO_FILE_PICKERS).open()
    check_exports(visit, hmb)
    for frozen in sorted(HERE.glob("*/hmb.db")):
        check_database(visit, hmb, frozen)
