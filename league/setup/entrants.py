"""Turn teams, typed or read from a file, into a competition's entrants."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import chain, count

from engine.rules.matchup import SEASON_GAMES
from league.competition.facts import Entrant
from league.competition.naming import fold, name_key
from league.errors import LimitError, NameTakenError, OptionError


def assign_ids_and_codes(teams: Sequence[Entrant], most: int) -> tuple[Entrant, ...]:
    """Give each team its id, and a code if it has none. Refuse repeated names or codes, and more than `most` teams."""
    check_count(len(teams), most)
    for field in ("name", "code"):
        seen = set()
        for text in filter(None, (getattr(team, field) for team in teams)):
            if name_key(text) in seen:
                raise NameTakenError(f"{text} is entered twice; leave one out or give it another {field}.")
            seen.add(name_key(text))
    taken = name_and_code_keys(teams)
    entrants = []
    for index, team in enumerate(teams):
        code = team.code or new_code(team.name, taken)
        taken.add(name_key(code))
        entrants.append(team._replace(id=index, code=code))
    return tuple(entrants)


def check_count(teams: int, most: int) -> None:
    if teams < 2:
        raise OptionError(f"A league needs at least 2 teams and this has {teams}; add more.")
    if teams > most:
        raise LimitError(f"That is {teams:,} teams and the limit is {most}; leave some out.")


def name_and_code_keys(teams: Sequence[Entrant]) -> set[str]:
    """Return the keys of all the teams' names and codes."""
    return {name_key(text) for team in teams for text in (team.code, team.name)}


def new_code(name: str, taken: Collection[str]) -> str:
    """Make a code, such as OTT for the Otters or T12 for Team 12. A number is added if the code is taken."""
    words = [word for word in unicodedata.normalize("NFC", fold(name)).upper().split() if word.isalnum()] or ["T"]
    stem = words[0][0] + words[-1][:4] if len(words) > 1 and words[-1].isdigit() else "".join(words)[:3]
    codes = chain([stem], (f"{stem}{number}" for number in count(2)))
    return next(code for code in codes if name_key(code) not in taken or name_key(code) == name_key(name))


def for_new_competition(entrant: Entrant) -> Entrant:
    """Return a team as it is today, ready for another competition. Only a real team keeps its old record too."""
    entrant = entrant._replace(withdrawn=0, left_in=0, packed_versions="")
    return entrant if entrant.origin or entrant.given_rating is None else with_rating(entrant, entrant.rating)


def with_rating(entrant: Entrant, rating: int) -> Entrant:
    """Return a team with this rating as its record. A real team becomes a made-up team, but keeps its players."""
    return entrant._replace(
        wins=rating,
        losses=SEASON_GAMES - rating,
        origin=None,
        given_rating=None,
        packed_effect=entrant.effect_without_shift,
    )
