"""A team's players and earlier versions are read from an export here."""

from collections.abc import Sequence

import msgspec

from engine.cards import Card, pack
from league.archive.shapes import PlayerCard, Team
from league.competition.card_drafts import card_problems, draft_of
from league.competition.facts import Entrant
from league.competition.team_versions import TeamVersion, pack_versions
from league.errors import UnsoundError
from league.history.players import brought_up_to_date


def with_cards(entrant: Entrant, team: Team) -> Entrant:
    """Give an entrant its cards and earlier versions. Where the export has no cards, a real team gains its own."""
    which = f"team {entrant.id + 1}"
    earlier = (
        TeamVersion(one.wins, one.losses, one.roles, one.coach, _packed(one.cards, f"version {number} of {which}"))
        for number, one in enumerate(team.earlier_versions)
    )
    entrant = entrant._replace(packed_versions=pack_versions(earlier))
    if team.cards is None:
        return brought_up_to_date(entrant)
    return entrant._replace(packed_cards=_packed(team.cards, which))


def _packed(listed: Sequence[PlayerCard], whose: str) -> str:
    cards = tuple(Card(**msgspec.structs.asdict(card)) for card in listed)
    for problem in card_problems([draft_of(card) for card in cards]):
        raise UnsoundError(f"card {problem.place + 1} of {whose} is wrong, as {problem.words}")
    return pack(cards)
