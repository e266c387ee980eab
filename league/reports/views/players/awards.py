"""The season's honors for players, and how they are decided."""

from typing import Any, NamedTuple

from league.competition.facts import Competition
from league.competition.situation import Situation
from league.real_leagues.players import real_mvp
from league.reports.views.columns import Column, changed, make_json, make_table, of_part, pick
from league.reports.views.common_columns import rank_column
from league.reports.views.document import Block, Document, Notes, Table
from league.reports.views.players.player_columns import season_columns
from league.reports.views.players.player_wording import average_text, why_no_players
from league.reports.views.wording import more_text, titled
from league.stats.awards import WINNING, Awards, Candidate, awards
from league.stats.players import PlayerSeason
from league.stats.rankings import best_few

RACE_PLACES = 5
VALUE = (
    "Value is points a game plus a quarter of the card's boards and passes, with a missed game counting as nothing, "
    f"plus {WINNING} times the team's winning percentage."
)
ALL_LEAGUE = "For the all-league five, winning counts half as much."
FINALS = "The Finals MVP is the champion's most valuable player in the final alone."


class _Award(NamedTuple):
    title: str
    winner: PlayerSeason
    is_mvp: bool


def awards_view(situation: Situation) -> Document:
    blocks = awards_blocks(situation.competition, awards(situation))
    return titled(situation, "awards", blocks or [Notes("", [why_no_players(situation.competition)])])


def awards_blocks(competition: Competition, honors: Awards) -> list[Block]:
    """The race, and the winners once there are any."""
    if not honors.race:
        return []
    real = real_mvp(competition)
    notes = [f"The real MVP was {real[0]}, {real[1].name}."] if real else []
    if honors.mvp is None:
        return [race_table(competition, honors), Notes("", [*notes, VALUE])]
    how = f"{VALUE} {ALL_LEAGUE} {FINALS}" if honors.finals_mvp else f"{VALUE} {ALL_LEAGUE}"
    return [awards_table(competition, honors), race_table(competition, honors), Notes("", [*notes, how])]


def awards_table(competition: Competition, honors: Awards) -> Table:
    mvps = (("MVP", honors.mvp), ("Finals MVP", honors.finals_mvp))
    rows = [_Award(title, one, is_mvp=True) for title, one in mvps if one]
    rows += [_Award(f"All-league {one.position}", one, is_mvp=False) for one in honors.all_league]
    columns: list[Column[_Award]] = [
        Column("award", "Award", "The award", lambda one: one.title, numeric=False),
        *of_part(_player_columns(competition), lambda one: one.winner),
    ]
    return make_table("Awards", changed(columns, "award", "name", strong=lambda one: one.is_mvp), rows)


def race_table(competition: Competition, honors: Awards) -> Table:
    best = best_few(honors.race, RACE_PLACES, lambda one: one.value)
    listed = [one for one, _ in best]
    columns: list[Column[Candidate]] = [
        rank_column(listed, lambda one: one.value, heading=""),
        *of_part(_player_columns(competition), lambda one: one.season),
        Column("value", "Value", VALUE, lambda one: one.value, average_text),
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
