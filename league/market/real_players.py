"""List the real players, each as one card for a season, and find one by name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from engine.players.cards import Card
from league.competition.naming import closest_names, fold, folded_name, nearest_name, split_team_code
from league.errors import UnknownPlayerError
from league.real_leagues.leagues import leagues_named
from league.real_leagues.rosters import real_cards
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import league_teams
from league.text import join_choices

_WITH_YEAR = re.compile(r"\s*(?P<year>[0-9]{4})(?P<end>[-–/][0-9]{2,4})?\s+(?P<name>\S.*)")


class RealPlayer(NamedTuple):
    """Holds one real player's season. A player who changed teams has the card of the most games, with all of them."""

    card: Card
    season: int
    league: str  # the league's key
    teams: tuple[str, ...]  # the codes of the player's teams, that of the most games first
    game_minutes: int

    @property
    def person(self) -> int:
        return self.card.person or 0

    @property
    def id(self) -> str:
        """Return the id that this player has in any competition."""
        return f"{self.person}@{self.season}"

    @property
    def season_worth(self) -> float:
        """Return the player's worth over a season, allowing for the games missed."""
        return (self.card.worth or 0) * self.card.plays / 100

    @property
    def label(self) -> str:
        """Return a text that names this player and no other, such as "1984 Eddie Johnson (KCK)"."""
        return f"{self.season} {self.card.name} ({self.teams[0]})"


def as_one_card(cards: Sequence[Card]) -> Card:
    """Return one person's cards of a season as a single card: that of the most games, with all the games added up."""
    plays = min(100, sum(card.plays for card in cards))
    return max(cards, key=lambda card: card.plays)._replace(plays=plays, joins=None, leaves=None, stay=None)


def real_players(league: str | None, first: int = 0, last: int = 9999) -> list[RealPlayer]:
    """Return the players of one league, or of "all", in the seasons from `first` to `last`."""
    return [
        player
        for one in leagues_named(league)
        for season in real_seasons(one.key)
        if first <= season <= last
        for player in _season_players(one.key, season, one.game_minutes)
    ]


@cache  # all of history takes about 25 MB
def _season_players(league: str, season: int, game_minutes: int) -> list[RealPlayer]:
    stints: dict[int | None, list[tuple[str, Card]]] = defaultdict(list)
    cards_by_team = real_cards(season)
    for team in league_teams(league, season):
        for card in cards_by_team.get(team.code, ()):
            stints[card.person].append((team.code, card))
    players = []
    for own in stints.values():
        codes, cards = zip(*sorted(own, key=lambda stint: -stint[1].plays), strict=True)
        card = as_one_card(cards) if len(cards) > 1 or cards[0].stay else cards[0]
        players.append(RealPlayer(card, season, league, codes, game_minutes))
    return players


def split_year(text: str) -> tuple[int | None, str]:
    """Split "1996 Michael Jordan" or "1995-96 Michael Jordan" into the season and the name. The season may be None."""
    if match := _WITH_YEAR.fullmatch(text):
        return int(match["year"]) + bool(match["end"]), match["name"]
    return None, text


def find_real_player(players: Iterable[RealPlayer], text: str, where: str) -> RealPlayer:
    """Return the one person among `players` whom a text names, in the season that it names or else the best one.

    The text may be a label, or an id. `where` completes the sentence "No player … is called".
    """
    season, name = split_year(text)
    name, code = split_team_code(name)
    players = [one for one in players if season in (None, one.season) and (code is None or code.upper() in one.teams)]
    if by_id := [one for one in players if one.id == text.strip()] if "@" in text else []:
        return max(by_id, key=lambda one: one.season_worth)
    all_names = {one.card.name for one in players}
    names = set(closest_names(name, all_names))
    best: dict[int, RealPlayer] = {}
    for one in sorted((one for one in players if one.card.name in names), key=lambda one: -one.season_worth):
        best.setdefault(one.person, one)
    if len(best) == 1:
        return next(iter(best.values()))
    if labels := [one.label for one in best.values()]:
        raise UnknownPlayerError(f"'{text}' could be {join_choices(labels)}; write one of these.", nearest=labels)
    initial = fold(name)[:1]
    if suggestion := nearest_name(name, sorted(one for one in all_names if f" {initial}" in f" {folded_name(one)}")):
        raise UnknownPlayerError(
            f"No player {where} is called '{text}'; did you mean {suggestion}?", nearest=[suggestion]
        )
    raise UnknownPlayerError(f"No player {where} is called '{text}'; check the name and the season.")
