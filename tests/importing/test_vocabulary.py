"""Check that vocabulary.toml agrees with the rest of the program. It is data, so nothing else would notice."""

from engine.players.cards import POSITIONS
from engine.rules.matchup import ROLE_RATINGS, ROLES
from league.competition.formats.format import STAGES
from league.competition.typed_cards import TypedCard
from league.importing.layout import VOCABULARY, Layout
from league.real_leagues.teams import league_teams, teams_of

KEYWORDS = VOCABULARY["keywords"]


def test_every_keyword_means_something_to_the_engine():
    assert {*KEYWORDS["position"]} == {*POSITIONS, "coach"}
    assert {*KEYWORDS["role"]} == {*ROLES, "coach", ""}
    assert {*KEYWORDS["rating"]} == {*ROLE_RATINGS}


def test_every_role_figure_and_stage_can_be_written_in_a_file():
    assert {*ROLES} <= {*Layout("teams").columns}
    assert {*TypedCard._fields, "team"} <= {*Layout("players").columns}
    assert {*STAGES} <= {*KEYWORDS["stage"]}


def test_every_wnba_team_answers_to_its_leagues_code():
    same_in_both = {"TUL"}
    assert {*VOCABULARY["codes"], *same_in_both} == {team.code for team in league_teams("wnba")}


def test_the_ids_are_those_of_todays_franchises():
    assert sorted(VOCABULARY["ids"]["franchises"]) == sorted(team.franchise for team in teams_of(2024))
    assert {*VOCABULARY["ids"]["wnba"].values()} >= {team.franchise for team in teams_of(2025, "wnba")}
