import statistics
from collections import Counter
from itertools import groupby

import pytest

from league.competition.off_season import drift
from league.setup.next_season.planning import FinishedSeason, NextRequest, plan_next
from tests.builders import played, tournament
from tests.dynasty.clubs import after, club, league, named


class LoadedDice:
    def __init__(self, *faces):
        self.die = iter(faces).__next__


@pytest.mark.parametrize(
    ("rating", "place", "teams", "dice", "new"),
    [
        (61, 1, 12, (3, 4), 59),  # -5 +3 +0
        (21, 12, 12, (6, 6), 33),  # +5 -3 +10
        (43, 3, 5, (1, 2), 34),  # -0.5 rounds to -1; +0; -8
        (39, 2, 5, (4, 4), 44),  # +1; +1.5 rounds to +2; +2
        (82, 1, 2, (6, 6), 74),
        (0, 2, 2, (1, 1), 8),
    ],
)
def test_drift_follows_the_documented_rule(rating, place, teams, dice, new):
    assert drift(rating, place, teams, LoadedDice(*dice)).applied_to(rating) == new


@pytest.mark.long
def test_ratings_stay_balanced_and_every_team_wins_a_title_in_two_hundred_seasons():
    teams = "name,wins\n" + "".join(f"Team {number},{19 + 4 * number}\n" for number in range(12))
    competition, ratings, champions = league(teams, games=22, best_of="3"), [], []
    for number in range(1, 201):
        situation = played(competition)
        ratings.append([entrant.wins for entrant in competition.entrants])
        champions.append(situation.champion)
        competition = plan_next(NextRequest(competition=""), [FinishedSeason(situation, number)])[0].competition
    every = [rating for one in ratings for rating in one]
    assert 39 <= statistics.mean(every) <= 43
    assert 7 <= statistics.pstdev(every) <= 14
    assert all(7 <= statistics.mean(map(statistics.pstdev, ratings[at : at + 20])) <= 14 for at in range(0, 200, 20))
    best = [one.index(max(one)) for one in ratings]
    assert len(set(best)) == len(set(champions)) == 12
    assert max(Counter(best).values()) <= 50 and max(len(list(run)) for _, run in groupby(best)) <= 20


def test_made_up_teams_drift_and_real_ones_stay_unless_asked():
    cup = tournament(["1996 Bulls", "Otters:12-2", "Owls:20"])
    usual, kept, drifted = (named(after(cup, strength=strength)) for strength in (None, "keep", "drift"))
    bulls = "1996 Chicago Bulls"
    assert (usual[bulls].wins, usual[bulls].origin) == (72, "CHI-1996")
    assert usual["Otters"].wins + usual["Otters"].losses == 82
    assert [(team.wins, team.losses) for team in kept.values()] == [(72, 10), (12, 2), (20, 62)]
    assert drifted[bulls].origin is None and drifted[bulls].cards == usual[bulls].cards != ()


def test_the_report_adds_up_and_can_be_seen_again(hmb):
    club(hmb)
    output = hmb("next", "club")
    assert hmb("off-season", "club-2") in output
    ratings = {team["name"]: team["wins"] for team in hmb.export("club-2")["teams"]}
    was = {team["name"]: team["wins"] for team in hmb.export("club")["teams"]}
    for team in hmb.json("off-season", "club-2")["teams"]:
        steps = team["drift"]
        assert (
            ratings[team["name"]] == was[team["name"]] + steps["pull"] + steps["finish"] + 2 * sum(steps["dice"]) - 14
        )


def test_the_commissioner_sets_a_rating_before_or_after_the_first_game(hmb):
    club(hmb)
    hmb("next", "club", "--strength", "keep")
    assert "Toads from 22 to 60" in hmb("team", "club-2", "Toads", "--rating", 60)
    assert "Set to" in hmb("off-season", "club-2")
    assert "give 0 to 82" in hmb.refuses("team", "club-2", "Toads", "--rating", 83)
    hmb("sim", "club-2", "--games", 1)
    assert "Toads from 60 to 50" in hmb("team", "club-2", "Toads", "--rating", 50)
    toads = next(one for one in hmb.export("club-2")["teams"] if one["name"] == "Toads")
    assert (toads["wins"], toads["losses"], toads["given_rating"]) == (60, 22, 50)
