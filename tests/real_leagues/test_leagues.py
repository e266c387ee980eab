"""Check the ABA and the WNBA alongside the NBA: their names, their teams and their unusual seasons."""

import datetime

import pytest

from engine.errors import InputError
from league.competition.formats.format import format_from_data, format_to_data
from league.competition.progress.clinch import prospects
from league.competition.resolver import resolve
from league.competition.validation import check_facts
from league.real_leagues.teams import all_teams, parse_team, search
from league.setup.field import FieldChoice
from tests.builders import season, tournament, win_for


def codes(competition):
    return {entrant.code for entrant in competition.entrants}


def play_to_finish_in_order(competition, *order):
    """Play the regular season so that the given teams finish first, in this order, and the rest in order of entry."""
    ids = {entrant.code: entrant.id for entrant in competition.entrants}
    rank = {ids[code]: at - len(order) for at, code in enumerate(order)}

    def player(game):
        return None if game.series else win_for(game, min(game.visitor, game.home, key=lambda id: rank.get(id, id)))

    return resolve(competition, player)


@pytest.mark.parametrize(
    ("league", "year", "title", "word"),
    [
        (None, 1976, "1975–76 NBA", "Conference"),
        ("nba", 1970, "1969–70 NBA", "Division"),
        ("ABA", 1975, "1974–75 ABA", "Division"),
        ("aba", 1976, "1975–76 ABA", ""),
        ("wnba", 1997, "1997 WNBA", "Conference"),
        ("wnba", 2019, "2019 WNBA", "Conference"),
    ],
)
def test_a_season_is_named_as_its_fans_name_it_and_its_format_can_be_stored(league, year, title, word):
    competition = season(year, league=league, games=2)
    assert (competition.shown_title, competition.table_word) == (title, word)
    assert format_from_data(format_to_data(competition.format)) == competition.format
    check_facts(competition)


@pytest.mark.parametrize(
    ("text", "league", "code"),
    [
        ("1975 Colonels", None, "KEN-1975"),
        ("1974-75 Kentucky", None, "KEN-1975"),
        ("1975 Nets", None, "NYA-1975"),
        ("1997 Comets", None, "HCO-1997"),
        ("1997 Houston", None, "HOU-1997"),
        ("1997 Houston", "wnba", "HCO-1997"),
        ("1972 Rockets", None, "HOU-1972"),
        ("1972 Denver Rockets", None, "DNR-1972"),
        ("2005 Sun", None, "PHO-2005"),
        ("2005 Sun", "wnba", "CON-2005"),
        ("1996 Bulls", "aba", "CHI-1996"),
    ],
)
def test_a_spelling_means_the_nbas_team_unless_it_has_none_or_a_league_is_named(text, league, code):
    assert parse_team(text, league).code == code


def test_every_team_of_the_other_leagues_is_found_by_its_code_and_its_full_name():
    for team in all_teams():
        if team.league != "nba":
            assert parse_team(team.origin).code == parse_team(f"{team.season} {team.name}").code == team.origin


def test_a_search_keeps_to_one_league_unless_all_are_asked_for():
    assert {team.league for team in search("Pacers")} == {"nba"}
    assert (
        {team.league for team in search("Colonels")} == {team.league for team in search("Nets", None, "aba")} == {"aba"}
    )
    assert {team.league for team in search("Pacers", None, "all")} == {"nba", "aba"}
    with pytest.raises(InputError, match="No team of the ABA is called 'Celtics'"):
        search("Celtics", None, "aba")


def test_picks_stay_within_a_league():
    assert codes(tournament([], from_history=FieldChoice(best=2))) == {"GSW-2016", "CHI-1996"}
    assert codes(tournament([], from_history=FieldChoice(best=2), league="aba")) == {"KEN-1972", "DNA-1975"}
    assert codes(tournament([], from_history=FieldChoice(best=2), league="all")) == {"HCO-1998", "GSW-2016"}
    champions = tournament([], from_history=FieldChoice(champions=range(1976, 1978)), league="all")
    assert codes(champions) == {"BOS-1976", "NYA-1976", "POR-1977"}


def test_a_franchise_is_followed_across_leagues():
    def picked(name, league=None):
        return codes(tournament([], from_history=FieldChoice(franchise=name), league=league))

    in_the_aba = {"NJA-1968", *(f"NYA-{year}" for year in range(1969, 1977))}
    assert picked("Brooklyn Nets", "aba") == in_the_aba
    assert picked("Nets", "all") == in_the_aba | picked("Nets") and "NYN-1977" in picked("Nets") - in_the_aba
    assert picked("Colonels") == {f"KEN-{year}" for year in range(1968, 1977)}
    field = tournament(["1976 Spurs"], from_history=FieldChoice(one_per_franchise=True))
    assert not any(code.startswith("SAS") for code in codes(field))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (
            "replay 1980 --league aba",
            "no season 1980 of the ABA; give the year in which the season ended, from 1968 to 1976",
        ),
        ("new season s --year 1996 --league wnba --playoffs-only", "no season 1996 of the WNBA"),
        ("new season s --year 1996 --league nfl", "no league 'nfl'; choose from nba, aba, wnba"),
        ("new season s --year 1996 --league all", "no league 'all'"),
        ("new tournament t --champions 1970-1980 --league aba", "no season 1977 of the ABA"),
        ("new tournament t --franchise Celtics --league wnba", "No team of the WNBA"),
        ("new season s --year 1996 --real-opponents --games 4", "--games does nothing with --real-opponents"),
        ("teams --year 2026 --league wnba", "from 1997 to 2025"),
    ],
)
def test_a_season_or_team_that_a_league_never_had_is_refused_and_nothing_is_stored(hmb, tmp_path, command, message):
    assert message in " ".join(hmb.refuses(*command.split()).split())
    assert not list(tmp_path.rglob("*.db"))


def test_teams_that_folded_play_early_and_miss_the_playoffs_though_they_beat_everyone():
    competition = season(1976, league="aba")
    folded = {entrant.id for entrant in competition.entrants if entrant.code in ("SDS", "UTS")}
    situation = play_to_finish_in_order(competition, "SDS", "UTS")
    assert set(situation.standings.seeds("ABA")[-2:]) == folded
    assert all(situation.standings.tally.percentage(team) > 0.8 for team in folded)
    assert {prospects(resolve(competition))[team].clinched for team in folded} == {"eliminated"}
    last = max(game.date for game in situation.games if folded & {game.visitor, game.home})
    assert last < datetime.date(1975, 12, 20)


def test_in_1997_a_conference_winner_is_second_seed_whatever_its_record():
    situation = play_to_finish_in_order(season(1997, league="wnba"), "HCO", "NYL", "CRK", "CST", "PHM")
    seeds = [situation.competition.entrants[team].code for team in situation.standings.seeds("")]
    assert seeds[:5] == ["HCO", "PHM", "NYL", "CRK", "CST"]
