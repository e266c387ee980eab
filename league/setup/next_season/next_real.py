"""Set up the real season that follows another real season."""

from collections import Counter
from dataclasses import replace

from league.competition.facts import Competition
from league.competition.off_season import Departure, OffSeason, Rerating
from league.market.keepers import is_keeper_league
from league.notices import Notice, notice
from league.real_leagues.franchises import franchise_key
from league.real_leagues.real_opponents import real_meetings
from league.real_leagues.teams import teams_of
from league.setup.next_season.repeating import games_each, pairings
from league.setup.plans import Basics, Plan
from league.setup.season import SeasonRequest, plan_season
from league.text import join_few


def next_real_season(last: Competition, year: int, basics: Basics) -> Plan:
    """Return a plan of the real season after `year`, set up in the same way as the last one."""
    request = SeasonRequest(
        name=basics.name,
        title=basics.title or "",
        year=year + 1,
        league=last.format.league,
        rules=basics.rules,
        absences=basics.absences,
        seed=basics.seed,
    )
    notices: list[Notice] = []
    if last.format.opening is None:
        request = replace(request, playoffs_only=True)
    elif games := _chosen_length(last, year):
        request = replace(request, games=games + games * len(teams_of(year + 1, request.league)) % 2)
        notices.append(notice("games", f"Each team plays {request.games} games, as {last.name} had {games}."))
    elif last.format.real_opponents or _met_as_in_history(last, year):
        request = replace(request, real_opponents=True)
    plan = plan_season(request)
    competition = carry_over(last, plan.competition)
    kept = {franchise_key(competition, competition.entrants[team]) for team in competition.followed}
    if gone := [
        last.entrants[team].name for team in last.followed if franchise_key(last, last.entrants[team]) not in kept
    ]:
        notices.append(notice("followed", f"You no longer follow {join_few(gone)}, who are not in this season."))
    has_other_rosters = any(team.packed_effect for team in last.entrants)
    if has_other_rosters and not is_keeper_league(last):
        notices.append(notice("rosters", f"The teams have their real players again, not those of {last.name}."))
    return Plan(competition, [*plan.notices, *notices])


def carry_over(last: Competition, new: Competition) -> Competition:
    """Return the new season with the last one's owners, colors, followed teams and dice setting, and its off-season."""
    before = {franchise_key(last, entrant): entrant for entrant in last.entrants}
    pairs = [(entrant, before.pop(franchise_key(new, entrant), None)) for entrant in new.entrants]
    changes = tuple(
        Rerating(
            name=team.name,
            rating=team.rating,
            was=old.rating if old else None,
            formerly=old.name if old and old.name != team.name else None,
        )
        for team, old in pairs
    )
    now = {old.id: team.id for team, old in pairs if old}
    return new._replace(
        entrants=tuple(team._replace(owner=old.owner, colors=old.colors) if old else team for team, old in pairs),
        followed=tuple(now[team] for team in last.followed if team in now),
        server_dice=last.server_dice,
        trade_deadline=0 if last.trade_deadline == 0 else None,  # "off" carries over, but a day does not
        off_season=OffSeason(teams=changes, departures=tuple(Departure(name=old.name) for old in before.values())),
    )


def _chosen_length(last: Competition, year: int) -> int | None:
    """Return the number of games per team if the user chose it, or None if the season had its real length."""
    real = {team.wins + team.losses for team in teams_of(year, last.format.league)}
    games = set(games_each(last))
    return games.pop() if len(games) == 1 and not games & real else None


def _met_as_in_history(last: Competition, year: int) -> bool:
    """Check whether the teams met as often as in history, and not just because a generated schedule happens to."""
    league = last.format.league
    hosted = enumerate(real_meetings(league, year))
    real = Counter({(home, visitor): games for home, row in hosted for visitor, games in enumerate(row)})
    if Counter((fixture.home, fixture.visitor) for fixture in last.fixtures) != real:
        return False
    ordinary = plan_season(SeasonRequest(name=last.name, year=year, league=league, seed=last.seed))
    return pairings(ordinary.competition.fixtures) != pairings(last.fixtures)
