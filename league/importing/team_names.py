"""The teams that a file names: by whole words or not at all, with a note of each name that was not exact."""

from collections.abc import Iterable, Mapping, Sequence

from league import limits
from league.competition.facts import Entrant
from league.competition.naming import find_entrant, is_exact
from league.errors import FileError, UnknownTeamError
from league.history.teams import team_by_origin
from league.importing.cells import quoted
from league.importing.layout import VOCABULARY
from league.importing.table import Row
from league.notices import Notice, notice

_IDS = VOCABULARY["ids"]
_FRANCHISES = {str(id_): code for id_, code in enumerate(_IDS["franchises"], _IDS["first_franchise"])}


class TeamNames:
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.entrants = entrants
        self._found: dict[str, int | str] = {}
        self._used: dict[tuple[str, ...], int] = {}
        self._unknown: list[str] = []

    def lookup(self, spelling: str) -> int | str:
        """The entrant that answers to a spelling, or why none does."""
        if spelling not in self._found:
            self._found[spelling] = self._search(spelling)
        return self._found[spelling]

    def knows(self, spelling: str) -> bool:
        return isinstance(self.lookup(spelling), int)

    def named(self, row: Row, field: str, spelling: str | None = None) -> int | None:
        """The team that a field's columns name. Any of them will do, so long as they don't disagree."""
        cells = {index: spelling or text for index, text in row.texts(field).items()}
        if (spellings := tuple(cells.values())) in self._used:
            return self._used[spellings]
        known = {team: index for index, text in cells.items() if isinstance(team := self.lookup(text), int)}
        if len(known) == 1:
            return self._used.setdefault(spellings, *known)
        if known:
            first, second, *_ = known.values()
            row.fault(second, f"{quoted(cells[first])} and {quoted(cells[second])} are different teams; correct one")
        elif cells:
            row.fault(min(cells), str(self.lookup(cells[min(cells)])))
        else:
            row.fault(field, "the team is missing; name it or delete the row")
        return None

    def learn(self, code: str, spellings: Iterable[str]) -> None:
        """Let a code stand for the team that its row also names in these ways."""
        if known := next(filter(self.knows, filter(None, spellings)), None):
            self._found[code] = self.lookup(known)

    def use(self, team: int, *spellings: str) -> None:
        """Note that a row named the team in these ways."""
        self._used[spellings] = team

    def notices(self) -> list[Notice]:
        inexact = {}
        for spellings, team in self._used.items():
            if not any(is_exact(one, self.entrants[team]) or one[:10] in _FRANCHISES for one in spellings):
                inexact[next(filter(self.knows, spellings))] = self.entrants[team].name
        return inexact_names(inexact)

    def _search(self, spelling: str) -> int | str:
        if len(spelling) > 2 * limits.NAME_LENGTH or any(letter < " " for letter in spelling):
            return f"{quoted(spelling)} is not a team's name; type it again"
        if franchise := _FRANCHISES.get(spelling.removesuffix(".0")):
            real = {one.id: team_by_origin(one.origin) for one in self.entrants}
            if len(fitting := [id_ for id_, team in real.items() if team and team.franchise == franchise]) == 1:
                return fitting[0]
        try:
            return find_entrant(self.entrants, spelling, whole_words=True).id
        except UnknownTeamError as error:
            self._unknown.append(spelling)
            if len(self._unknown) > limits.UNKNOWN_NAMES:
                count = f"More than {limits.UNKNOWN_NAMES} names, such as {quoted(self._unknown[0])},"
                raise FileError(f"{count} belong to no team here; check that it is the right file.") from None
            return str(error)


def inexact_names(meant: Mapping[str, str]) -> list[Notice]:
    pairs = ", ".join(f"{quoted(spelling)} as {name}" for spelling, name in meant.items())
    return [notice("names", f"Read {pairs}.")] if meant else []
