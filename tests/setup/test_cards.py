import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.players.cards import POSITIONS
from engine.rules.matchup import ROLES
from league.competition.card_drafts import CardDraft, card_problems, draft_of, roster_problems
from league.setup.cards import complete_cards
from tests.engine.builders import quick, real_cards

CELTICS = real_cards("BOS-1986")
drafts = st.builds(
    lambda **typed: CardDraft(**typed),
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
@given(st.lists(drafts, min_size=5, max_size=12, unique_by=lambda draft: draft.name), st.sampled_from([(), CELTICS]))
@pytest.mark.long
def test_valid_drafts_make_valid_cards_that_keep_what_was_typed(typed, old):
    assume(not list(roster_problems(typed)))
    cards = complete_cards(typed, 90, old)
    assert not list(card_problems([draft_of(card) for card in cards]))
    assert sorted(card.role for card in cards if card.role) == sorted(ROLES)
    assert sum(card.share * card.plays / 100 for card in cards) < 102 + len(cards)
    is_whole_team = sum(draft.share or 0 for draft in typed) >= 75  # which gives way to the players without a share
    for draft, card in zip(typed, cards, strict=True):
        draft = draft._replace(share=draft.share and round(draft.share, 1))
        if is_whole_team:
            draft = draft._replace(share=None, minutes=None, rebounds=None)
        elif card.person is not None:
            draft = draft._replace(rebounds=None)
        assert all(value is None or value == getattr(card, field) for field, value in draft._asdict().items())


def test_a_roster_of_only_the_same_names_leaves_the_cards_unchanged():
    assert complete_cards([CardDraft(card.name) for card in CELTICS], 109, CELTICS) == CELTICS
