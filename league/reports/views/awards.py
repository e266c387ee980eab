"""The season's honors for players, and how they are decided."""

from typing import Any

from league.competition.facts import Competition
from league.competition.situation import Situation
from league.history.players import real_mvp
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.player_wording import average_text, code_cell, player_cell, why_no_players
from league.reports.views.wording import more_text, titled
from league.stats.awards import WINNING, Awards, awards
from league.stats.players import PlayerSeason
from league.stats.rankings import best_few, shared_ranks

RACE_PLACES = 5
VALUE = (
    "Value is points a game plus a quarter of the card's boards and passes, with a missed game counting as nothing, "
    f"plus {WINNING} times the team's winning percentage."
)
ALL_LEAGUE = "For the all-league five, winning counts half as much."
FINALS = "The Finals MVP is the champion's most valuable player in the final alone."
_COLUMNS = (Column("Player", False), Column("Team", False), Column("G"), Column("PPG"))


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
    titled_winners = (("MVP", honors.mvp), ("Finals MVP", honors.finals_mvp))
    rows = [plain_row(Cell(title, True), *_cells(competition, one, True)) for title, one in titled_winners if one]
    rows += [plain_row(f"All-league {one.position}", *_cells(competition, one)) for one in honors.all_league]
    return Table("Awards", [Column("Award", False), *_COLUMNS], rows)


def race_table(competition: Competition, honors: Awards) -> Table:
    best = best_few(honors.race, RACE_PLACES, lambda one: one.value)
    rows = []
    for rank, ((season, value), more) in zip(shared_ranks(one.value for one, _ in best), best, strict=True):
        rows.append(plain_row(rank, *_cells(competition, season), average_text(value)))
        if more:
            rows.append(plain_row("", more_text(more), "", "", "", average_text(value)))
    return Table("The MVP race", [Column(""), *_COLUMNS, Column("Value")], rows)


def awards_json(situation: Situation) -> dict[str, Any]:
    competition, honors = situation.competition, awards(situation)

    def winner(season: PlayerSeason) -> dict[str, Any]:
        team = competition.entrants[season.team].code
        return {"name": season.card.name, "team": team, "games": season.games, "average": season.average}

    real = real_mvp(competition)
    return {
        "mvp": honors.mvp and winner(honors.mvp),
        "real_mvp": real and {"name": real[0], "team": real[1].code},
        "all_league": [winner(one) for one in honors.all_league],
        "finals_mvp": honors.finals_mvp and winner(honors.finals_mvp),
    }


def _cells(competition: Competition, season: PlayerSeason, strong: bool = False) -> list[Cell]:
    figures = Cell(str(season.games)), Cell(average_text(season.average))
    return [player_cell(season, strong), code_cell(competition, season.team), *figures]
