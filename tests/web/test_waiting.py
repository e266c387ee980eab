"""Test the list of who a league is waiting for, in the browser, the terminal and a post."""

import datetime

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access
from league.competition.progress.waiting import Owner
from league.reports.views.season.waiting import waiting_view

TEAMS = ("Ants:60", "Bees:50", "Cats:40", "Dogs:30")


def test_owners_are_named_with_when_they_last_played(hmb, db, guest, later):
    hmb("new", "tournament", "cup", *TEAMS, "--seed", 1)
    ann, wes = guest("cup", "Ann", team="Ants"), guest("cup", "Wes")
    guest("cup", "[b]Dan", team="Dogs")
    assert wes.get("/c/cup/waiting").texts("h2") == ["Games with no owner"]
    hmb("team", "cup", "Bees", "--owner", "Bea")
    ann.press("/c/cup/games/1/table", "Roll space")
    page = wes.get("/c/cup/waiting")
    assert "2 games are next on the way to the next round" in page.text
    assert page.texts("td:first-child") == ["[b]Dan", "Bea", "Ann"]
    assert [when == "not yet" for when in page.texts("td:nth-child(4)")] == [True, True, False]
    assert ann.get("/c/cup/waiting").link("Resume") == "/c/cup/games/1/table" and not page.html.select("#play")
    assert "DOG at ANT, begun" in hmb("waiting", "cup")
    assert "[b]Dan" not in hmb("export", "cup", "--what", "waiting", "--format", "bbcode")
    assert "Bea" in wes.get(page.link("Print or post")).text
    later(60)
    hmb("score", "cup", 1, 80, 90)
    hmb("score", "cup", 2, 80, 90)
    (final,) = hmb.json("waiting", "cup")["games"]
    assert [(final[side]["owners"], bool(final[side]["last_played"])) for side in ("home", "visitor")] == [
        (["Ann"], True),
        (["Bea"], True),
    ]
    assert "1 game is next on the way to the title" in hmb("waiting", "cup")
    hmb("sim", "cup")
    assert "nobody is holding anything up" in wes.get("/c/cup/waiting").text


@pytest.mark.parametrize(
    ("options", "played", "games", "words"),
    [
        (("--format", "round-robin"), (2, 3), [1], "1 game holds up the next day"),
        (("--format", "round-robin"), (1, 2, 3, 4), [5, 6], "2 games hold up the title"),
        (("--format", "groups", "--groups", 2, "--advance", 1), (1,), [2], "1 game holds up the bracket"),
        (("--format", "swiss", "--rounds", 2), (), [1, 2], "2 games hold up the next round"),
        (("--best-of", 5), (1,), [2, 6], "2 games are next"),
    ],
)
def test_only_the_games_in_the_way_are_listed(hmb, options, played, games, words):
    hmb("new", "tournament", "cup", *TEAMS, *options)
    for number in played:
        hmb("score", "cup", number, 80, 90)
    assert sorted(one["game"] for one in hmb.json("waiting", "cup")["games"]) == games
    assert words in hmb("waiting", "cup")


def test_whoever_has_been_gone_longest_comes_first(hmb):
    hmb("new", "tournament", "cup", *TEAMS)
    seconds = {"A": 59, "B": 3 * 86_400 + 5, "C": 3_599, "D": 3_600}
    owners = {
        at: Owner([name], None, datetime.timedelta(seconds=idle)) for at, (name, idle) in enumerate(seconds.items())
    }
    rows = waiting_view(loading.load(local_access("hmb.db"), "cup").situation, owners).blocks[0].rows
    assert [f"{row.cells[0].text} {row.cells[3].text}" for row in rows] == [
        "B 3 days ago",
        "D 1 hour ago",
        "C 59 minutes ago",
        "A just now",
    ]
