"""Check the draft's order, its pool and the computer's picks."""

from collections import Counter

import pytest

from league.errors import MoveError, OptionError
from league.market.drafting import find_available, with_computer_picks, with_pick
from league.setup.season import SeasonRequest, plan_season
from tests.marks import long_except


def drafting(year=1986, pool="1986", seed=1, **more):
    return plan_season(SeasonRequest(name="real", year=year, seed=seed, draft=pool, **more)).competition


@pytest.mark.parametrize("seed", long_except([0, 1], range(20)))
def test_computer_drafts_of_1986_give_balanced_teams_that_can_field_a_lineup(seed):
    teams = with_computer_picks(drafting(seed=seed), lambda team: True).entrants
    for team in teams:
        assert Counter(card.position for card in team.cards) >= Counter("GGFFC")
        assert len(team.cards) == 10 and 28 <= team.rating <= 54
    assert len({card.person for team in teams for card in team.cards}) == 230


def test_the_order_is_a_snake():
    turns = [turn.team for turn in drafting().draft.turns]
    assert sorted(turns[:23]) == list(range(23)) and turns[23:46] == turns[:23][::-1] and turns[46:69] == turns[:23]


def test_a_person_can_be_taken_once_in_any_season():
    competition = drafting(pool="1990-1999")
    competition = with_pick(competition, find_available(competition, competition.draft, "1991 Michael Jordan"))
    assert competition.draft.picks[0].season == 1991
    with pytest.raises(MoveError, match="has been taken by"):
        find_available(competition, competition.draft, "1996 Michael Jordan")


def test_the_usual_number_of_picks_shrinks_to_fit_the_pool_and_a_pool_that_is_too_small_is_refused():
    assert 5 <= drafting(pool="1968").draft.roster_size < 10
    for request in ({"pool": "1957"}, {"picks": 20}):
        with pytest.raises(OptionError, match="too few for 23 teams"):
            drafting(**request)
