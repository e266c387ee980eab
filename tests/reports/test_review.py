import datetime

from league.competition.resolver import resolve
from league.reports.graphics.charts import spread_apart
from league.reports.views.season.plots import day_ticks, flow_chart
from league.reports.views.season.review import deciding_games, review_of
from league.reports.views.season.team_pages import game_log
from league.reports.views.stories.game_pages import game_page
from tests.builders import better_seed_wins, tournament, win_for
from tests.reports.small_leagues import league_of, rolled_game

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]
GAMES = [(1, 0, 80, 120), (2, 0, 101, 100), (0, 1, 100, 99), (1, 2, 90, 70), (0, 2, 110, 100)]


def texts(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_a_race_follows_wins_minus_losses():
    (race,) = review_of(league_of(TEAMS, GAMES)).races
    assert race.tracks[0].label == "ANT 3-1"
    assert dict(race.tracks[0].points) == {0: 0, 1: 1, 2: 0, 3: 1, 5: 2}
    assert review_of(resolve(tournament(4), better_seed_wins)).races == []


def test_a_team_page_shows_games_from_its_own_side():
    situation = league_of(TEAMS, [*GAMES, (1, 0)])
    page = review_of(situation).teams[0]
    assert page.figures[:4] == [
        ("Won-lost", "3-1"),
        ("Entered as", "70-12"),
        ("Points a game", "107.5"),
        ("Allowed", "95.0"),
    ]
    assert page.notes[0].text == "Biggest win: 120-80 over Bees (Day 1)."
    assert texts(game_log(situation, page)) == [
        ["Day 1", "vs Bees", "W 120-80", "1-0"],
        ["Day 2", "vs Cats", "L 100-101", "1-1"],
        ["Day 3", "at Bees", "W 100-99", "2-1"],
        ["Day 5", "at Cats", "W 110-100", "3-1"],
        ["Day 6", "vs Bees", "", ""],
    ]


def test_the_champions_road_and_the_deciding_series_leave_out_third_place():
    situation = resolve(tournament(4, best_of="1,3", third_place=True), better_seed_wins)
    road, places = review_of(situation).honors
    assert texts(road) == [["Semifinals", "Team 4", "1-0", "110-100"], ["Final", "Team 2", "2-0", "110-100, 110-100"]]
    assert [row[:2] for row in texts(places)] == [[str(place), f"Team {place}"] for place in (1, 2, 3, 4)]
    title, games = deciding_games(situation)
    assert (title, [{game.visitor, game.home} for game in games]) == ("The deciding series", [{0, 1}, {0, 1}])


def test_both_finals_decide_a_double_elimination():
    situation = resolve(
        tournament(4, format="double"), lambda g: win_for(g, 1) if g.stage == "final" else better_seed_wins(g)
    )
    assert [(game.stage, game.round) for game in deciding_games(situation)[1]] == [("final", 1), ("final", 2)]


def test_the_flow_of_a_game_runs_from_zero_to_its_margin():
    situation = rolled_game()
    points = flow_chart(situation, situation.games[0]).tracks[0].points
    assert [lead for _, lead in points[:4]] == [0, 3, 5, 8]  # 4-7, 10-15, 10-18
    assert points[-1] == (4.5, 1)
    typed = league_of(TEAMS, GAMES)
    report = game_page(typed, typed.games[0])
    assert (flow_chart(typed, typed.games[0]), report.calls) == (None, [])


def test_a_long_range_of_days_has_ticks_for_months():
    first, last = datetime.date(2023, 10, 24).toordinal(), datetime.date(2024, 2, 3).toordinal()
    assert [label for _, label in day_ticks(first, last, True)] == ["Nov", "Dec", "Jan", "Feb"]


def test_labels_keep_their_order_and_their_distance():
    assert spread_apart([50, 10, 50], 8, 0, 100) == [50, 10, 58]
    assert spread_apart([95, 98, 99, 100], 8, 0, 100) == [76, 84, 92, 100]
