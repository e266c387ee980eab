"""Read the next season's teams from a file, and match each row to the franchise that it continues."""

from collections.abc import Collection, Sequence

from engine.rules.matchup import PRINTED_PACE
from league.competition.facts import Entrant
from league.competition.naming import find_entrant, name_key
from league.errors import OptionError, UnknownTeamError
from league.importing.reading import ImportSummary
from league.importing.teams_file import TeamRow
from league.notices import notice
from league.real_leagues.franchises import real_franchise
from league.real_leagues.teams import split_year
from league.setup.next_season.next_field import Club, in_place_of, place_newcomers
from league.setup.teams_file import teams_from_file
from league.text import join_few
from league.uploads import Upload


def clubs_from_file(
    clubs: Sequence[Club], upload: Upload, results: Collection[tuple[int, int, int]], most: int, *, aligned: bool
) -> tuple[list[Club], ImportSummary]:
    """Return the clubs of a file that lists all of the next season's teams, and how the file was read.

    `results` holds (id, wins, losses) from last season's standings, so that those are not mistaken for ratings.
    """
    matched: dict[int, Club] = {}  # by row
    from_standings = []

    def known(row: TeamRow) -> Entrant | None:
        """Return the returning team that a row names, or None if the row is a new team or gives a new record."""
        club = _continued_club(clubs, row)
        if club is None or club.old is None:
            return None
        is_claimed = club in matched.values()
        matched[row.row] = club
        if is_claimed:
            return club.team._replace(name=row.name, code="")  # so the error is about the franchise, not the code
        is_result = (club.old.id, row.wins, row.losses) in results
        is_as_before = row.wins == club.old.today.wins and row.losses in (None, club.old.today.losses)
        if is_result and not is_as_before:
            from_standings.append(row.name)
        is_other_real_team = (row.season or split_year(row.name)[0]) and row.name != club.old.name
        gives_no_record = row.wins is None and ":" not in row.name and not is_other_real_team
        if gives_no_record or is_result or is_as_before:
            return club.team._replace(
                name=club.team.name if name_key(row.name) == name_key(club.team.code) else row.name
            )
        return None

    teams, understood = teams_from_file(upload, most, aligned=aligned, known=known)
    pairs = [(team, matched.get(row.row)) for team, row in zip(teams, understood.files[0].rows, strict=True)]
    for find_club in (_same_name, _same_real_franchise):
        claimed = [club for _, club in pairs]
        free = [club for club in clubs if club not in claimed]
        pairs = [(team, club or find_club(free, team)) for team, club in pairs]
    check_one_team_per_franchise(pairs)
    names_no_places = not any(team.conference or team.division for team in teams)
    new = _in_their_places(clubs, [_merged(team, club) for team, club in pairs], keep_alignment=names_no_places)
    if from_standings:
        message = (
            f"The records of {join_few(from_standings, 4)} are last season's results, so they are not taken as ratings."
        )
        understood = understood._replace(notices=[*understood.notices, notice("results", message)])
    return new, understood


def _continued_club(clubs: Sequence[Club], row: TeamRow) -> Club | None:
    """Return the club that a row continues, found by its former name, its name or its code."""
    if row.formerly:
        teams = [club.team._replace(id=at) for at, club in enumerate(clubs)]
        try:
            return clubs[find_entrant(teams, row.formerly, whole_words=True).id]
        except UnknownTeamError as error:
            raise OptionError("its former name must be that of one team of last season: ", *error.parts) from None
    for text, field in ((row.name, "name"), (row.code, "code"), (row.name, "code")):
        for club in clubs if text else ():
            if name_key(getattr(club.team, field)) == name_key(text or ""):
                return club
    return None


def _same_name(clubs: Sequence[Club], team: Entrant) -> Club | None:
    """Return the club with a team's name. This finds rows such as 1996 Bulls, whose text is not the full name."""
    return next((club for club in clubs if name_key(club.team.name) == name_key(team.name)), None)


def _same_real_franchise(clubs: Sequence[Club], team: Entrant) -> Club | None:
    own = real_franchise(team)
    fitting = [club for club in clubs if own and club.old and real_franchise(club.old) == own]
    return fitting[0] if len(fitting) == 1 else None


def check_one_team_per_franchise(pairs: Sequence[tuple[Entrant, Club | None]]) -> None:
    """Raise `OptionError` if two teams would continue the same franchise."""
    successors: dict[str | None, Entrant] = {}
    for team, club in pairs:
        if club and (first := successors.setdefault(club.team.franchise, team)) is not team:
            raise OptionError(
                f"{first.name} and {team.name} would both carry on the franchise of {club.team.name}; "
                "leave one out, or give it a name, code and former name of its own."
            )


def _merged(team: Entrant, club: Club | None) -> Club:
    """Return a row's team with all that it inherits from its club. A new record in the row replaces the drift."""
    if club is None or club.old is None:
        return Club(team)
    own, old = club.team, club.old
    if team.franchise:  # the row had no record of its own
        return club._replace(team=team)
    team = team._replace(franchise=own.franchise, owner=team.owner or own.owner, code=team.code or own.code)
    team = team._replace(colors=team.colors or own.colors)
    if team.origin in (None, old.origin):
        team = team.in_era_of(own)._replace(
            roles=team.roles or own.roles,
            pace=own.pace if team.pace == PRINTED_PACE else team.pace,
            coach=own.coach,
            packed_cards=own.packed_cards,
            packed_effect=own.effect_without_shift,
        )
        if (team.wins, team.losses) == (old.today.wins, old.today.losses):
            team = team._replace(wins=own.wins, losses=own.losses, origin=own.origin, given_rating=own.given_rating)
            return club._replace(team=team._replace(packed_effect=own.packed_effect))
    return club._replace(team=team, drift=None)


def _in_their_places(clubs: Sequence[Club], new: Sequence[Club], keep_alignment: bool) -> list[Club]:
    """Put the clubs in last season's order, so that its schedule and playoffs still fit if possible."""
    staying = {one.team.franchise: one for one in new if one.old}
    newcomers = [one for one in new if not one.old]
    if keep_alignment:
        vacant = [at for at, club in enumerate(clubs) if club.team.franchise not in staying]
        field = [in_place_of(staying.get(club.team.franchise, club), club) for club in clubs]
        return place_newcomers(field, vacant, [(one, None) for one in newcomers])
    places = [staying.get(club.team.franchise) or (newcomers.pop(0) if newcomers else None) for club in clubs]
    return [club for club in places if club] + newcomers
