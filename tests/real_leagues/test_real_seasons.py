"""Check that every season's real games give its real standings and bracket."""

from collections import Counter

import pytest

from league.competition.resolver import resolve
from league.real_leagues.leagues import leagues
from league.real_leagues.playoff_formats import real_format
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import league_teams
from tests.builders import played, season, win_for
from tests.marks import long_except
from tests.shared import SHARED, needs_shared
from tools.derive_seeds import as_played, source_rows

DATA = SHARED / "data"
YEARS = {"nba": range(1947, 2027), "aba": range(1968, 1977), "wnba": range(1997, 2026)}
SEASONS = [(league, year) for league, years in YEARS.items() for year in years]
UNUSUAL_SEASONS = [
    ("nba", 1948),
    ("nba", 1954),
    ("nba", 1973),
    ("nba", 1983),
    ("aba", 1976),
    ("wnba", 1997),
    ("wnba", 2018),
]
each_season = pytest.mark.parametrize("league_and_year", long_except(UNUSUAL_SEASONS, SEASONS), ids=str)
SETTLED_BY_HISTORY = {("nba", 1973): ["MIL", "LAL"], ("aba", 1968): ["KEN", "NJA"]}  # by a coin toss and by a forfeit
TOTALS = ("wins", "losses", "points_for", "points_against")


def real_rows(league, year, name):
    return [row for row in source_rows(DATA, league, name) if row["season"] == str(year)]


def real_series(league, year):
    return sorted(
        (row["winner"], row["loser"], int(row["winner_games"]), int(row["loser_games"]), row["hosts"])
        for row in real_rows(league, year, "series.csv")
    )


def playoff_series(situation):
    pool_games = situation.competition.format.pool_games
    return [
        state for key, state in situation.series.items() if state.round.stage == "playoffs" and key not in pool_games
    ]


def our_series(situation):
    code = [entrant.code for entrant in situation.competition.entrants]
    return sorted(
        (code[one.winner], code[one.loser], max(one.wins), min(one.wins), " ".join(code[g.home] for g in one.games))
        for one in playoff_series(situation)
        if one.finished
    )


def planned_hosts(situation, state):
    other = sum(state.teams) - state.court
    entrants = situation.competition.entrants
    return " ".join(entrants[state.court if host == "H" else other].code for host in state.series.hosts)


def test_the_leagues_and_their_years():
    assert {league: list(real_seasons(league)) for league in leagues()} == {k: list(v) for k, v in YEARS.items()}


@needs_shared
@pytest.mark.parametrize("league", YEARS)
def test_the_shipped_teams_are_the_reference_ones(league):
    keys = ("season", "code", "name", "franchise", "conference", "division", "wins", "losses")
    for team, row in zip(league_teams(league), source_rows(DATA, league, "team_seasons.csv"), strict=True):
        assert [str(getattr(team, key) or "") for key in keys] == [row[key] for key in keys]
        points_a_game = (int(row["points_for"]) + int(row["points_against"])) / 2 / (team.wins + team.losses)
        assert -0.5 < team.pace - points_a_game <= 0.5


@needs_shared
@each_season
def test_real_games_give_the_real_standings_and_bracket_however_a_coin_falls(league_and_year):
    league, year = league_and_year
    games, layout = source_rows(DATA, league, f"games/{year}.csv"), real_format(year, league)
    series, by_hand = real_series(league, year), SETTLED_BY_HISTORY.get(league_and_year, ())
    seeds = range(6) if len(layout.ladder.two_teams) < 4 else [1]  # with a long ladder, no real tie reached the draw
    for seed in seeds:
        situation = as_played(layout, year, games, by_hand, seed)
        assert our_series(situation) == series
    if by_hand:
        assert any(our_series(as_played(layout, year, games, (), seed)) != series for seed in seeds)
    entrants, tally = situation.competition.entrants, situation.standings.tally
    assert {one.code: [getattr(tally, key)[one.id] for key in TOTALS] for one in entrants} == {
        row["code"]: [int(row[key]) for key in TOTALS] for row in real_rows(league, year, "team_seasons.csv")
    }
    champion = real_rows(league, year, "series.csv")[-1]["winner"]
    assert entrants[situation.champion].code == champion == real_seasons(league)[year].champion
    if league != "nba":  # the NBA often departed from the pattern to suit its arenas
        for state in playoff_series(situation):
            assert planned_hosts(situation, state).startswith(" ".join(entrants[g.home].code for g in state.games))


@needs_shared
@pytest.mark.parametrize(
    "league_and_year",
    long_except(
        [("aba", 1968), ("wnba", 2004)],
        [
            *(("nba", year) for year in (1948, 1950, 1973, 2020, 2021)),
            *(("aba", year) for year in (1968, 1971, 1976)),
            ("wnba", 2004),
        ],
    ),
    ids=str,
)
def test_the_commands_also_give_the_real_standings_and_bracket(hmb, league_and_year):
    league, year = league_and_year
    games = DATA / ("" if league == "nba" else league) / f"games/{year}.csv"
    hmb("new", "season", "real", "--league", league, "--year", year, "--schedule", games, "--seed", 1)
    if league_and_year in SETTLED_BY_HISTORY:
        hmb("settle", "real", *SETTLED_BY_HISTORY[league_and_year])
    hmb("import", "real", games)
    assert ("settled by hand" in hmb("standings", "real")) == (league_and_year in SETTLED_BY_HISTORY)
    assert {line["code"]: [line[key] for key in TOTALS] for line in hmb.json("standings", "real")} == {
        row["code"]: [int(row[key]) for key in TOTALS] for row in real_rows(league, year, "team_seasons.csv")
    }
    bracket = hmb.json("bracket", "real")
    assert sorted(
        (one["winner"], max(one["wins"])) for one in bracket["series"] if one["stage"] == "playoffs"
    ) == sorted((winner, wins) for winner, _, wins, _, _ in real_series(league, year))
    assert "nothing changed" in hmb("import", "real", games)


@needs_shared
@pytest.mark.long
def test_playoffs_alone_have_the_real_pairings_and_almost_always_the_real_hosts():
    matching_hosts = Counter()
    for league, year in SEASONS:
        competition = season(year, league=league, playoffs_only=True)
        codes = [entrant.code for entrant in competition.entrants]
        rows = {frozenset((row["winner"], row["loser"])): row for row in real_rows(league, year, "series.csv")}

        def history(game, rows=rows, codes=codes, pool_games=competition.format.pool_games):
            pair = (codes[game.visitor], codes[game.home])
            if game.series in pool_games:
                winner = min(pair, key=["SYR", "BOS", "NYK", "MNL", "ROC", "FTW"].index)
            else:
                winner = rows[frozenset(pair)]["winner"]
            return win_for(game, codes.index(winner))

        situation = resolve(competition, history)
        for state in playoff_series(situation):
            row = rows.pop(frozenset(codes[team] for team in state.teams))
            assert state.series.wins_needed == int(row["winner_games"])
            matching_hosts[league] += planned_hosts(situation, state).startswith(row["hosts"])
        assert not rows
    # Of the NBA's 908 series, 867 follow the pattern under today's ladder. Two more do with the real home courts of
    # 1957 and 2003.
    assert matching_hosts == {"nba": 869, "aba": 60, "wnba": 193}


@needs_shared
def test_the_1954_round_robin_drops_its_unneeded_game_until_a_correction_makes_it_matter(hmb):
    games = SHARED / "data/games/1954.csv"
    hmb("new", "season", "real", "--year", 1954, "--schedule", games)
    assert "skips 1 game" in hmb("import", "real", games)
    round_robin = [game for game in hmb.json("games", "real") if (game["stage"], game["round"]) == ("playoffs", 1)]
    assert len(round_robin) == 11
    hmb("export", "real", "--format", "json", "--out", "real.json")
    hmb("restore", "real.json", "--name", "copy")
    assert hmb.json("games", "copy") == hmb.json("games", "real")
    for game in round_robin:
        if ({game["visitor"], game["home"]} == {"FTW", "ROC"} and game["home"] == "FTW") or (
            {game["visitor"], game["home"]} == {"FTW", "MNL"} and game["home"] == "FTW"
        ):
            hmb("score", "real", game["id"], 70, 80, "--force")
    assert [{game["visitor"], game["home"]} for game in hmb.json("games", "real", "--unplayed")] == [{"MNL", "ROC"}]


@each_season
def test_every_season_plays_to_a_champion_with_rounds_in_turn(league_and_year):
    league, year = league_and_year
    situation = played(season(year, league=league, games=10))
    assert situation.champion is not None and not situation.unplayed
    last = situation.opening_games[-1].date
    for round_ in situation.competition.format.rounds:
        states = [situation.series[series.key] for series in round_.series if situation.series[series.key].games]
        for state in states:
            assert {(b.date - a.date).days for a, b in zip(state.games, state.games[1:], strict=False)} <= {2}
        if states:
            assert (min(state.games[0].date for state in states) - last).days == 2
            last = max(state.games[-1].date for state in states)


@pytest.mark.long
def test_the_2020_play_in_is_held_only_within_four_games_and_the_ninth_must_win_twice():
    seen = set()
    for seed in range(12):
        situation = played(season(2020, seed, rules="true-to-record"))
        tally = situation.standings.tally
        for state in (state for state in situation.series.values() if state.round.stage == "play-in"):
            eighth, ninth = state.teams
            behind = (tally.wins[eighth] - tally.wins[ninth] + tally.losses[ninth] - tally.losses[eighth]) / 2
            winners = "".join("89"[game.winner == ninth] for game in state.games)
            assert winners in (("8", "98", "99") if behind <= 4 else ("",))
            assert state.winner == (ninth if winners == "99" else eighth)
            seen.add(winners)
    assert seen == {"", "8", "98", "99"}
