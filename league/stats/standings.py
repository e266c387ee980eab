"""Each team's figures in the standings."""

from typing import NamedTuple

from league.competition.clinch import Prospect, prospects
from league.competition.facts import Entrant, Game
from league.competition.format import WHOLE_FIELD
from league.competition.placings import Placing, placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.stats.games import games_by_team


class Standing(NamedTuple):
    """One team in a table. Where there is no opening stage, its games are those of the knockout."""

    entrant: Entrant
    rank: int  # within the table
    seed: int | None  # as things stand, before any play-in
    wins: int
    losses: int
    points_for: int
    points_against: int
    games_behind: float
    tiebreak: str | None
    prospect: Prospect
    placing: Placing
    games: list[Game]  # played, in order


def standings_tables(situation: Situation) -> dict[str, list[Standing]]:
    """Each conference or group, or the whole field, in order."""
    competition, standings = situation.competition, situation.standings
    has_opening = competition.format.opening is not None
    tally = standings.tally if has_opening else Tally(len(competition.entrants), situation.games)
    games = games_by_team(game for game in situation.played if game.series is None or not has_opening)
    places = {placing.team: placing for placing in placings(situation)}
    seeds = {entrant.id: entrant.seed for entrant in competition.entrants if not has_opening}
    for table in standings.seeded_tables if has_opening else ():
        qualified = standings.seeds(table)[: competition.format.seeding.places]
        seeds |= {team: seed for seed, team in enumerate(qualified, 1)}
    marks = prospects(situation)

    def standing(team: int, rank: int, leader: int, tiebreak: str | None) -> Standing:
        return Standing(
            entrant=competition.entrants[team],
            rank=rank,
            seed=seeds.get(team),
            wins=tally.wins[team],
            losses=tally.losses[team],
            points_for=tally.points_for[team],
            points_against=tally.points_against[team],
            games_behind=max(0.0, tally.games_behind(team, leader)),
            tiebreak=tiebreak,
            prospect=marks[team],
            placing=places[team],
            games=games[team],
        )

    if not has_opening:
        return {WHOLE_FIELD: [standing(team, rank, team, None) for rank, team in enumerate(places, 1)]}
    tables, unplaced = {}, standings.unplaced
    for table in standings.tables:
        ranking = standings.ranking(table)
        leader = max(ranking.order, key=lambda team: (team not in unplaced, tally.wins[team] - tally.losses[team]))
        tables[table] = [
            standing(team, rank, leader, ranking.tiebreak(team)) for rank, team in enumerate(ranking.order, 1)
        ]
    return tables


def all_standings(situation: Situation) -> list[Standing]:
    """Every team's, table by table."""
    return [standing for table in standings_tables(situation).values() for standing in table]
