"""Show the season's awards for players, and explain how they are decided."""

from typing import Any, NamedTuple

from league.competition.facts import Competition
from league.competition.situation import Situation
from league.real_leagues.players import real_mvp
from league.reports.views.columns import Column, adjust, make_json, make_table, pick, read_from
from league.reports.views.common_columns import rank_column
from league.reports.views.document import Block, Document, Notes, Table
from league.reports.views.players.player_columns import season_columns
from league.reports.views.players.player_wording import average_text, why_no_players
from league.reports.views.wording import make_document, more_text
from league.stats.awards import WINNING_WEIGHT, Awards, Candidate, awards
from league.stats.players import PlayerSeason
from league.stats.rankings import best_few

RACE_PLACES = 5
_VALUE_NOTE = (
    "Value is points a game, plus a quarter of the card's boards and passes, "
    f"plus {WINNING_WEIGHT} times the team's winning percentage. A missed game counts as zero."
)
_ALL_LEAGUE_NOTE = "For the all-league five, winning counts half as much."
_FINALS_NOTE = "The Finals MVP is the champion's most valuable player in the final alone."


class _Award(NamedTuple):
    title: str
    winner: PlayerSeason
    is_mvp: bool


def awards_view(situation: Situation) -> Document:
    blocks = awards_blocks(situation.competition, awards(situation))
    return make_document(situation, "awards", blocks or [Notes("", [why_no_players(situation.competition)])])


def awards_blocks(competition: Competition, honors: Awards) -> list[Block]:
    """Return the MVP race, and before it the winners once they are decided."""
    if not honors.race:
        return []
    real = real_mvp(competition)
    notes = [f"The real MVP was {real[0]}, {real[1].name}."] if real else []
    if honors.mvp is None:
        return [race_table(competition, honors), Notes("", [*notes, _VALUE_NOTE])]
    how = (
        f"{_VALUE_NOTE} {_ALL_LEAGUE_NOTE} {_FINALS_NOTE}" if honors.finals_mvp else f"{_VALUE_NOTE} {_ALL_LEAGUE_NOTE}"
    )
    return [awards_table(competition, honors), race_table(competition, honors), Notes("", [*notes, how])]


def awards_table(competition: Competition, honors: Awards) -> Table:
    mvps = (("MVP", honors.mvp), ("Finals MVP", honors.finals_mvp))
    rows = [_Award(title, one, is_mvp=True) for title, one in mvps if one]
    rows += [_Award(f"All-league {one.position}", one, is_mvp=False) for one in honors.all_league]
    columns: list[Column[_Award]] = [
        Column("award", "Award", "The award", lambda row: row.title, numeric=False),
        *read_from(_player_columns(competition), lambda row: row.winner),
    ]
    return make_table("Awards", adjust(columns, "award", "name", strong=lambda row: row.is_mvp), rows)


def race_table(competition: Competition, honors: Awards) -> Table:
    best = best_few(honors.race, RACE_PLACES, lambda one: one.value)
    listed = [one for one, _ in best]
    columns: list[Column[Candidate]] = [
        rank_column(listed, lambda row: row.value, heading=""),
        *read_from(_player_columns(competition), lambda row: row.season),
        Column("value", "Value", _VALUE_NOTE, lambda row: row.value, average_text),
    ]
    table = make_table("The MVP race", columns, listed)
    table.rows.extend(
        table.sparse_row({"name": more_text(more), "value": average_text(one.value)}) for one, more in best if more
    )
    return table


def awards_json(situation: Situation) -> dict[str, Any]:
    competition, honors = situation.competition, awards(situation)

    def winner(season: PlayerSeason) -> dict[str, Any]:
        return make_json(_player_columns(competition), [season])[0]

    real = real_mvp(competition)
    return {
        "mvp": honors.mvp and winner(honors.mvp),
        "real_mvp": real and {"name": real[0], "team": real[1].code},
        "all_league": [winner(one) for one in honors.all_league],
        "finals_mvp": honors.finals_mvp and winner(honors.finals_mvp),
    }


def _player_columns(competition: Competition) -> list[Column[PlayerSeason]]:
    return pick(season_columns(competition), "name", "team", "games", "average")
