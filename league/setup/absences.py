"""Check the choice of when players miss games, and bring a competition with the older nightly draw up to date."""

from engine.errors import Field, quote_input
from league.competition.facts import Absences, Competition, Entrant
from league.errors import OptionError
from league.real_leagues.players import with_real_players
from league.setup.players import with_card_ratings

_CHOICES: tuple[Absences, ...] = ("season", "always", "never")


def validate_absences(text: str) -> Absences:
    """Return the setting that the text names. The nightly draw cannot be chosen."""
    for choice in _CHOICES:
        if text == choice:
            return choice
    raise OptionError(Field("absences"), f" cannot be {quote_input(text)}; choose season, always or never.")


def absences_after(last: Competition) -> Absences:
    """Return the setting that a competition passes on to one that is started from it."""
    return "season" if last.absences == "nightly" else last.absences


def without_nightly_draw(competition: Competition) -> Competition:
    """Return a competition as the start for new games: one with the nightly draw gets absences and today's cards.

    Its teams may lose their earlier versions, so its played games must not be read from the result.
    """
    if competition.absences != "nightly":
        return competition
    # An injury that is still to be served names its player by a serial, which today's cards may give to someone else.
    injured = set() if competition.results else {move.injured_team for move in competition.moves}
    entrants = tuple(
        team if team.id in injured else _with_todays_cards(team, competition.rules) for team in competition.entrants
    )
    return competition._replace(absences=absences_after(competition), entrants=entrants)


def _with_todays_cards(team: Entrant, rules: frozenset[str]) -> Entrant:
    """Give a real team the cards that ship today, unless the user has edited its roster."""
    was_edited = len({version.packed_cards for version in team.versions}) > 1
    has_only_real_players = bool(team.cards) and all(card.person is not None for card in team.cards)
    if team.origin is None or was_edited or not has_only_real_players:
        return team
    return with_card_ratings(
        team._replace(packed_cards=with_real_players(team).packed_cards, packed_versions=""), rules
    )
