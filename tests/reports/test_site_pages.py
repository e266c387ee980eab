"""Test what the site's pages say, mostly in competitions whose results are chosen here."""

import pytest

from league.competition.resolver import resolve
from league.reports.site.static import site_files
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.html_pages import parse_page
from tests.reports.small_leagues import ROLLS, league_of, rolled_game

TEAMS = ["Ants:60", "Bees:50", "Cats:40", "Dogs:30"]
ANTS, BEES, CATS, DOGS = range(4)


def page(situation, address):
    return parse_page(site_files(situation, None)[f"{address}.html"]())


def words(html, selector):
    """Return the text of each element that matches the selector."""
    return [" ".join(one.get_text(" ").split()) for one in html.select(selector)]


def links(html, selector):
    return [one["href"].removeprefix("../").removesuffix(".html") for one in html.select(selector)]


def won_by(competition, winners):
    """Play the games that `winners` lists. It maps a game's number to its winner."""
    return resolve(competition, lambda game: win_for(game, winners[game.number]) if game.number in winners else None)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, "Dogs lead the series 1-0."),
        (2, "The series is level at 1-1."),
        (3, "Ants win the series 2-1 and go on to the final."),
        (8, "Bees win the series 2-0 and take the title."),
    ],
)
def test_a_game_tells_the_series_score_and_what_it_decided(number, expected):
    cup = won_by(tournament(TEAMS, best_of="3"), {1: DOGS, 2: ANTS, 3: ANTS, 4: BEES, 5: BEES, 7: BEES, 8: BEES})
    assert words(page(cup, f"games/{number}"), ".stakes") == [expected]


def test_an_unplayed_game_has_its_odds_its_stakes_and_the_earlier_meetings():
    html = page(won_by(tournament(TEAMS, best_of="3"), {1: DOGS, 2: ANTS}), "games/3")
    assert words(html, ".stakes") == ["The series is level at 1-1, and this game decides it."]
    visitor, home = (int(text.rstrip("%")) for text in words(html, ".odds b"))
    assert visitor + home == 100 and home > 60
    assert links(html, ".meetings a.score") == ["games/1", "games/2"]


def test_a_game_gives_the_records_of_its_day_and_each_teams_own_previous_and_next():
    games = [(0, 1, 99, 90), (2, 3, 99, 90), (0, 2, 99, 90), (1, 3, 99, 90), (3, 2, 99, 90), (1, 0, 99, 90)]
    html = page(league_of(TEAMS, games), "games/3")
    assert words(html, ".sides small") == ["Visitor · 2-0 · entered as 60-22", "Home · 1-1 · entered as 40-42"]
    assert links(html, ".around section:not(.meetings) a.score") == ["games/1", "games/6", "games/2", "games/5"]


def test_a_line_score_counts_final_ticks_in_the_fourth_quarter():
    html = page(league_of(TEAMS, [(0, 1, 98, 97, ((20, 30), (21, 25), (25, 20), (27, 20), (5, 2)))]), "games/1")
    assert words(html, ".lines thead th") == ["Q1", "Q2", "Q3", "Q4", "Final"]
    assert words(html, ".lines tbody td") == ["20", "21", "25", "32", "98", "30", "25", "20", "22", "97"]


def test_a_team_on_the_losers_side_is_still_in_and_says_whom_it_waits_for():
    html = page(won_by(tournament(TEAMS, format="double"), {1: ANTS}), "teams/4")
    (top,) = words(html, "main .board")
    assert "Still in" in top and "the loser of Bees against Cats" in top


def test_the_bracket_in_mid_season_is_as_if_it_ended_today():
    league = season(1986, games=4)
    situation = played(league, 30)
    html = page(situation, "bracket")
    standings, names = situation.standings, [entrant.name for entrant in league.entrants]
    seeds = [names[team] for team in standings.seeds("Eastern")]
    assert words(html, ".page-head .kicker") == ["If the season ended today"]
    assert words(html, ".tree .side a")[:2] == [seeds[0], seeds[7]] and not html.select(".whole")


def test_a_bracket_names_who_may_fill_a_place_and_links_each_series():
    html = page(won_by(tournament(TEAMS, best_of="3"), {1: ANTS, 2: ANTS}), "bracket")
    assert words(html, ".tree .pairing")[-1] == "1 Ants BEE or CAT"
    assert links(html, ".tree .whole") == ["series/1", "series/4"]


def test_the_games_page_opens_at_the_latest_day_played():
    html = page(league_of(TEAMS, [(0, 1, 99, 90), (2, 3, 99, 90), (0, 2)]), "games")
    assert (words(html, "h1"), links(html, "a.score")) == (["Day 2"], ["games/2"])
    assert links(html, "a[rel]") == ["days/1", "days/3"]


def test_a_round_half_played_is_in_progress():
    assert words(page(won_by(tournament(TEAMS), {1: ANTS}), "index"), ".status") == ["In progress: Semifinals"]


def test_the_front_page_is_about_the_followed_team():
    league = season(1986, games=4)
    team = next(entrant for entrant in league.entrants if entrant.code == "CHI")
    situation = played(league._replace(followed=(team.id,), title="My year"), 20)
    html = page(situation, "index")
    assert words(html, ".nameplate a") == ["My year"] and html.title.text.endswith("My year")
    assert team.name in words(html, ".lead .sides a") and team.name in words(html, ".last .side > span")
    central = {entrant.name for entrant in league.entrants if entrant.division == team.division}
    assert set(words(html, ".ranked td.name")) == central
    for address in ("index", "standings", "reality"):
        assert words(page(situation, address), "table:not(.beside) tr.mine td.name") == [team.name]


def test_the_front_page_crowns_the_champion():
    html = page(resolve(tournament(TEAMS), better_seed_wins), "index")
    assert words(html, "h1") == ["Ants"] and not html.select(".lead")


def test_a_box_score_adds_up_and_leads_to_each_players_log():
    situation = played(tournament(["1986 Celtics", "1996 Bulls"], best_of="3"))
    score, html = situation.by_number[1].score, page(situation, "games/1")
    tables = html.select(".agate table")
    for table, points in zip(tables, (score.visitor_points, score.home_points), strict=True):
        *lines, total = map(int, filter(None, words(table, "tbody td:last-child")))
        assert sum(lines) == total == points
    row = next(row for row in html.select(".agate tr") if "Michael Jordan" in row.text)
    jordan = page(situation, links(row, "a")[0])
    assert words(jordan, "h1") == ["Michael Jordan"]
    assert words(jordan, ".log tbody tr:first-child td")[-2] == words(row, "td")[-1]
    assert "Finals MVP" in page(situation, "index").text and "Phil Jackson" in page(situation, "teams/1").text


def test_teams_without_players_have_no_leaders_and_no_box_score():
    situation = played(tournament(TEAMS))
    assert "leaders.html" not in site_files(situation, None) and not page(situation, "games/1").select(".agate")


def test_a_game_left_half_way_shows_its_score_so_far():
    league = rolled_game().competition
    begun = league.results[1]._replace(status="begun", rolls=ROLLS[:-1], lines=None)
    html = page(resolve(league._replace(results={1: begun})), "index")
    assert words(html, ".lead .points") == ["108", "106"]  # before Heat's last three
