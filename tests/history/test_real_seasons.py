"""Every season's real games, fed through the commands, must give its real standings and bracket."""

import pytest

from league.history.seasons import real_seasons
from league.history.teams import all_teams
from tests.builders import played, season
from tests.marks import long_but_for
from tests.shared import SHARED, needs_shared, shared_rows

YEARS = range(1947, 2027)
EACH_YEAR = long_but_for([1947, 1950, 1954, 1973, 2020, 2026], YEARS)
SETTLED_BY_HISTORY = {1948: "BLB CHS WSC", 1973: "MIL LAL", 1983: "DEN KCK", 2003: "SAS DAL"}
TEAMS, SERIES = shared_rows("data/team_seasons.csv"), shared_rows("data/series.csv")


def real_series(year):
    return [row for row in SERIES if row["season"] == str(year)]


def playoff_series(bracket):
    return [one for one in bracket["series"] if one["stage"] == "playoffs" and one["best_of"] > 1]


@needs_shared
def test_the_shipped_teams_are_the_reference_ones():
    keys = ("season", "code", "name", "franchise", "conference", "division", "wins", "losses")
    assert [[str(getattr(team, key) or "") for key in keys] for team in all_teams()] == [
        [row[key] for key in keys] for row in TEAMS
    ]


@needs_shared
@pytest.mark.parametrize("year", EACH_YEAR)
def test_real_games_give_the_real_standings_and_bracket(hmb, year):
    games = SHARED / f"data/games/{year}.csv"
    hmb("new", "season", "real", "--year", year, "--schedule", games, "--seed", 1)
    if year in SETTLED_BY_HISTORY:
        assert "no game left" in hmb.refuses("import", "real", games)
        regular = [row for row in shared_rows(f"data/games/{year}.csv") if row["stage"] == "regular"]
        hmb("import", "real", games, "--until", regular[-1]["date"])
        hmb("settle", "real", *SETTLED_BY_HISTORY[year].split())
        assert "settled by hand" in hmb("standings", "real")
    hmb("import", "real", games)

    keys = ("wins", "losses", "points_for", "points_against")
    assert {line["code"]: [line[key] for key in keys] for line in hmb.json("standings", "real")} == {
        row["code"]: [int(row[key]) for key in keys] for row in TEAMS if row["season"] == str(year)
    }
    bracket, hosts = hmb.json("bracket", "real"), {game["id"]: game["home"] for game in hmb.json("games", "real")}
    assert sorted(
        (one["winner"], sorted(one["teams"]), sorted(one["wins"]), [hosts[number] for number in one["games"]])
        for one in playoff_series(bracket)
    ) == sorted(
        (
            row["winner"],
            sorted([row["winner"], row["loser"]]),
            [int(row["loser_games"]), int(row["winner_games"])],
            row["hosts"].split(),
        )
        for row in real_series(year)
    )
    assert bracket["champion"] == real_series(year)[-1]["winner"] == real_seasons()[year].champion
    assert "nothing changed" in hmb("import", "real", games)


@needs_shared
def test_playoffs_alone_have_the_real_pairings_and_almost_always_the_real_hosts():
    from league.competition.resolver import resolve
    from tests.builders import win_for

    as_history = 0
    for year in YEARS:
        competition = season(year, playoffs_only=True)
        codes = [entrant.code for entrant in competition.entrants]
        rows = {frozenset((row["winner"], row["loser"])): row for row in real_series(year)}

        def history(game, rows=rows, codes=codes, year=year):
            pair = (codes[game.visitor], codes[game.home])
            if (year, game.round) == (1954, 1):
                winner = min(pair, key=["SYR", "BOS", "NYK", "MNL", "ROC", "FTW"].index)
            else:
                winner = rows[frozenset(pair)]["winner"]
            return win_for(game, codes.index(winner))

        for state in resolve(competition, history).series.values():
            if len(state.series.hosts) > 1:
                row = rows.pop(frozenset(codes[team] for team in state.teams))
                assert state.series.wins_needed == int(row["winner_games"])
                other = sum(state.teams) - state.court
                planned = [codes[state.court if host == "H" else other] for host in state.series.hosts]
                as_history += " ".join(planned).startswith(row["hosts"])
        assert not rows
    # 867 of the 908 series followed their era's pattern, and one more does once the tie of 2003 is settled.
    assert as_history == 868


@needs_shared
def test_the_1954_round_robin_drops_its_idle_game_until_a_correction_gives_it_a_say(hmb):
    games = SHARED / "data/games/1954.csv"
    hmb("new", "season", "real", "--year", 1954, "--schedule", games)
    assert "Dropped 1 game" in hmb("import", "real", games)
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


@pytest.mark.parametrize("year", EACH_YEAR)
def test_every_season_plays_to_a_champion_with_rounds_in_turn(year):
    situation = played(season(year))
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
