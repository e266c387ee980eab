"""Work out what players and teams really averaged, from their cards."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from engine.players.cards import Card, Cards
from league.competition.card_seasons import season_of
from league.competition.facts import Entrant
from league.real_leagues.rosters import real_cards

# These go by the key of a statistic, for an average a game, or by that of a percentage. An unknown figure is missing.
RealFigures = Mapping[str, float]

_ON_THE_CARD = ("minutes", "offensive_rebounds", "rebounds", "assists", "steals", "blocks", "turnovers", "fouls")
# A card rounds a rare shooter's threes down to none. Giving every card a trace of shots keeps its percentage.
_TRACE = 1e-9


def with_real_minutes(card: Card, origin: str | None) -> Card:
    """Give a real team's player back the real minutes, rebounds and so on, which fall when a teammate is added."""
    if origin is None or card.person is None or card.lasting_id:
        return card
    real = next((one for one in _cards_of(origin) if one.person == card.person), card)
    return card._replace(**{key: getattr(real, key) for key in _ON_THE_CARD})


def _cards_of(origin: str) -> Cards:
    code, _, season = origin.rpartition("-")
    return real_cards(int(season), code).get(code, ())


@lru_cache(maxsize=4096)
def real_figures(cards: Cards) -> RealFigures:
    """Return a player's real averages and percentages, over the cards of all the player's teams.

    A moved or drafted card was fitted to its new team, so the cards of that player's real season take its place.
    """
    if moved := next((card for card in cards if card.lasting_id), None):
        season = season_of(moved.lasting_id or "")
        rosters = real_cards(season).values() if season else ()
        cards = tuple(card for roster in rosters for card in roster if card.person == moved.person) or (moved,)
    known = [card for card in cards if card.average is not None]
    games = sum(card.plays for card in known)
    return _weighted_sum(known, [card.plays / games for card in known]) if games else {}


def real_team_figures(entrant: Entrant) -> RealFigures:
    """Estimate a team's real averages and percentages from its real cards, whatever its roster is here.

    The players without cards are taken to have the same part in every figure as they have in the points. Drafted
    players were never a real team, and so give no figures.
    """
    if entrant.origin is None or all(card.lasting_id for card in entrant.versions[0].cards):
        return {}
    known = _cards_of(entrant.origin)
    percent_of_points = sum(card.plays * card.share for card in known) / 100
    return _weighted_sum(known, [card.plays / percent_of_points for card in known]) if percent_of_points else {}


def _weighted_sum(cards: Sequence[Card], weights: Sequence[float]) -> RealFigures:
    averages = list(map(_averages, cards))

    def added_up(key: str, among: str) -> float:
        return sum(weight * own[key] for weight, own in zip(weights, averages, strict=True) if among in own)

    # Players who tried no shot of a kind have no attempts, but any other gap leaves the sum unknown.
    figures = {key: added_up(key, key) for key in averages[0] if all(key in own for own in averages)}
    for percent, made, tried in (
        ("field_goal_percent", "field_goals", "field_goal_attempts"),
        ("three_percent", "threes", "three_attempts"),
        ("free_throw_percent", "free_throws", "free_throw_attempts"),
    ):
        if attempts := added_up(tried, tried):
            figures |= {tried: attempts, percent: 100 * added_up(made, tried) / attempts}
    return figures


def _averages(card: Card) -> dict[str, float]:
    """Return the averages that a card gives, and those that follow from it."""
    points = card.average or 0.0
    threes, free_throws = points * card.threes / 300, points * card.free_throws / 100
    twos = (points - 3 * threes - free_throws) / 2
    averages = {key: value for key in _ON_THE_CARD if (value := getattr(card, key)) is not None}
    averages |= {"points": points, "field_goals": twos + threes, "threes": threes, "free_throws": free_throws}
    for made, tried, percent in (
        ("threes", "three_attempts", card.three_percent),
        ("free_throws", "free_throw_attempts", card.free_throw_percent),
    ):
        if percent is not None:
            averages[tried] = _TRACE + (100 * averages[made] / percent if percent else 0)
            averages[made] = averages[tried] * percent / 100
    if card.two_percent:
        averages["field_goal_attempts"] = 100 * twos / card.two_percent + averages.get("three_attempts", 0)
    return averages
