"""Make cross-tables, which show how each team of a group or a small round robin did against each other team."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from league.competition.facts import Entrant, Game
from league.competition.situation import Situation
from league.reports.views.columns import Column, make_table
from league.reports.views.common_columns import team_columns
from league.reports.views.document import Cell, Table, mark_followed
from league.reports.views.wording import own_score, record_text, table_title

_MAX_TEAMS = 12
_MAX_SCORES = 4  # in one cell; with more meetings than this, the cell shows the won-lost record
ITSELF = "×"
KEY = "Read across: the first figure belongs to the row's team. Bold means more wins than losses."


def cross_tables(situation: Situation) -> dict[str, Table]:
    """Return a cross-table for each group, with the teams in order of rank.

    Seasons, Swiss systems and groups of more than `_MAX_TEAMS` teams have none.
    """
    competition = situation.competition
    if competition.kind != "tournament" or competition.format.opening not in ("regular", "group"):
        return {}
    meetings: dict[tuple[int, int], list[Game]] = defaultdict(list)
    for game in situation.opening_games:
        meetings[game.visitor, game.home].append(game)
        meetings[game.home, game.visitor].append(game)
    tables = {}
    for table in situation.standings.tables:
        order = situation.standings.ranking(table).order
        if len(order) <= _MAX_TEAMS:
            title = table_title(competition, table)
            teams = [competition.entrants[team] for team in order]
            results = make_table(f"{title} results" if title else "Results", _columns(teams, meetings), teams)
            tables[table] = mark_followed(results, competition.followed)
    return tables


def _columns(teams: list[Entrant], meetings: Mapping[tuple[int, int], list[Game]]) -> list[Column[Entrant]]:
    def against(rank: int, rival: Entrant) -> Column[Entrant]:
        return Column(
            f"against_{rank}",
            str(rank),
            f"Results against {rival.name}",
            lambda team: Cell(ITSELF) if team is rival else _cell(team.id, meetings[team.id, rival.id]),
        )

    rank: Column[Entrant] = Column(
        "rank", "#", "Place in this table", lambda team: teams.index(team) + 1, order="lowest"
    )
    return [rank, *team_columns(), *(against(place, rival) for place, rival in enumerate(teams, 1))]


def _cell(team: int, games: Sequence[Game]) -> Cell:
    """Return a cell with a line of text for each meeting, which is empty until that game is played.

    The cell is bold if the team won more of the meetings than it lost.
    """
    wins, losses = sum(game.winner == team for game in games), sum(game.loser == team for game in games)
    if len(games) > _MAX_SCORES:
        return Cell(record_text(wins, losses) if wins + losses else "", wins > losses)
    return Cell(
        "\n".join(_score(team, game) for game in games),
        wins > losses,
        sort_value=wins - losses if wins + losses else None,
    )


def _score(team: int, game: Game) -> str:
    if game.score is None:
        return "" if game.result is None else "W (forfeit)" if game.winner == team else "L (forfeit)"
    return own_score(game, team)
