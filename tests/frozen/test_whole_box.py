"""Check that every version works out the same box scores and absences, since they are never stored.

Never regenerate these files. The cards are copies, so a correction to `seeds/` changes nothing here.
"""

import csv
import datetime
import json
from functools import cache
from hashlib import blake2b
from itertools import permutations
from pathlib import Path

import pytest

from engine.players.absences import unavailable
from engine.players.cards import Card, pack
from engine.players.scorers import Rosters, player_lines, typed_player_lines
from engine.rules.matchup import Setup
from league.competition.attendance import rosters_of
from league.competition.card_totals import total_minutes, total_share
from league.competition.facts import Entrant, Fixture, Game
from league.competition.playing import team_of
from league.competition.team_versions import version_for_game
from league.competition.worth import MoveEffect, contribution, pack_effect, strength
from tests.builders import season
from tests.frozen.test_scorers import rolls_of

FOLDER = Path(__file__).parent / "whole-box"
TEXT_COLUMNS = ("name", "position", "role", "rating", "joins", "leaves")
FIGURES = (
    "name starter minutes points field_goals field_goal_attempts threes three_attempts free_throws free_throw_attempts "
    "offensive_rebounds rebounds assists steals blocks turnovers fouls"
)
RULES = ["", "era-pace era-home", "experience referees coach", "true-to-record era-pace experience referees"]
NOT_KEPT_IN_1962 = ("blocks", "offensive_rebounds", "steals", "turnovers")
NOT_KEPT_IN_1947 = (*NOT_KEPT_IN_1962, "minutes", "rebounds")


def cards_of(origin):
    def value(column, text):
        if column in ("role", "rating") or (text and column in TEXT_COLUMNS):
            return text
        return json.loads(text) if text else None

    with (FOLDER / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row.pop("team") == origin]
    return tuple(Card(**{column: value(column, text) for column, text in row.items()}) for row in rows)


def real_team(origin, wins, losses, **era):
    return Entrant(0, origin[:3], origin, wins, losses, origin=origin, packed_cards=pack(cards_of(origin)), **era)


def after_trade(team, other):
    """Return a team that has given its last two players for another team's first."""
    newcomer = other.cards[0]._replace(role="", serial=50, joins=None, leaves=None, stay=None, lasting_id="newcomer")
    cards = (*team.cards[:-2], newcomer)
    before, after = (
        strength(contribution(card, team.game_minutes, team.own_rating) for card in roster)
        for roster in (team.cards, cards)
    )
    effect = MoveEffect(after - before, (), total_share(team.cards), total_minutes(team.cards, team.game_minutes))
    return team._replace(packed_cards=pack(cards), packed_effect=pack_effect(effect))


@cache
def teams():
    real = [
        real_team("TOR-2024", 25, 57, pace=116, home_edge=1),
        real_team("NYK-2024", 50, 32, pace=111, home_edge=1),
        real_team("BOS-1947", 22, 38, pace=63, three_point_line=False, not_kept=NOT_KEPT_IN_1947),
        real_team("PHW-1962", 49, 31, pace=124, three_point_line=False, not_kept=NOT_KEPT_IN_1962),
        real_team("POR-1978", 58, 24, pace=105, three_point_line=False, home_edge=18),
        real_team("LVA-2023", 34, 6, pace=87, game_minutes=40),
    ]
    # These five have only the figures that a players file must give.
    bare_cards = tuple(Card(*card[:10]) for card in real[4].cards if card.role)
    made_up = Entrant(0, "FIV", "Five", 41, 41, packed_cards=pack(bare_cards))
    everyone = [*real, made_up, after_trade(real[4], real[3]), Entrant(0, "NON", "No cards", 30, 52)]
    return tuple(team._replace(id=place) for place, team in enumerate(everyone))


def digest(text):
    return blake2b(text.encode(), digest_size=4).hexdigest()


def rosters_for(pair, number):
    """Return rosters at full strength, with absences, under the nightly draw, or under it with injuries, by turns."""
    cards = [version_for_game(team.today, frozenset(), team.game_minutes, False).cards for team in pair]
    out = tuple(unavailable(own, range(number % 7, len(own), 3 + number % 11)) for own in cards)
    way = number % 5
    return Rosters(*cards, 1, number, out if way in (1, 2, 4) else None, nightly_draw=way >= 3)


def box_scores():
    """Yield each game's digests: rolled, unfinished, and typed both ways. The first five games also come in full."""
    for number in range(400):
        pair = teams()[number % 9], teams()[(number // 9 + 1) % 9]
        setup, rosters = Setup(*map(team_of, pair), frozenset(RULES[number % 4].split())), rosters_for(pair, number)
        rolls, periods = rolls_of(setup, number)
        boxes = [
            player_lines(setup, rosters, rolls),
            player_lines(setup, rosters, rolls[: 1 + 7 * number % (len(rolls) - 1)]),
            typed_player_lines(setup, rosters, periods),
            typed_player_lines(setup, rosters, [tuple(map(sum, zip(*periods, strict=True)))]),
        ]
        texts = [
            "\n".join(" ".join(str(getattr(line, figure)) for figure in FIGURES.split()) for line in (*visitor, *home))
            for visitor, home in boxes
        ]
        if number < 5:
            yield f"{number} {FIGURES}\n{texts[0]}\n"
        yield f"{number} {' '.join(map(digest, texts))}\n"


def absences():
    """Yield who is out of each team's games, in an 80-game season and in 20 playoff games."""
    pairs, first_day = list(permutations(range(9), 2)) * 5, datetime.date(2023, 10, 24)
    fixtures = tuple(
        Fixture(1, first_day + datetime.timedelta(place * 7 % 360 // 2), *pair) for place, pair in enumerate(pairs)
    )
    games = [Game(number, "", 1, 0, one.date, one.visitor, one.home) for number, one in enumerate(fixtures, 1)]
    games += [Game(1000 + place, "", 1, 0, None, *pairs[7 * place], series="final") for place in range(20)]
    moved = {game.number: game.date + datetime.timedelta(40) for game in games[:90:10]}
    competition = season(1957)._replace(entrants=teams(), fixtures=fixtures, year=2024, first_dates=moved)
    for setting, seed in (("season", 1), ("always", 2), ("never", 3)):
        rosters = [rosters_of(competition._replace(absences=setting, seed=seed), game) for game in games]
        for team in teams():
            out = [
                one.out[team.id == game.home]
                for game, one in zip(games, rosters, strict=True)
                if game.involves(team.id)
            ]
            missed = " ".join(str(sum(player in one for one in out)) for player in range(len(team.cards)))
            yield f"{setting} {team.id} {digest(str([sorted(one) for one in out]))} missed: {missed or 'none'}\n"


def win_totals():
    """Yield what each team plays as after a trade with each other one, with and without injuries."""
    for team, other in permutations(teams()[:7], 2):
        traded = after_trade(team, other).today
        for injured in ((), (0,), (1, 2, 50)):
            version = version_for_game(traded, frozenset(injured), team.game_minutes, True)
            cards = str([(card.share, card.minutes, card.rebounds, card.assists) for card in version.cards])
            yield f"{team.code} {other.code} {len(injured)} {version.wins} {digest(cards + str(version.roles))}\n"


@pytest.mark.parametrize(
    ("name", "lines"), [("box-scores", box_scores), ("absences", absences), ("win-totals", win_totals)]
)
def test_a_seed_gives_the_figures_that_it_always_did(name, lines):
    assert "".join(lines()).splitlines() == (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
