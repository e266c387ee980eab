"""Test how incomplete, added and made-up players turn into cards, and how those cards play."""

import re
import tomllib
from collections import Counter, defaultdict
from statistics import mean

import pytest

from engine.players.cards import pack
from engine.rules.matchup import ROLES
from league.competition.naming import find_entrant
from league.competition.typed_cards import TypedCard, as_typed, card_problems, roster_problems
from league.real_leagues.rosters import real_cards
from league.setup.cards import complete_cards
from league.setup.made_up_players import made_up_players
from league.setup.players import TypedRoster, with_roster
from league.setup.shares_and_minutes import give_way
from league.stats.box_scores import game_lines
from tests.builders import played, tournament
from tests.processes import ROOT

BULLS, LAKERS = real_cards(1996)["CHI"], real_cards(2025)["LAL"]
SCORER = TypedCard("Len Fox", "G", average=30)


def in_a_game(cards, figure):
    return sum(getattr(card, figure) * card.plays / 100 for card in cards)


def edited(cards, **first):
    """Return typed cards as the editor sends them, with changes to the first."""
    return [as_typed(cards[0])._replace(**first), *map(as_typed, cards[1:])]


def averages(competition, team, games=120):
    """Return the points and minutes a game of one team's players, over many playings of a tournament's first game."""
    lines = defaultdict(list)
    for seed in range(games):
        situation = played(competition._replace(seed=seed), 1)
        game = situation.played[0]
        for line in game_lines(situation.competition, game)[team == game.home]:
            lines[line.name].append(line)
    return {name: (mean(one.points for one in own), mean(one.minutes for one in own)) for name, own in lines.items()}


def test_teammates_give_way_in_proportion_and_keep_all_else():
    newcomer = BULLS[0]._replace(name="Len Fox", share=25, minutes=40)
    *others, kept = give_way((*LAKERS, newcomer), [len(LAKERS)], 48)
    assert kept == newcomer
    assert (in_a_game(others, "share"), in_a_game(others, "minutes")) == pytest.approx((75, 200), abs=0.3)
    shots, time = 75 / in_a_game(LAKERS, "share"), 200 / in_a_game(LAKERS, "minutes")
    for before, after in zip(LAKERS, others, strict=True):
        wanted = before.share * shots, before.minutes * time, before.rebounds * time
        assert (after.share, after.minutes, after.rebounds) == pytest.approx(wanted, abs=0.051)
        for figure in ("plays", "average", "two_percent", "worth", "joins", "leaves", "stay", "person"):
            assert getattr(after, figure) == getattr(before, figure)


def test_nobody_gives_way_where_there_is_room():
    assert give_way(BULLS, [0], 48) == BULLS


@pytest.mark.parametrize("game_minutes", [48, 40])
@pytest.mark.parametrize("size", [8, 12, 20])
def test_names_alone_get_minutes_that_fill_the_game(size, game_minutes):
    cards = complete_cards([TypedCard(f"Player {number}") for number in range(size)], 105, game_minutes=game_minutes)
    assert 0.96 * 5 * game_minutes < in_a_game(cards, "minutes") <= 5 * game_minutes
    assert 0.65 * game_minutes < cards[0].minutes < 0.9 * game_minutes and cards[0].minutes > cards[-1].minutes
    assert sum(card.boards for card in cards) == pytest.approx(100, abs=4)


def test_an_edit_changes_nothing_else():
    assert complete_cards(edited(LAKERS, age=30), 113, LAKERS) == (LAKERS[0]._replace(age=30), *LAKERS[1:])


def test_boards_and_passes_stay_in_step_with_rebounds_and_assists():
    jordan, *others = complete_cards(edited(BULLS, rebounds=20, passes=30), 99, BULLS)
    assert jordan.boards == round(100 * 20 / (20 + sum(card.rebounds for card in others)))
    assert jordan.assists == pytest.approx(2 * BULLS[0].assists, abs=0.3) and tuple(others) == BULLS[1:]


def test_an_exported_roster_with_a_scorer_added_means_the_same_when_it_is_read_twice():
    typed_cards = [*map(as_typed, BULLS), SCORER]
    once = complete_cards(typed_cards, 100, BULLS)
    assert once[-1].share == 30 and complete_cards(typed_cards, 100, once) == once


def test_a_typed_share_makes_a_real_team_give_way_too():
    typed_cards = [*map(as_typed, BULLS), TypedCard("Len Fox", share=30)]
    assert not list(roster_problems(typed_cards, BULLS))
    assert in_a_game(complete_cards(typed_cards, 99, BULLS)[:-1], "share") == pytest.approx(70, abs=0.4)


@pytest.mark.long
@pytest.mark.parametrize("rules", ["", "era-pace"])
@pytest.mark.parametrize("team", ["1996 Bulls", "2025 Lakers", "2024 Aces"])
def test_a_scorer_added_to_a_real_team_averages_what_was_typed(team, rules):
    rival = {"2024 Aces": "2024 Liberty"}.get(team, team[:5] + "Celtics")
    before = tournament([team, rival], rules=rules)
    old = find_entrant(before.entrants, team[5:])
    after = before.with_entrant(with_roster(old, TypedRoster([*map(as_typed, old.cards), SCORER], None), before.rules))
    was, now = averages(before, old.id), averages(after, old.id)
    assert now["Len Fox"][0] == pytest.approx(30, abs=2.5) and now["Len Fox"][1] > 0.7 * old.game_minutes
    for star in [card.name for card in old.cards if not card.leaves][:2]:
        assert now[star][0] < 0.85 * was[star][0] and now[star][1] < was[star][1]


def made_up(team, seed=1, **changes):
    competition = tournament([team, "Owls:41"], seed)
    entrant = find_entrant(competition.entrants, "Otters")._replace(**changes)
    typed_cards = made_up_players(competition, entrant)
    assert not list(roster_problems(typed_cards))
    return with_roster(entrant, TypedRoster(typed_cards, None)).cards


@pytest.mark.parametrize(("pace", "game_minutes"), [(105, 48), (78, 40), (200, 48), (30, 48)])
@pytest.mark.parametrize("wins", [0, 41, 82])
def test_a_made_up_roster_is_whole_and_fits_its_pace(wins, pace, game_minutes):
    cards = made_up(f"Otters:{wins}", seed=wins + pace, pace=pace, game_minutes=game_minutes)
    assert sorted(card.role for card in cards if card.role) == sorted(ROLES)
    assert Counter(card.position for card in cards) == {"G": 5, "F": 5, "C": 2}
    assert in_a_game(cards, "average") == pytest.approx(pace, abs=1)
    assert in_a_game(cards, "minutes") == pytest.approx(5 * game_minutes, abs=1)
    assert 0.33 * pace < in_a_game(cards, "rebounds") < 0.55 * pace
    for card in cards:
        assert 19 < card.age < 38 and card.worth is card.person is None and card.minutes < 0.93 * game_minutes


def test_a_made_up_roster_follows_from_the_seed():
    assert pack(made_up("Otters:50")) == pack(made_up("Otters:50")) != pack(made_up("Otters:50", seed=2))


def test_a_better_team_gets_better_players():
    good, bad = ([card for seed in range(8) for card in made_up(team, seed)] for team in ("Otters:65", "Otters:17"))
    for figure in ("two_percent", "assists", "blocks"):
        assert in_a_game(good, figure) > in_a_game(bad, figure)
    assert in_a_game(good, "turnovers") < in_a_game(bad, "turnovers")
    assert {card.rating for card in good} == {"icon", ""} and {card.rating for card in bad} == {"prospect", ""}


def test_a_team_without_a_three_point_line_gets_no_threes():
    assert {(card.threes, card.three_percent) for card in made_up("Otters:41", three_point_line=False)} == {(0, None)}


@pytest.mark.long
def test_every_real_card_is_valid_and_no_made_up_player_can_have_its_name():
    parts = tomllib.loads((ROOT / "league/setup/names.toml").read_text(encoding="utf-8"))
    first, start, end = (f"(?:{'|'.join(words.split())})" for words in parts.values())
    made_up_name = re.compile(f"{first} (?={start})\\w+{end}")
    for year in range(1947, 2027):
        for cards in real_cards(year).values():
            assert not list(roster_problems([as_typed(card) for card in cards]))
            assert not [card.name for card in cards if made_up_name.fullmatch(card.name)]


@pytest.mark.parametrize(
    "wrong",
    [
        {"minutes": 90},
        {"fouls": 7},
        {"two_percent": 101},
        {"steals": float("nan")},
        {"age": 0},
        {"offensive_rebounds": 9},
        {"joins": "1996-03-01", "leaves": "1996-01-01"},
    ],
)
def test_a_stored_card_may_not_have_an_impossible_figure(wrong):
    assert [problem.place for problem in card_problems(edited(BULLS, **wrong))] == [0]
