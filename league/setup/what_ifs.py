"""Add, drop or move teams in a real season."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.errors import Field
from league import limits
from league.competition.facts import Entrant, table_sizes
from league.competition.formats.format import Format, Seed
from league.competition.naming import find_entrant, fold
from league.errors import NameTakenError, OptionError, errors_for_field
from league.notices import Notice, notice
from league.real_leagues.real_opponents import miles_between
from league.real_leagues.teams import parse_team, team_by_origin
from league.setup.entrants import assign_ids_and_codes
from league.text import count_of, join_all

Division = tuple[str | None, str | None]  # a conference, and a division if the conference has any

_FEWEST_TEAMS = 4


class Placement(NamedTuple):
    """Names a team to add or move, and where it should go."""

    team: str
    division: str | None = None  # or a conference


class WhatIf(NamedTuple):
    """Holds a season's real teams, and its entrants after the user's changes."""

    real: tuple[Entrant, ...]
    entrants: tuple[Entrant, ...]
    places: dict[int, int]  # for each entrant, the real team whose place it has; usually that is itself
    notices: list[Notice]

    @property
    def newcomers(self) -> list[Entrant]:
        origins = {team.origin for team in self.real}
        return [team for team in self.entrants if team.origin not in origins]


def what_if(
    real: tuple[Entrant, ...],
    league: str | None,
    add: Sequence[Placement],
    drop: Sequence[str],
    move: Sequence[Placement],
) -> WhatIf:
    """Drop, move and add teams, and return the new entrants with a notice that lists the changes."""
    with errors_for_field("drop"):
        dropped = list(dict.fromkeys(find_entrant(real, text) for text in drop))
    with errors_for_field("move"):
        moved = _move_teams(real, move, dropped)
    teams = [moved.get(team, team) for team in real if team not in dropped]
    changes = [f"without {team.name}" for team in dropped]
    changes += [f"{team.name} moved to {_division_name(_division(there))}" for team, there in moved.items()]
    vacant = [*dropped, *moved]
    places = {team: team.id for team in teams if team not in moved.values()}
    with errors_for_field("add"):
        arrivals = [(_newcomer(placement.team, real, league), placement.division) for placement in add]
        for team in moved.values():
            _take_place(team, vacant, places)
        # Place the teams with a requested division first, so that the others can fill what is left.
        for team, wanted in sorted(arrivals, key=lambda arrival: not arrival[1]):
            divisions = _find_divisions(real, wanted) if wanted else _divisions(real)
            conference, division = _choose_division(team, divisions, teams, vacant)
            teams.append(team := team._replace(conference=conference, division=division))
            _take_place(team, vacant, places)
            changes.append(f"{team.name} added to {_division_name((conference, division))}")
        if len(teams) < _FEWEST_TEAMS:
            raise OptionError(
                f"That leaves {count_of(len(teams), 'team')}; keep {_FEWEST_TEAMS} or more.", field="drop"
            )
        teams.sort(key=lambda team: places.get(team, len(real)))
        entrants = assign_ids_and_codes(teams, limits.SEASON_TEAMS)
    return WhatIf(
        real=real,
        entrants=entrants,
        places={at: places[team] for at, team in enumerate(teams) if team in places},
        notices=[notice("what if", f"What if: {'; '.join(changes)}.")] if changes else [],
    )


def check_format_fits(layout: Format, entrants: Sequence[Entrant], field: str) -> None:
    """Raise `OptionError` for `field` if a conference or division has too few teams for the postseason."""
    sizes = table_sizes(entrants)
    for seed in sorted((slot for slot in layout.slots if isinstance(slot, Seed)), key=lambda seed: -seed.place):
        if (size := sizes[seed.table, seed.division]) < seed.place:
            division = _division_name((seed.table, seed.division))
            raise OptionError(
                f"That leaves {division} with {count_of(size, 'team')}, and the postseason "
                f"needs {seed.place} from there; keep or add more, or give ",
                Field("playoff_teams"),
                " for a bracket of your own.",
                field=field,
            )


def _move_teams(
    real: Sequence[Entrant], move: Sequence[Placement], dropped: Sequence[Entrant]
) -> dict[Entrant, Entrant]:
    """Return each moved team in its new division, keyed by the team as it was."""
    moved: dict[Entrant, Entrant] = {}
    for text, wanted in move:
        team = find_entrant(real, text)
        if team in dropped or team in moved:
            raise OptionError(f"{team.name} is {'moved twice' if team in moved else 'dropped and moved'}; choose one.")
        divisions = _find_divisions(real, wanted or "")
        if _division(team) in divisions:
            raise OptionError(f"{team.name} is there already; move it to another division, or leave it.")
        conference, division = _choose_division(team, divisions, [one for one in real if one != team], ())
        moved[team] = team._replace(conference=conference, division=division)
    return moved


def _newcomer(text: str, real: Sequence[Entrant], league: str | None) -> Entrant:
    team = parse_team(text, league)
    if own := next((one for one in real if one.origin == team.origin), None):
        raise NameTakenError(f"{own.name} is in this season already; move it, or add a team of another year.")
    return team


def _take_place(team: Entrant, vacant: list[Entrant], places: dict[Entrant, int]) -> None:
    """Give a team the nearest place that another team has left in its division, if there is one."""
    there = [one for one in vacant if _division(one) == _division(team) and not _has_folded(one)]
    if there:
        left = min(there, key=lambda one: _distance(team, one))
        places[team] = left.id
        vacant.remove(left)


def _choose_division(
    team: Entrant, divisions: Sequence[Division], teams: Sequence[Entrant], vacant: Sequence[Entrant]
) -> Division:
    """Choose a team's division: the nearest that a team has left, else its nearest neighbor's, else the smallest."""
    for near in (vacant, teams if team.origin else ()):
        if there := [one for one in near if _division(one) in divisions and one.origin]:
            return _division(min(there, key=lambda one: _distance(team, one)))
    return min(divisions, key=list(map(_division, teams)).count)


def _distance(team: Entrant, other: Entrant) -> int:
    ours, theirs = (team_by_origin(one.origin) for one in (team, other))
    return miles_between([ours, theirs])[0][1] if ours and theirs else 0


def _has_folded(team: Entrant) -> bool:
    return bool((real := team_by_origin(team.origin)) and real.folded)


def _division(team: Entrant) -> Division:
    return team.conference, team.division


def _divisions(teams: Iterable[Entrant]) -> list[Division]:
    return sorted(set(map(_division, teams)), key=str)


def _division_name(division: Division) -> str:
    return f"the {division[1] or division[0] or 'league'}"


def _find_divisions(real: Sequence[Entrant], text: str) -> list[Division]:
    """Return the division that a text names, or all the divisions of the conference that it names."""
    typed, divisions = fold(text).removesuffix(" division").removesuffix(" conference"), _divisions(real)
    for part in (0, 1):
        names = {name for one in divisions if typed and (name := one[part]) and _is_called(name, typed)}
        if len(names) == 1:
            return [one for one in divisions if one[part] in names]
    known = [str(division or conference) for conference, division in divisions]
    problem = f"That season has no single division called '{text}'" if typed else "A team that moves needs a division"
    raise OptionError(f"{problem}; it has {join_all(known)}.")


def _is_called(name: str, typed: str) -> bool:
    return fold(name).startswith(typed) or typed == f"{fold(name)}ern"
