"""Check that "Print or post" gives what its page showed, and that its filters can then be changed."""

import os

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access


@pytest.fixture
def season(hmb):
    hmb("new", "season", "86", "--year", 1986, "--seed", 1)
    hmb("sim", "86", "--games", 60)
    return loading.load(local_access(os.environ.get("HMB_DB", "hmb.db")), "86").situation


def share(web, path):
    return web.get(web.get(f"/c/86/{path}").link("Print or post"))


def change(web, page, button, **typed):
    action, data = page.form(button, **typed)
    changed = web.get(action.partition("#")[0], query_string=data)
    assert not changed.faults
    return changed


def post(page):
    return page.html.pre.text


def test_a_days_post_can_be_moved_to_another_day_or_team(web, season):
    first, *_, last = season.played
    page = share(web, f"days/{last.date}")
    assert "Oct 25" in post(change(web, page, "Plain text", until=str(first.date)))
    idle = next(
        team
        for team in season.competition.entrants
        if not any(game.involves(team.id) for game in season.games if game.day == last.day)
    )
    assert idle.name in post(change(web, page, "Plain text", team=idle.code))


def test_choosing_a_team_or_day_clears_the_game_and_the_reverse(web, season):
    game, page = season.by_number[1], share(web, "games/1")
    other = next(team for team in season.competition.entrants if not game.involves(team.id))
    by_team = change(web, page, "Plain text", team=other.code)
    assert other.name in post(by_team) and not by_team.html.select_one("#game")["value"]
    assert post(change(web, by_team, "Plain text", game="1")) == post(page)
    assert post(change(web, page, "Plain text", until=str(season.played[-1].date))) != post(page)


def test_a_days_scoresheets_follow_a_change_of_day_or_team_or_to_a_week(web, season):
    day, last = season.unplayed[40].date, season.unplayed[-1].date
    page = share(web, f"days/{day}")

    def days(**typed):
        fields = change(web, page, "Page to print", **typed).form("Page to print")[1]
        return fields["since"], fields["until"]

    assert days(since=str(last)) == (str(last), str(last)) and days(until=str(last)) == (str(day), str(last))
    assert days(week="y") == (str(day), "")
    for team in season.competition.entrants[:6]:
        own = min(game.date for game in season.unplayed if game.involves(team.id) and game.date >= day)
        assert days(team=team.code) == (str(own), str(own))


@pytest.mark.parametrize(("tab", "tables"), [("division", 4), ("conference", 2), ("league", 1)])
def test_the_standings_are_posted_as_they_were_grouped(web, season, tab, tables):
    assert post(share(web, f"standings/{tab}")).count("PCT") == tables


def test_a_bracket_in_mid_season_is_posted_and_printed_with_the_teams_on_its_page(web, hmb, season):
    teams = set(web.get("/c/86/bracket").texts(".tree .side a"))
    page = share(web, "bracket")
    printed = web.get(change(web, page, "Page to print").link("Open it to print")).response.text
    assert len(teams) == 16
    for text in (post(page), printed, hmb("bracket", "86")):
        assert "if the season ended today" in text and all(team.split()[-1] in text for team in teams)
    assert not any(any(series["teams"]) for series in hmb.json("bracket", "86")["series"])


def test_a_guests_kit_has_their_own_games(guest, season):
    ann = guest("86", "Ann", team="BOS")
    kit = ann.get(ann.get("/c/86/share/kit?format=html").link("Open it to print"))
    sheets = [sheet.text for sheet in kit.html.select(".sheet")]
    assert len(sheets) > 1 and all("Boston Celtics" in sheet for sheet in sheets)
