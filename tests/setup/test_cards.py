import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.players.cards import POSITIONS
from engine.rules.matchup import ROLES
from league.competition.typed_cards import TypedCard, as_typed, card_problems, roster_problems
from league.setup.cards import complete_cards
from tests.engine.builders import quick, real_cards

CELTICS = real_cards("BOS-1986")
typed_cards = st.builds(
    lambda **typed: TypedCard(**typed),
    name=st.sampled_from([*(card.name for card in CELTICS), *"ABCDEFGHIJKLMNOP"]),
    position=st.sampled_from([None, *POSITIONS]),
    role=st.sampled_from([None] * 20 + list(ROLES)),
    plays=st.none() | st.integers(1, 100),
    share=st.sampled_from([None, None, None, 1, 12.34, 40]),
    average=st.sampled_from([None, None, 0, 15, 200]),
    threes=st.sampled_from([None, None, 0, 100]),
    free_throws=st.sampled_from([None, None, None, 0]),
    boards=st.sampled_from([None, None, None, 100]),
    rebounds=st.sampled_from([None, None, 0, 60]),
    offensive_rebounds=st.sampled_from([None, None, None, 0]),
    minutes=st.sampled_from([None, None, 0, 48]),
)


@quick
@given(st.lists(typed_cards, min_size=5, max_size=12, unique_by=lambda one: one.name), st.sampled_from([(), CELTICS]))
@pytest.mark.long
def test_valid_typed_cards_make_valid_cards_that_keep_what_was_typed(typed, old):
    assume(not list(roster_problems(typed)))
    cards = complete_cards(typed, 90, old)
    assert not list(card_problems([as_typed(card) for card in cards]))
    assert sorted(card.role for card in cards if card.role) == sorted(ROLES)
    assert sum(card.share * card.plays / 100 for card in cards) < 102 + len(cards)
    is_whole_team = sum(one.share or 0 for one in typed) >= 75  # which gives way to the players without a share
    for typed_card, card in zip(typed, cards, strict=True):
        typed_card = typed_card._replace(share=typed_card.share and round(typed_card.share, 1))
        if is_whole_team:
            typed_card = typed_card._replace(share=None, minutes=None, rebounds=None)
        elif card.person is not None:
            typed_card = typed_card._replace(rebounds=None)
        assert all(value is None or value == getattr(card, field) for field, value in typed_card._asdict().items())


def test_a_roster_of_only_the_same_names_leaves_the_cards_unchanged():
    assert complete_cards([TypedCard(card.name) for card in CELTICS], 109, CELTICS) == CELTICS
