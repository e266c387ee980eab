"""Check that the pages that lead to a replay reveal no result."""

import pytest

TEAMS = ("Ants:50", "Bees:48", "Cats:46", "Dogs:44")


def everything_on(page):
    """Return everything that a user could see or hover over."""
    links = [one["href"] for one in page.html.select("a")]
    return page.html.title.text, " ".join(page.html.body.get_text(" ").split()), links


@pytest.mark.parametrize(
    ("options", "paths"),
    [
        (("--best-of", 7), ["watch", "games/1/watch"]),
        (("--format", "double"), ["watch"]),
        (("--format", "swiss", "--rounds", 3), ["watch"]),
        (
            ("--format", "groups", "--groups", 1, "--advance", 2, "--best-of", 5),
            ["watch", "watch?team=1", "watch?team=4"],
        ),
    ],
)
def test_the_pages_on_the_way_are_the_same_however_the_games_went(hmb, web, options, paths):
    seen, endings = [], set()
    for seed in (1, 2, 3):
        hmb("new", "tournament", "cup", *TEAMS, "--seeding", "listed", "--seed", seed, *options)
        hmb("sim", "cup")
        endings.add(str([(game["visitor"], game["home"]) for game in hmb.json("games", "cup")]))
        seen.append([everything_on(web.get(f"/c/cup/{path}")) for path in paths])
        hmb("delete", "cup", "--yes")
    assert len(endings) > 1 and seen[0] == seen[1] == seen[2]


def test_a_series_is_watched_game_by_game_until_it_turns_out_to_be_over(hmb, web):
    hmb("new", "tournament", "cup", "Ants:75", "Bees:10", "--best-of", 7, "--seed", 1, "--rules", "true-to-record")
    hmb("sim", "cup")
    assert len(hmb.json("games", "cup")) == 4
    listing = web.get("/c/cup/watch")
    assert listing.texts(".series-games a") == [f"Game {number}" for number in range(1, 8)]
    page = web.get(listing.link("Game 1"))
    for number in (2, 3, 4):
        page = web.get(web.get(page.link("To the end")).link(f"On to game {number}"))
    assert web.get(page.link("To the end")).link("Watch another game")
    assert "has not been played" in web.get(listing.link("Game 5"), 404).text


def test_a_later_round_is_listed_when_it_is_asked_for(hmb, web):
    hmb("new", "tournament", "cup", *TEAMS)
    hmb("sim", "cup")
    assert web.get("/c/cup/watch").texts("#round option") == ["Semifinals", "Final"]
    assert [one["href"] for one in web.get("/c/cup/watch?round=2").html.select("a.score")] == ["/c/cup/games/3/watch"]
    web.get("/c/cup/watch?round=3", 404)


def test_the_shelf_leads_to_watch_and_keeps_the_champion_folded_away(hmb, web):
    hmb("new", "tournament", "cup", *TEAMS)
    hmb("sim", "cup")
    shelf = web.get("/")
    assert shelf.link("Watch") == "/c/cup/watch" and "Champion" in shelf.texts("details:not([open])")[0]
    shelf.html.select_one("details").decompose()
    assert not [team for team in TEAMS if team.partition(":")[0] in shelf.html.get_text()]
