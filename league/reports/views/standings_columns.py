"""The columns of the standings, and how long each lasts where room is short."""

from collections.abc import Callable, Sequence

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.facts import Entrant, Game
from league.competition.situation import Situation
from league.competition.tiebreaks import opponents_wins, same_division
from league.reports.views.document import Cell, Column
from league.reports.views.wording import percentage_text, record_columns, record_text, team_cell
from league.stats.standings import Grouping, Standing
from league.stats.team_status import current_streak, won_lost

Columns = dict[Column, Callable[[Standing], object]]

# The first are the first to go. Those named together go together.
_LEAST_WANTED = (
    "Division",
    "PF, PA",
    "Div",
    "Conf",
    "Home, Road",
    "Diff",
    "Magic",
    "Real, Plays as",
    "Seed",
    "L10",
    "Strk",
    "Owner",
    "PCT",
)
_WORTH = {heading: worth for worth, headings in enumerate(_LEAST_WANTED, 1) for heading in headings.split(", ")}
_RECENT_GAMES = 10


def standings_columns(situation: Situation, teams: Sequence[Standing], by: Grouping) -> Columns:
    """Those that mean something for these teams, each with how to fill it."""
    competition, tally = situation.competition, situation.standings.tally
    entrants = competition.entrants
    is_season = competition.kind == "season"
    has_divisions = any(entrant.division for entrant in entrants)
    has_conferences = len({entrant.conference for entrant in entrants}) > 1

    def at(side: Callable[[Game], int]) -> Callable[[Standing], str]:
        return lambda one: _record(one, [game for game in one.games if side(game) == one.entrant.id])

    def against(counts: Callable[[Entrant, Entrant], bool]) -> Callable[[Standing], str]:
        return lambda one: _record(
            one, [game for game in one.games if counts(one.entrant, entrants[game.opponent(one.entrant.id)])]
        )

    def of_entrant(text_of: Callable[[Entrant], str]) -> Callable[[Standing], str]:
        return lambda one: text_of(one.entrant)

    in_conference = against(lambda team, rival: team.conference == rival.conference)
    candidates: list[tuple[bool, str, Callable[[Standing], object]]] = [
        (True, "#", lambda one: one.rank),
        (True, "Team", lambda one: team_cell(one.entrant, one.entrant.id == situation.champion)),
        (any(map(clinch_mark, teams)), "", clinch_mark),
        (True, "W", lambda one: Cell(str(one.wins), True)),
        (True, "L", lambda one: Cell(str(one.losses), True)),
        (True, "PCT", lambda one: percentage_text(one.wins, one.losses)),
        (is_season, "GB", lambda one: f"{one.games_behind:.1f}" if one.games_behind and not one.folded else "–"),
        (any(one.seed not in (one.rank, None) for one in teams), "Seed", lambda one: one.seed or ""),
        (bool(competition.format.swiss_rounds), "Buchholz", lambda one: opponents_wins(tally, one.entrant.id)),
        (any(one.prospect.magic_number for one in teams), "Magic", lambda one: one.prospect.magic_number or ""),
        (True, "Home", at(lambda game: game.home)),
        (True, "Road", at(lambda game: game.visitor)),
        (has_conferences, "Div" if competition.table_word == "Division" else "Conf", in_conference),
        (has_divisions, "Div", against(same_division)),
        (is_season, "L10", lambda one: _record(one, one.games_so_far[-_RECENT_GAMES:])),
        (True, "Strk", _streak),
        (True, "PF", lambda one: one.points_for),
        (True, "PA", lambda one: one.points_against),
        (not is_season, "Diff", lambda one: f"{one.points_for - one.points_against:+d}"),
        *((True, heading, of_entrant(record_of)) for heading, record_of in record_columns(entrants).items()),
        (any(entrant.owner for entrant in entrants), "Owner", lambda one: one.entrant.owner or ""),
        (has_divisions and by != "division", "Division", lambda one: one.entrant.division or ""),
    ]
    return {_column(heading): value_of for shown, heading, value_of in candidates if shown}


def clinch_mark(standing: Standing) -> str:
    if standing.folded:
        return "f"
    mark = {PLAYOFFS: "x", PLAY_IN: "p", ELIMINATED: "e", None: ""}[standing.prospect.clinched]
    return ("y" if standing.prospect.won_division else "") + mark + ("w" if standing.entrant.withdrawn else "")


def _column(heading: str) -> Column:
    numeric = heading not in ("Team", "", "Owner", "Division")
    return Column(heading, numeric, optional=heading in _WORTH, worth=_WORTH.get(heading, 0))


def _record(standing: Standing, games: Sequence[Game]) -> str:
    return record_text(*won_lost(standing.entrant.id, games))


def _streak(standing: Standing) -> str:
    length = current_streak(standing.entrant.id, standing.games_so_far)
    return f"{'W' if length > 0 else 'L'}{abs(length)}" if length else "–"
