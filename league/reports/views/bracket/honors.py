"""Show the champion's road to the title, and the teams that finished behind it."""

from collections import defaultdict
from typing import NamedTuple

from league.competition.facts import Game
from league.competition.progress.placings import placings
from league.competition.situation import Situation
from league.reports.views.columns import Column, always, make_table, pick, read_from
from league.reports.views.document import Table, mark_followed
from league.reports.views.standings.standings_columns import finish_text, placings_columns
from league.reports.views.wording import own_score, place_text, record_text, series_title, team_cell
from league.stats.standings import Standing, standings_by_finish
from league.stats.team_status import won_lost

_MAX_PLACES, _MAX_RIVALS, _MAX_SCORES = 8, 12, 7


class _Meetings(NamedTuple):
    label: str
    games: list[Game]  # the champion's games against one team


def honors_tables(situation: Situation) -> list[Table]:
    """Return the tables of the champion's road and the leading places, or none until there is a champion."""
    tables = (
        [] if situation.champion is None else [_road_table(situation, situation.champion), _places_table(situation)]
    )
    return [mark_followed(table, situation.competition.followed) for table in tables]


def _road_table(situation: Situation, champion: int) -> Table:
    """Return the champion's results series by series or, without a bracket, against each of the nearest rivals."""
    entrants = situation.competition.entrants

    def record(games: list[Game]) -> str:
        return record_text(*won_lost(champion, games))

    def scores(games: list[Game]) -> str:
        each = [own_score(game, champion) or "forfeit" for game in games]
        return ", ".join(each if len(each) <= _MAX_SCORES else ["…", *each[1 - _MAX_SCORES :]])

    def table(title: str, first: Column[_Meetings], rows: list[_Meetings]) -> Table:
        columns: list[Column[list[Game]]] = [
            Column(
                "opponent",
                "Opponent",
                "The team that the champion played",
                lambda games: team_cell(entrants[games[0].opponent(champion)]),
                numeric=False,
            ),
            Column("record", "W-L", "The champion's wins and losses", record, strong=always),
            Column("scores", "Scores", "The scores, with the champion's points first", scores, numeric=False),
        ]
        return make_table(title, [first, *read_from(columns, lambda row: row.games)], rows)

    if rounds := [
        _Meetings(series_title(situation, key), state.games)
        for key, state in situation.series.items()
        if champion in state.teams and state.games
    ]:
        by_round: Column[_Meetings] = Column(
            "round", "Round", "The round of the bracket", lambda row: row.label, numeric=False
        )
        return table("The road to the title", by_round, rounds)
    met: dict[int, list[Game]] = defaultdict(list)
    for game in situation.played:
        if game.involves(champion):
            met[game.opponent(champion)].append(game)
    rivals = [_Meetings(place_text(one), met[one.team]) for one in placings(situation) if one.team in met]
    by_place: Column[_Meetings] = Column(
        "place", "Place", "The rival's final place", lambda row: row.label, order="lowest"
    )
    return table("Against the nearest rivals", by_place, rivals[:_MAX_RIVALS])


def _places_table(situation: Situation) -> Table:
    teams = standings_by_finish(situation)[:_MAX_PLACES]
    place, name, reached = pick(placings_columns(situation, teams), "place", "name", "reached")
    record: Column[Standing] = Column(
        "record", "In all games", "Wins and losses in every stage", lambda row: record_text(row.wins, row.losses)
    )
    reached = reached._replace(value=lambda row: finish_text(situation, row), strong=None, shown=bool(situation.series))
    return make_table("The leading places", [place, name, record, reached], teams)
