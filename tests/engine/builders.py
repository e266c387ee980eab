"""Short ways to set up a game, and Hypothesis strategies for whole ones."""

from hypothesis import settings
from hypothesis import strategies as st

from engine.game import start, step
from engine.house_rules import REFEREE_RATINGS, RULES
from engine.matchup import Setup, Team

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def game(visitor_wins=41, home_wins=41, rules="", referees=""):
    return Setup(
        Team("Otters", visitor_wins, 82 - visitor_wins),
        Team("Heat", home_wins, 82 - home_wins),
        frozenset(rules.split()),
        tuple(referees.split()),
    )


def level_highlights(count):
    """Rolls for the first `count` highlights of an even game that leave it tied and meet no chart but Big Plays.

    Rows 54 (home) and 63 (visitor) score level, and alternate so that their 2-point Big Plays cancel. Use an odd count.
    """
    return [54] + [54, 11, 63, 11] * (count // 2)


ratings = st.none() | st.tuples(*[st.sampled_from(["icon", "prospect", ""])] * 5)
setups = st.builds(
    Setup,
    st.builds(Team, st.just("Otters"), st.integers(0, 82), st.integers(1, 82), ratings),
    st.builds(Team, st.just("Heat"), st.integers(1, 82), st.integers(0, 82), ratings),
    st.frozensets(st.sampled_from(RULES)),
    st.permutations(REFEREE_RATINGS).map(lambda order: tuple(order[:3])),
)


@st.composite
def whole_games(draw):
    """A setup and the rolls of one game, leaning hard toward Rare Plays and their checks."""
    setup, random = draw(setups), draw(st.randoms(use_true_random=True))
    state, rolls = start(setup), []
    while not state.finished:
        favorites = () if state.needs_die else (36, 64, 11, 12, 13, 15, 16, 56, 66)
        rolls.append(random.choice(state.outcomes + favorites * 2))
        state, _ = step(state, rolls[-1])
    return setup, rolls
