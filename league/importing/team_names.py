"""Match the team names in a file to entrants. Only whole words match, and each inexact match is reported."""

import string
from collections.abc import Iterable, Mapping, Sequence

from league import limits
from league.competition.facts import Entrant
from league.competition.naming import find_entrant, fold, is_exact
from league.errors import FileError, UnknownTeamError
from league.importing.cells import quote_cell
from league.importing.layout import VOCABULARY
from league.importing.table import Row
from league.isolation import allow_more_time
from league.notices import Notice, notice
from league.real_leagues.teams import team_by_origin

_SECONDS_PER_COMPARISON = 0.000_015  # to compare a spelling with one team; about three times what it takes
_IDS = VOCABULARY["ids"]
_FRANCHISES = {str(id_): code for id_, code in enumerate(_IDS["franchises"], _IDS["first_franchise"])} | _IDS["wnba"]
_OUR_CODES = {theirs: ours for ours, codes in VOCABULARY["codes"].items() for theirs in codes}


class TeamNames:
    """Matches spellings to entrants, and remembers them for the notice about inexact names."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.entrants = entrants
        self._found: dict[str, int | str] = {}
        self._used: dict[tuple[str, ...], int] = {}
        self._unknown: list[str] = []

    def lookup(self, spelling: str) -> int | str:
        """Return the id of the entrant that a spelling matches, or a message that says why there is none."""
        if spelling not in self._found:
            self._found[spelling] = self._search(spelling)
            if isinstance(self._found[spelling], int) and len(self._found) <= 2 * len(self.entrants):
                allow_more_time(len(self.entrants) * _SECONDS_PER_COMPARISON)  # for each team's name and code
        return self._found[spelling]

    def knows(self, spelling: str) -> bool:
        return isinstance(self.lookup(spelling), int)

    def read_team(self, row: Row, field: str, spelling: str | None = None) -> int | None:
        """Return the team that a field names, or record a fault. One matching column is enough, if none disagrees."""
        cells = {index: spelling or text for index, text in row.texts(field).items()}
        if (spellings := tuple(cells.values())) in self._used:
            return self._used[spellings]
        known = self._teams_meant(spellings)
        if len(known) == 1:
            return self._used.setdefault(spellings, *known)
        if known:
            first, second, *_ = known.values()
            column = next(index for index, text in cells.items() if text == second)
            row.fault(column, f"{quote_cell(first)} and {quote_cell(second)} are different teams; correct one")
        elif cells:
            row.fault(min(cells), str(self.lookup(cells[min(cells)])))
        else:
            row.fault(field, "the team is missing; name it or delete the row")
        return None

    def learn(self, code: str, spellings: Iterable[str]) -> None:
        """Make a code stand for the team that these spellings, from the same row, match."""
        if known := self._teams_meant(spellings):
            self._found[code] = next(iter(known))

    def use(self, team: int, *spellings: str) -> None:
        """Record that a row named the team with these spellings."""
        self._used[spellings] = team

    def notices(self) -> list[Notice]:
        """Return a notice that lists the spellings that did not match their team exactly, if there are any."""
        inexact: dict[str, str] = {}
        for spellings, team in self._used.items():
            entrant, known = self.entrants[team], [*filter(self.knows, spellings)]
            inexact |= {one: entrant.name for one in known if self.lookup(one) != team}  # the row's name won
            if not any(is_exact(one, entrant) or one[:10] in _FRANCHISES for one in spellings):
                inexact[known[0]] = entrant.name
        return inexact_names(inexact)

    def _teams_meant(self, spellings: Iterable[str]) -> dict[int, str]:
        """Return the teams that one row's spellings of a team stand for, each with its spelling.

        A team's exact name wins over part of a name, and over a code that hmb made up for another team.
        """
        known = [(self.entrants[team], text) for text in spellings if isinstance(team := self.lookup(text), int)]
        if len({team.id for team, _ in known}) > 1 and any(fold(text) == fold(team.name) for team, text in known):
            known = [
                (team, text)
                for team, text in known
                if fold(text) == fold(team.name) or (is_exact(text, team) and not _has_made_up_code(team))
            ]
        return {team.id: text for team, text in known}

    def _with_league_code(self, spelling: str) -> list[int]:
        """Return the teams that the WNBA gives this code, unless hmb uses the code for one of the entrants."""
        ours = _OUR_CODES.get(code := spelling.upper())
        real_codes = {one.id: one.origin.partition("-")[0] for one in self.entrants if one.origin}
        if not ours or code in real_codes.values() or any(is_exact(spelling, one) for one in self.entrants):
            return []
        return [team for team, own in real_codes.items() if own == ours]

    def _search(self, spelling: str) -> int | str:
        if len(spelling) > 2 * limits.NAME_LENGTH or any(letter < " " for letter in spelling):
            return f"{quote_cell(spelling)} is not a team's name; type it again"
        if franchise := _FRANCHISES.get(spelling.removesuffix(".0")):
            real = {one.id: team_by_origin(one.origin) for one in self.entrants}
            if len(fitting := [id_ for id_, team in real.items() if team and team.franchise == franchise]) == 1:
                return fitting[0]
        if len(fitting := self._with_league_code(spelling)) == 1:
            return fitting[0]
        try:
            return find_entrant(self.entrants, spelling, whole_words=True).id
        except UnknownTeamError as error:
            self._unknown.append(spelling)
            if len(self._unknown) > limits.UNKNOWN_NAMES:
                count = f"More than {limits.UNKNOWN_NAMES} names, such as {quote_cell(self._unknown[0])},"
                raise FileError(f"{count} belong to no team here; check that it is the right file.") from None
            return str(error)


def _has_made_up_code(team: Entrant) -> bool:
    """Check whether a team's code looks made up by hmb: the start of its name, perhaps with a number."""
    return not team.origin and fold(team.name).replace(" ", "").startswith(fold(team.code).rstrip(string.digits))


def is_league_code(spelling: str) -> bool:
    """Check whether this is a code that the WNBA uses and hmb does not. Most of them are NBA teams' codes too."""
    return spelling.upper() in _OUR_CODES


def inexact_names(meant: Mapping[str, str]) -> list[Notice]:
    """Return a notice that says which team each spelling was read as, or none if `meant` is empty."""
    pairs = ", ".join(f"{quote_cell(spelling)} as {name}" for spelling, name in meant.items())
    return [notice("names", f"Read {pairs}.")] if meant else []
