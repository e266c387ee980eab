"""Calculate each team's figures in the standings, by division, by conference or for the whole league."""

from typing import Literal, NamedTuple

from league.competition.facts import Entrant, Game
from league.competition.formats.format import WHOLE_FIELD
from league.competition.progress.clinch import Prospect, prospects
from league.competition.progress.placings import Placing, placings
from league.competition.ranking.standings import Standings
from league.competition.ranking.tally import Tally
from league.competition.situation import Situation
from league.stats.games import games_by_team
from league.stats.team_status import games_so_far

Grouping = Literal["division", "conference", "league"]  # a tournament's groups count as conferences


class Standing(NamedTuple):
    """Holds one team's row in the standings. If there is no opening stage, it counts the knockout games."""

    entrant: Entrant
    rank: int  # within its own table of the standings
    seed: int | None  # the seed if the stage ended today, before any play-in
    wins: int
    losses: int
    points_for: int
    points_against: int
    games_behind: float  # behind the best team in its table
    division_rank: int | None
    division_games_behind: float | None
    tiebreak: str | None
    prospect: Prospect
    folded: bool
    placing: Placing
    games: list[Game]  # the games that its wins and losses count, in order
    games_so_far: list[Game]  # those of them up to the day reached, which make its streak


def groupings(situation: Situation) -> list[Grouping]:
    """Return the groupings that give different tables in this competition, from the smallest tables up."""
    standings = situation.standings
    if situation.competition.format.opening is None:
        return ["league"]
    found: dict[Grouping, bool] = {
        "division": bool(standings.divisions),
        "conference": len(standings.tables) > 1,
        "league": True,
    }
    return [grouping for grouping, differs in found.items() if differs]


def default_grouping(situation: Situation) -> Grouping:
    """Return the grouping to use when the user has not chosen one.

    It is by division only if a team's place in its division can decide its seed or whether it qualifies.
    """
    seeding, offered = situation.competition.format.seeding, groupings(situation)
    if seeding.whole_field and not seeding.per_division and situation.competition.format.league:
        return "league"  # this league's conferences had no effect on seeding
    return next(one for one in offered if one != "division" or seeding.per_division or seeding.protected)


def standings_tables(
    situation: Situation, by: Grouping = "conference", first_day: int = 0
) -> dict[str, list[Standing]]:
    """Return the tables of the standings by name, each in order of rank.

    With `first_day`, they count only the games from that day on, and have no seeds or clinch marks.
    """
    return _tables(situation, by, first_day, has_opening=situation.competition.format.opening is not None)


def standings_by_finish(situation: Situation, first_day: int = 0) -> list[Standing]:
    """Return every team in order of finish, with its games of every stage and the seed that it was entered with."""
    return _tables(situation, "league", first_day, has_opening=False)[WHOLE_FIELD]


def _tables(situation: Situation, by: Grouping, first_day: int, has_opening: bool) -> dict[str, list[Standing]]:
    competition = situation.competition
    entrants = competition.entrants

    def is_counted(game: Game) -> bool:
        return game.day >= first_day and not (has_opening and game.series)

    counted = list(filter(is_counted, situation.played))
    standings = situation.standings
    if first_day or not has_opening:
        byes = (team for day, team in situation.byes_won.items() if day >= first_day)
        standings = Standings(competition, Tally(len(entrants), counted, byes), is_final=situation.opening_over)
    tally, games = standings.tally, games_by_team(counted)
    places = {placing.team: placing for placing in placings(situation)}
    seeds, team_prospects = ({}, {}) if first_day else (_seeds(situation, has_opening), prospects(situation))
    divisions = {key: standings.division_order(*key) for key in standings.divisions} if has_opening else {}
    in_division = {
        team: place for order in divisions.values() for team, place in _ranks_and_games_behind(standings, order).items()
    }

    def table(order: list[int], tiebreaks: dict[int, str | None]) -> list[Standing]:
        return [
            Standing(
                entrant=entrants[team],
                rank=rank,
                seed=seeds.get(team),
                wins=tally.wins[team],
                losses=tally.losses[team],
                points_for=tally.points_for[team],
                points_against=tally.points_against[team],
                games_behind=behind if has_opening else 0.0,
                division_rank=in_division[team][0] if team in in_division else None,
                division_games_behind=in_division[team][1] if team in in_division else None,
                tiebreak=tiebreaks.get(team),
                prospect=team_prospects.get(team, Prospect()),
                folded=entrants[team].origin in competition.format.folded,
                placing=places[team],
                games=games[team],
                games_so_far=list(filter(is_counted, games_so_far(situation, team))),
            )
            for team, (rank, behind) in _ranks_and_games_behind(standings, order).items()
        ]

    if not has_opening:
        return {WHOLE_FIELD: table(list(places), {})}
    tables = {}
    for name in [WHOLE_FIELD] if by == "league" else standings.tables:
        ranking = standings.ranking(name)
        tiebreaks = {team: ranking.tiebreak(team) for team in ranking.order}
        own_divisions = {key: order for key, order in divisions.items() if by == "division" and key[0] == name}
        for key, order in own_divisions.items():
            race = standings.division_races[key]
            tables[": ".join(key)] = table(order, {team: race.tiebreak(team) or tiebreaks[team] for team in order})
        if rest := [team for team in ranking.order if not own_divisions or team not in in_division]:
            tables[name] = table(rest, tiebreaks)
    return tables


def all_standings(situation: Situation) -> list[Standing]:
    """Return every team's standing, one table after another."""
    return [standing for table in standings_tables(situation).values() for standing in table]


def _ranks_and_games_behind(standings: Standings, order: list[int]) -> dict[int, tuple[int, float]]:
    """Return each team's rank and games behind.

    When teams have played different numbers of games, the first team by percentage may itself be games behind.
    """
    tally = standings.tally
    leader = max(order, key=lambda team: (team not in standings.unplaced, tally.wins[team] - tally.losses[team]))
    return {team: (rank, max(0.0, tally.games_behind(team, leader))) for rank, team in enumerate(order, 1)}


def _seeds(situation: Situation, has_opening: bool) -> dict[int, int | None]:
    competition, standings = situation.competition, situation.standings
    if not has_opening:
        return {entrant.id: entrant.seed for entrant in competition.entrants}
    qualified = (standings.seeds(table)[: competition.format.seeding.places] for table in standings.seeded_tables)
    return {team: seed for teams in qualified for seed, team in enumerate(teams, 1)}
