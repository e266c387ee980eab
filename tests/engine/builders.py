"""Build games, cards and Hypothesis strategies for the engine's tests."""

import csv
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st

from engine.players.cards import POSITIONS, Card
from engine.players.scorers import Rosters
from engine.rules.game import start, step
from engine.rules.house_rules import REFEREE_RATINGS, RULES
from engine.rules.matchup import ROLES, Setup, Team

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def game(visitor_wins=41, home_wins=41, rules="", referees=""):
    """Return the setup of a game between the Otters and the Heat, with these wins out of 82."""
    return Setup(
        Team("Otters", visitor_wins, 82 - visitor_wins),
        Team("Heat", home_wins, 82 - home_wins),
        frozenset(rules.split()),
        tuple(referees.split()),
    )


def tied_highlights(count):
    """Return rolls for the first `count` highlights of an even game, leaving it tied. `count` must be odd.

    Rows 54 (home) and 63 (visitor) give both teams the same points, and alternate so that their 2-point Big Plays
    cancel out. No other chart comes up.
    """
    return [54] + [54, 11, 63, 11] * (count // 2)


ratings = st.none() | st.tuples(*[st.sampled_from(["icon", "prospect", ""])] * 5)
paces = st.integers(40, 170)
setups = st.builds(
    Setup,
    st.builds(Team, st.just("Otters"), st.integers(0, 82), st.integers(1, 82), ratings, paces, st.booleans()),
    st.builds(Team, st.just("Heat"), st.integers(1, 82), st.integers(0, 82), ratings, paces, st.booleans()),
    st.frozensets(st.sampled_from(RULES)),
    st.permutations(REFEREE_RATINGS).map(lambda order: tuple(order[:3])),
)


@st.composite
def whole_games(draw):
    """Draw a setup and the rolls of one whole game, with far more Rare Plays and checks than usual."""
    setup, random = draw(setups), draw(st.randoms(use_true_random=True))
    state, rolls = start(setup), []
    while not state.finished:
        favorites = () if state.needs_die else (36, 64, 11, 12, 13, 15, 16, 56, 66)
        rolls.append(random.choice(state.outcomes + favorites * 2))
        state, _ = step(state, rolls[-1])
    return setup, rolls


def real_cards(origin):
    """Return the frozen cards of BOS-1947, PHW-1962, BOS-1986 or BRK-2023."""
    with (Path(__file__).parents[1] / "frozen" / "scorers" / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = [row[1:] for row in csv.reader(file) if row[0] == origin]
    return tuple(Card(*row[:4], int(row[4]), float(row[5]), *map(int, row[6:])) for row in rows)


@st.composite
def any_cards(draw):
    """Draw a real team's cards, no cards, or five to eight cards with extreme figures that a players file allows."""
    if origin := draw(st.sampled_from(["BOS-1947", "PHW-1962", "BOS-1986", "BRK-2023", "none", "", "", ""])):
        return real_cards(origin)
    random, cards = draw(st.randoms(use_true_random=True)), []
    for place in range(random.randint(5, 8)):
        threes = random.choice([0, 30, 100])
        figures = {"plays": [1, 50, 100], "share": [0.1, 12.5, 60], "boards": [0, 40], "passes": [0, 40]}
        cards.append(
            Card(
                name=f"Player {place}",
                position=random.choice(POSITIONS),
                role=ROLES[place] if place < len(ROLES) else "",
                rating="",
                threes=threes,
                free_throws=random.choice([0, 100 - threes]),
                **{name: random.choice(values) for name, values in figures.items()},
            )
        )
    return tuple(cards)


any_rosters = st.builds(Rosters, any_cards(), any_cards(), st.integers(0, 2**63), st.integers(1, 5000))
