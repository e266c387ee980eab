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
NOT_KEPT_IN_1947 = frozenset({"minutes", "rebounds", "offensive_rebounds", "steals", "blocks", "turnovers"})


def any_team(name, wins, losses):
    return st.builds(
        Team,
        *(st.just(name), wins, losses, ratings, paces, st.booleans()),
        season=st.none() | st.integers(1947, 2026),
        coach=st.sampled_from([None, "K.C. Jones"]),
        game_minutes=st.sampled_from([48, 40]),
        not_kept=st.sampled_from([frozenset(), frozenset(), NOT_KEPT_IN_1947]),
        home_edge=st.integers(0, 30),
    )


setups = st.builds(
    Setup,
    any_team("Otters", st.integers(0, 82), st.integers(1, 82)),
    any_team("Heat", st.integers(1, 82), st.integers(0, 82)),
    st.frozensets(st.sampled_from(RULES)),
    st.permutations(REFEREE_RATINGS).map(lambda order: tuple(order[:3])),
)


_period = st.tuples(st.integers(0, 200), st.integers(0, 30))
# A typed score is its total alone, or four quarters, Final Ticks and any overtimes.
typed_scores = st.lists(_period, min_size=1, max_size=1) | st.lists(_period, min_size=5, max_size=7)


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
    """Draw a real team's cards, no cards, or up to 20 cards with extreme figures that a players file allows."""
    if origin := draw(st.sampled_from(["BOS-1947", "PHW-1962", "BOS-1986", "BRK-2023", "none", "", "", ""])):
        return real_cards(origin)
    random, cards = draw(st.randoms(use_true_random=True)), []
    for place in range(random.choice([5, 6, 8, 20])):
        threes = random.choice([0, 30, 100])
        figures = {"plays": [1, 50, 100], "share": [0.1, 12.5, 60], "boards": [0, 40], "passes": [0, 40]}
        figures |= dict.fromkeys(("two_percent", "three_percent", "free_throw_percent"), (None, 0, 50, 100))
        figures |= dict.fromkeys(("rebounds", "offensive_rebounds", "assists", "steals", "blocks"), (None, 0, 3, 30))
        figures |= {"minutes": [None, 0.1, 20, 48], "turnovers": [None, 0, 10], "fouls": [None, 0, 6]}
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


@st.composite
def _rosters(draw):
    """Draw both teams' cards, with some players out, at full strength or under the nightly draw."""
    teams = draw(any_cards()), draw(any_cards())
    rosters = Rosters(*teams, seed=draw(st.integers(0, 2**63)), number=draw(st.integers(1, 5000)))
    random = draw(st.randoms(use_true_random=True))
    out = tuple(frozenset(random.sample(range(len(one)), random.randint(0, max(0, len(one) - 5)))) for one in teams)
    return draw(st.sampled_from([rosters._replace(out=out), rosters, rosters._replace(nightly_draw=True)]))


any_rosters = _rosters()
