"""Check that every version works out the same scorers, since they are never stored. Never regenerate these files."""

from hashlib import blake2b
from pathlib import Path

from engine.players.scorers import Rosters, player_lines, typed_player_lines
from engine.rules.dice import Dice
from engine.rules.game import next_roll, start, step
from engine.rules.matchup import Setup, Team
from tests.engine.builders import real_cards

TEAMS = [
    (Team("", 67, 15, pace=109), real_cards("BOS-1986")),
    (Team("", 49, 31, pace=124, three_point_line=False), real_cards("PHW-1962")),
    (Team("", 22, 38, pace=63, three_point_line=False), real_cards("BOS-1947")),
    (Team("", 45, 37, pace=113), real_cards("BRK-2023")),
    (Team("", 41, 41), tuple(card for card in real_cards("BOS-1986") if card.role)),
]
RULES = ["", "era-pace", "experience referees coach", "true-to-record era-pace experience referees"]


def rolls_of(setup, number):
    """Return a game's rolls and its line score. Every third game has many Rare Plays."""
    state, dice, rolls = start(setup), Dice("frozen scorers", number), []
    while not state.finished:
        is_rare = number % 3 == 0 and state.chart == "Action Launch" and dice.die() > 3
        rolls.append(36 if is_rare else next_roll(state, dice))
        state, _ = step(state, rolls[-1])
    return rolls, state.lines


def box_scores():
    """Yield twelve games' box scores in full, and a digest of each of 388 more."""
    for number in range(400):
        (visitor, visitors), (home, hosts) = TEAMS[number % 5], TEAMS[number // 5 % 5]
        setup, rosters = (
            Setup(visitor, home, frozenset(RULES[number % 4].split())),
            Rosters(visitors, hosts, 1, number, nightly_draw=True),
        )
        rolls, lines = rolls_of(setup, number)
        teams = (*player_lines(setup, rosters, rolls), *typed_player_lines(setup, rosters, lines))
        scoring = ([line[1:6] for line in team if line.player is not None or line.points] for team in teams)
        text = "\n".join(", ".join(" ".join(map(str, line)) for line in team) for team in scoring)
        yield f"{number} {text if number < 12 else blake2b(text.encode(), digest_size=4).hexdigest()}\n"


def test_a_seed_gives_the_scorers_that_it_always_did():
    assert "".join(box_scores()) == (Path(__file__).parent / "scorers" / "box-scores.txt").read_text(encoding="utf-8")
