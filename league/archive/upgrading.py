"""Give a competition from an older export what the whole box score needs. No score or player's points may change.

The migration hmb_0013 does the same to a database, and a test compares the two.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from engine.players.cards import Card, Cards, pack, unpack
from league.competition.facts import Competition, Entrant
from league.competition.team_versions import pack_versions
from league.real_leagues.leagues import league_of
from league.real_leagues.players import with_real_players
from league.real_leagues.rosters import real_cards, rows_of_every_league
from league.real_leagues.teams import RealTeam, all_teams, team_by_origin

_GAINED = Card._fields[Card._fields.index("age") : Card._fields.index("worth") + 1]


def upgrade_competition(competition: Competition, format_1_teams: Collection[int]) -> Competition:
    """Upgrade a competition that was exported before there were absences.

    One that has cards keeps its nightly draw, and so its scorers. `format_1_teams` were exported before there were
    cards.
    """
    keeps_nightly_draw = any(map(_has_cards, competition.entrants))
    entrants = tuple(
        _from_format_1(entrant) if entrant.id in format_1_teams else _with_new_facts(entrant, keeps_nightly_draw)
        for entrant in competition.entrants
    )
    return competition._replace(entrants=entrants, absences="nightly" if keeps_nightly_draw else "season")


def _has_cards(entrant: Entrant) -> bool:
    return any(version.packed_cards for version in entrant.versions)


def _from_format_1(entrant: Entrant) -> Entrant:
    """Give a real team its era, its coach and its cards."""
    real = team_by_origin(entrant.origin)
    return with_real_players(entrant.in_era_of(real.as_entrant_with_year())) if real else entrant


def _with_new_facts(entrant: Entrant, keeps_nightly_draw: bool) -> Entrant:
    """Give a team its era's facts and its real cards' new figures, or its cards if it could not have had any.

    Its role ratings stay, since its stored rolls were made with them.
    """
    real = team_by_origin(entrant.origin) or _source_of_cards(entrant)
    if real is None:
        return entrant
    cards, era = real_cards(real.season, real.code)[real.code], real.as_entrant_with_year()
    gains_cards = league_of(real.league).cards_came_late and not _has_cards(entrant)

    def converted(packed: str) -> str:
        if gains_cards:
            return pack(_closing_roster(cards) if keeps_nightly_draw else cards)
        by_person = {card.person: {name: getattr(card, name) for name in _GAINED} for card in cards}
        return pack(tuple(card._replace(**by_person.get(card.person, {})) for card in unpack(packed)))

    earlier = (version._replace(packed_cards=converted(version.packed_cards)) for version in entrant.versions[:-1])
    return entrant._replace(
        packed_cards=converted(entrant.packed_cards),
        packed_versions=pack_versions(earlier),
        game_minutes=era.game_minutes,
        not_kept=era.not_kept,
        home_edge=era.home_edge,
    )


def _closing_roster(cards: Cards) -> Cards:
    """Return the cards of those who ended the season with a team. The nightly draw knows no dates."""
    return tuple(card._replace(joins=None, stay=None) for card in cards if not card.leaves)


def _source_of_cards(entrant: Entrant) -> RealTeam | None:
    """Find the real team whose cards a made-up team has, or return None if that cannot be told.

    It had all of these real players. Where several did, it is the one in which most have the average on their card.
    """
    cards = (card for version in entrant.versions for card in version.cards)
    averages = {card.person: card.average for card in cards if card.person is not None}
    if not averages:
        return None
    matches = {
        origin: sum(real_averages[person] == average for person, average in averages.items())
        for origin, real_averages in _real_averages().items()
        if averages.keys() <= real_averages.keys()
    }
    best = [origin for origin, count in matches.items() if count == max(matches.values())]
    return team_by_origin(best[0]) if len(best) == 1 else None


@cache
def _real_averages() -> dict[str, dict[int, float]]:
    """Return the points per game of every real team's players, by origin and person."""
    averages: dict[str, dict[int, float]] = defaultdict(dict)
    for season in {team.season for team in all_teams()}:
        for row in rows_of_every_league(f"cards/{season}.csv"):
            averages[f"{row['code']}-{season}"][int(row["player"])] = float(row["average"])
    return averages
