"""Choose the teams for the next season of a user's own league or of a tournament."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.errors import Field
from engine.rules.dice import Dice
from league.competition.facts import Entrant
from league.competition.naming import find_entrant, fold
from league.competition.off_season import Arrival, Drift, Strength, drift
from league.competition.progress.placings import placings
from league.competition.situation import Situation
from league.errors import OptionError, errors_for_field
from league.real_leagues.franchises import franchise_key
from league.real_leagues.teams import parse_team
from league.setup.absences import without_nightly_draw
from league.setup.entrants import for_new_competition, with_rating
from league.text import join_choices, validate_name


class Newcomer(NamedTuple):
    team: str  # such as "1996 Bulls" or "Otters:45"
    place: str | None = None  # a division or a conference; by default a dropped team's, or else the smallest
    owner: str | None = None


class Club(NamedTuple):
    """Holds a team while it is being carried into the next season."""

    team: Entrant  # as it will be entered
    old: Entrant | None = None  # as it was last season; None for a newcomer
    place: int | None = None  # where it finished last season
    drift: Drift | None = None
    followed: bool = False
    came: Arrival | None = None


def returning_clubs(situation: Situation, strength: Strength | None, seed: int) -> list[Club]:
    """Return last season's entrants in order. By default, only the ratings of made-up, undrafted teams drift."""
    last = without_nightly_draw(situation.competition)
    places = {placing.team: place for place, placing in enumerate(placings(situation), 1)}
    clubs = []
    for old in last.entrants:
        team, rolled = for_new_competition(old)._replace(franchise=franchise_key(last, old)), None
        is_drafted = last.draft is not None or (bool(old.cards) and all(card.lasting_id for card in old.cards))
        if strength == "drift" or (strength is None and old.origin is None and not is_drafted):
            rolled = drift(old.rating, places[old.id], len(places), Dice(seed, "off-season", old.id))
            team = with_rating(team, rolled.applied_to(old.rating))
        clubs.append(Club(team=team, old=old, place=places[old.id], drift=rolled, followed=old.id in last.followed))
    return clubs


def in_place_of(club: Club, leaver: Club) -> Club:
    """Return a club moved into another club's conference and division."""
    return club._replace(team=club.team._replace(conference=leaver.team.conference, division=leaver.team.division))


def add_and_drop(clubs: Sequence[Club], add: Sequence[Newcomer], drop: Sequence[str]) -> list[Club]:
    teams = [club.team._replace(id=at) for at, club in enumerate(clubs)]
    with errors_for_field("drop"):
        leaving = {find_entrant(teams, text).id for text in drop}
    with errors_for_field("add"):
        owners = [validate_name(one.owner, "team owner") if one.owner else None for one in add]
        new = [Club(parse_team(one.team)._replace(owner=owner)) for one, owner in zip(add, owners, strict=True)]
        return place_newcomers(clubs, leaving, [(club, one.place) for club, one in zip(new, add, strict=True)])


def place_newcomers(
    clubs: Sequence[Club], leaving: Collection[int], new: Sequence[tuple[Club, str | None]]
) -> list[Club]:
    """Remove the clubs at the `leaving` indexes, and add the new ones.

    Each newcomer comes with the division or conference that it asks for, if any. It takes a place that was left there,
    or else joins the smallest division.
    """
    places = [None if at in leaving else club for at, club in enumerate(clubs)]
    for club, wanted in sorted(new, key=lambda pair: not pair[1]):
        fitting = _indexes_in(clubs, wanted)
        if (vacant := next((at for at in fitting if places[at] is None), None)) is not None:
            places[vacant] = in_place_of(club, clubs[vacant])
        else:
            sizes = Counter((one.team.conference, one.team.division) for one in places if one)
            in_smallest = min(fitting, key=lambda at: sizes[clubs[at].team.conference, clubs[at].team.division])
            places.append(in_place_of(club, clubs[in_smallest]))
    return [club for club in places if club]


def _indexes_in(clubs: Sequence[Club], place: str | None) -> list[int]:
    """Return the indexes of the clubs in a division or conference, or of all clubs if none is named."""
    homes = [[name for name in (club.team.division, club.team.conference) if name] for club in clubs]
    if found := [at for at, own in enumerate(homes) if not place or fold(place) in map(fold, own)]:
        return found
    if not (known := sorted({name for own in homes for name in own})):
        raise OptionError(f"There are no divisions or conferences here; leave '{place}' out of ", Field("add"), ".")
    raise OptionError(f"There is no division or conference '{place}'; choose {join_choices(known)}.")
