import pytest

from league.competition.facts import Entrant
from league.competition.naming import find_entrant, nearest_name
from league.competition.validation import check_facts
from league.errors import OptionError, UnknownTeamError
from league.real_leagues.teams import search
from league.text import validate_name
from tests.builders import tournament

NAMES = {"CHH": "Charlotte Hornets", "POR": "Portland Trail Blazers", "SEA": "Seattle SuperSonics"}
TEAMS = [Entrant(id=id_, code=code, name=name, wins=41, losses=41) for id_, (code, name) in enumerate(NAMES.items())]


@pytest.mark.parametrize(("text", "code"), [("Nets", "CHH"), ("Port", "POR"), ("Sea Super", "SEA")])
def test_part_of_a_word_matches_when_typed_but_not_in_a_file(text, code):
    assert find_entrant(TEAMS, text).code == code
    with pytest.raises(UnknownTeamError, match="No team here is called"):
        find_entrant(TEAMS, text, whole_words=True)


@pytest.mark.parametrize(
    ("text", "code"), [("hornets", "CHH"), ("Trailblazers", "POR"), ("Super Sonics", "SEA"), ("Sonics", "SEA")]
)
def test_whole_words_match_however_they_are_spaced(text, code):
    assert find_entrant(TEAMS, text, whole_words=True).code == code


@pytest.mark.parametrize(
    ("text", "meant"), [("Hornest", "CHH"), ("Trail Blasers", "POR"), ("Seatle", "SEA"), ("Nets", ""), ("Pilots", "")]
)
def test_only_a_close_name_is_suggested(text, meant):
    assert nearest_name(text, NAMES.values()) == NAMES.get(meant)


def test_a_name_unlike_any_real_team_gets_no_suggestion():
    with pytest.raises(UnknownTeamError, match="look it up among the real teams"):
        search("Globetrotters")


@pytest.mark.parametrize(
    "name", ["\u200b", "\ufeff \u2060", "\u3164", "\u2800\u2800", "\u00ad", "\ufe0f", "\U000e0020"]
)
def test_an_invisible_name_is_refused_unless_it_is_stored_already(name):
    with pytest.raises(OptionError, match="is invisible"):
        validate_name(name, "team")
    cup = tournament(2)
    check_facts(cup._replace(name=name, entrants=(cup.entrants[0]._replace(name=name), cup.entrants[1])))


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧", "—", "می\u200cخواهم"])
def test_a_visible_name_may_hold_joiners(name):
    assert validate_name(name, "team") == name
