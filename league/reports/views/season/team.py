"""Summarize one team: where it stands, its games, and its record against each opponent."""

from league.competition.facts import Entrant, Game
from league.competition.playing_as import next_version
from league.competition.situation import Situation
from league.reports.views.columns import Column, make_table, omit
from league.reports.views.common_columns import blank_if_zero, scoring_columns, won_lost_columns
from league.reports.views.document import Block, Document, Notes, Table
from league.reports.views.games.game_lists import listed_games
from league.reports.views.games.plays_as import why_next
from league.reports.views.players.rosters import roster_blocks
from league.reports.views.selection import Selection, period_text, select_games
from league.reports.views.stories.move_news import MOVES_TITLE, team_moves
from league.reports.views.wording import (
    division_title,
    make_document,
    record_text,
    table_title,
    team_cell,
)
from league.stats.standings import all_standings
from league.stats.team_status import current_record
from league.stats.totals import head_to_head
from league.text import ordinal


def team_view(situation: Situation, selection: Selection) -> Document:
    """Return the summary of the first selected team."""
    entrant = situation.competition.entrants[selection.teams[0]]
    coach = f" · Coach: {entrant.coach}" if entrant.coach else ""
    owner = f" · Owner: {entrant.owner}" if entrant.owner else ""
    colors = f" · Colors: {entrant.colors}" if entrant.colors else ""
    version, why = next_version(situation, entrant.id), why_next(situation, entrant.id)
    plays_as = f"Plays as a {record_text(version.wins, version.losses)} team" + (f" ({why})" if why else "")
    if situation.competition.is_drafting:
        plays_as = "The draft comes first"
    facts = [
        _place_text(situation, entrant),
        f"Code {entrant.code} · {plays_as}{owner}{coach}{colors}",
    ]
    facts += ["Withdrawn: its other games are forfeited."] if entrant.withdrawn else []
    blocks: list[Block] = [Notes("", facts)]
    if entrant.cards and not period_text(selection):
        blocks += roster_blocks(situation, entrant.id)
    if not period_text(selection) and (moves := team_moves(situation, entrant.id)):
        blocks.append(Notes(MOVES_TITLE, [item.text for item in moves]))
    if games := select_games(situation, selection):
        blocks += [*listed_games(situation, games, selection, "Schedule"), _head_to_head(situation, entrant.id, games)]
    return make_document(situation, f"{entrant.name} {period_text(selection)}".strip(), blocks)


def _place_text(situation: Situation, entrant: Entrant) -> str:
    competition = situation.competition
    standing = next(one for one in all_standings(situation) if one.entrant.id == entrant.id)
    parts = [record_text(*current_record(situation, entrant.id))]
    if standing.division_rank:
        parts.append(f"{ordinal(standing.division_rank)} in {division_title(competition, entrant)}")
    if competition.format.opening:
        parts.append(f"{ordinal(standing.rank)} in {table_title(competition, entrant.table) or 'the field'}")
    return ", ".join(parts)


def _head_to_head(situation: Situation, team: int, games: list[Game]) -> Table:
    entrants, met = situation.competition.entrants, head_to_head(team, games)
    columns: list[Column[int]] = [
        Column(
            "opponent",
            "Opponent",
            "The team that it plays against",
            lambda rival: team_cell(entrants[rival]),
            numeric=False,
        ),
        *omit(won_lost_columns(lambda rival: (met[rival].wins, met[rival].losses)), "percentage"),
        *scoring_columns(lambda rival: met[rival]),
        Column(
            "to_play",
            "To play",
            "Games against it that are still to be played",
            lambda rival: sum(game.involves(rival) and not game.result for game in games),
            blank_if_zero,
        ),
    ]
    return make_table("Head to head", columns, sorted(met, key=lambda rival: entrants[rival].name))
