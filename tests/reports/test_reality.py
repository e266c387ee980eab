import pytest

from engine.odds.pregame import home_win_chance
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.reports.views.document import Table
from league.reports.views.season.plots import reality_chart, round_ticks
from league.reports.views.season.reality import reality_of, reality_view
from league.reports.views.standings.standings_tables import standings_view
from league.stats import pregame_chances
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import league_of

# The host's chances in the printed game, from the rules manual's table.
EVEN, HEAVY_HOST, HEAVY_VISITOR = 0.5154, 0.6977, 0.3251


def by_name(situation):
    return {entrant.name: figures for entrant, figures in reality_of(situation).teams.items()}


def test_luck_and_bias_add_up_from_the_records_to_the_wins():
    situation = league_of(["Ants:60-20", "Bees:20-60", "Cats:41"], [(1, 0, 90, 100), (0, 1, 100, 90), (0, 2)])
    lines = by_name(situation)
    assert lines.keys() == {"Ants", "Bees"}
    ants = lines["Ants"]
    assert (ants.games, ants.wins, ants.real) == (2, 2, 1.8)  # .750 beats .250 nine times in ten
    assert ants.expected == pytest.approx(HEAVY_HOST + 1 - HEAVY_VISITOR, abs=1e-3)
    assert (ants.bias, ants.luck) == pytest.approx((-0.4274, 0.6274), abs=1e-3)
    row = [cell.text for cell in reality_view(situation).blocks[1].rows[0].cells]
    assert row == ["Ants", "60-20", "2", "2", "1.8", "1.4", "-0.4", "+0.6"]
    chart = reality_chart(reality_of(situation))
    assert chart.ticks == [(0, 0), (0.5, 1), (1, 2)]
    assert chart.rows[0][2:] == pytest.approx((0.9, 0.6863, 1), abs=1e-3)


def test_two_unbeaten_teams_are_equally_strong():
    ants = by_name(league_of(["Ants:82", "Bees:82"], [(1, 0, 90, 100)]))["Ants"]
    assert (ants.real, ants.expected) == pytest.approx((0.5, EVEN), abs=1e-3)


def test_a_real_season_is_compared_with_real_wins_without_its_playoffs():
    situation = resolve(season(1996), better_seed_wins)
    bulls = by_name(situation)["Chicago Bulls"]
    assert (reality_of(situation).baseline, bulls.games, bulls.real) == ("Real", 82, 72)
    assert sum(line.expected for line in reality_of(situation).teams.values()) == pytest.approx(29 * 41)


@pytest.mark.parametrize(
    ("year", "sentence"),
    [
        (1996, "The Chicago Bulls won the title, as they really did."),
        (2016, "The Golden State Warriors won the title here. The real one went to the Cleveland Cavaliers."),
    ],
)
def test_the_champion_is_compared_with_the_real_one(year, sentence):
    competition = season(year)

    def better_record_wins(game):
        return win_for(game, max(game.visitor, game.home, key=lambda team: competition.entrants[team].wins))

    assert reality_of(resolve(competition, better_record_wins)).findings[0] == sentence


def test_in_mid_season_real_wins_are_scaled_to_the_games_played():
    situation = played(season(1996), 150)
    bulls = by_name(situation)["Chicago Bulls"]
    codes = [entrant.code for entrant in situation.competition.entrants]
    games = sum("CHI" in (codes[game.home], codes[game.visitor]) for game in situation.played)
    assert (reality_of(situation).baseline, bulls.real) == ("Real pace", pytest.approx(games * 72 / 82))


def test_the_rules_in_force_set_the_expectation():
    games = [(1, 0, 90, 100)]
    true_to_record = by_name(league_of(["Ants:60", "Bees:41"], games, rules=frozenset({"true-to-record"})))
    assert true_to_record["Ants"].expected > HEAVY_HOST + 0.05


def test_dealt_crews_count_until_there_are_too_many_and_the_report_says_so(monkeypatch):
    situation = played(tournament(4, format="round-robin", rules="referees"))
    exact = {game.number: home_win_chance(setup_of(situation.competition, game)) for game in situation.games}
    assert pregame_chances.chances(situation.competition, situation.games).home_win == exact
    assert "standard crew" not in " ".join(reality_of(situation).legend)
    monkeypatch.setattr(pregame_chances, "_MAX_SETUPS", 1)
    assert pregame_chances.chances(situation.competition, situation.games).home_win == pytest.approx(exact, abs=0.002)
    assert "standard crew" in reality_of(situation).legend[-1]


def test_before_the_first_game_there_is_nothing_to_compare():
    assert reality_view(resolve(tournament(4))).blocks[0].lines == ["No games have been played yet."]


@pytest.mark.parametrize(
    ("low", "high", "ticks"), [(0, 0, [0, 1]), (-3, 2, [-3, -2, -1, 0, 1, 2]), (14, 64.5, [10, 20, 30, 40, 50, 60, 70])]
)
def test_ticks_are_round_and_span_the_figures(low, high, ticks):
    assert list(round_ticks(low, high)) == ticks


@pytest.mark.parametrize(("teams", "heading"), [(["1996 Bulls", "1986 Celtics"], "Real"), (2, "Plays as")])
@pytest.mark.parametrize("view", [reality_view, standings_view])
@pytest.mark.parametrize("format", ["single", "round-robin"])
def test_the_record_that_a_team_plays_as_is_not_called_its_record(teams, heading, view, format):
    table = next(block for block in view(played(tournament(teams, format=format))).blocks if isinstance(block, Table))
    headings = [column.heading for column in table.columns]
    assert heading in headings and "Record" not in headings


def test_teams_have_their_articles_and_every_column_has_a_different_heading():
    situation = played(season(1950))
    text = " ".join(reality_of(situation).findings)
    assert "the Minneapolis Lakers" in text.replace("The ", "the ") and "kindest to the " in text
    table = next(block for block in reality_view(situation).blocks if isinstance(block, Table))
    assert [column.heading for column in table.columns][:5] == ["Team", "Real W-L", "Games", "W", "Real"]
