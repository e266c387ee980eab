"""Repeat a user's own league or a tournament, with any number of teams.

The original options are worked out from the stored format and schedule, so this works for any stored competition.
"""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from league import limits
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.formats.format import Format
from league.competition.formats.knockouts import rounds_for
from league.competition.games.postponing import as_first_scheduled
from league.competition.ranking.tally import percentage
from league.competition.scheduling.extra_games import games_per_team
from league.competition.scheduling.schedule import make_schedule
from league.competition.scheduling.swiss import most_swiss_rounds
from league.errors import LimitError
from league.notices import Notice, notice
from league.setup.entrants import assign_ids_and_codes
from league.setup.plans import Basics, Plan, check_size
from league.setup.season import SEEDED_AS_ONE, own_format
from league.setup.tournament import TournamentRequest, build_tournament

_A_YEAR = datetime.timedelta(weeks=52)  # so that game night stays on its weekday


def repeat_season(last: Competition, basics: Basics, teams: Sequence[Entrant]) -> Plan:
    """Return a plan of a user's own league with these teams, scheduled like its last season."""
    entrants, notices = assign_ids_and_codes(teams, limits.SEASON_TEAMS), list[Notice]()
    if _alignment(entrants) == _alignment(last.entrants):
        layout = last.format
        fixtures = _schedule(last, entrants, basics.seed, notices) if _was_generated(last) else _a_year_later(last)
    else:
        layout, fixtures = _playoffs(last, entrants, notices), _schedule(last, entrants, basics.seed, notices)
    layout = layout._replace(ladder=last.format.ladder, withdrawn_last=True, folded=())
    check_size(len(fixtures), layout)
    competition = Competition(
        **basics._asdict(), kind="season", format=layout, entrants=entrants, fixtures=fixtures, results={}
    )
    return Plan(competition, notices)


def repeat_tournament(last: Competition, basics: Basics, teams: Sequence[Entrant]) -> Plan:
    """Return a plan of a tournament like the last one.

    `teams` are in finishing order, which seeds them unless the last tournament was seeded by record.
    """
    as_seeded = [team.versions[0] for team in last.entrants]
    strengths = [percentage(team.wins, team.losses) for team in as_seeded]
    seeding = "record" if strengths == sorted(strengths, reverse=True) else "listed"
    request = replace(_tournament_request(last, len(teams)), seeding=seeding)

    def build(best_of: Sequence[int]) -> Competition:
        return build_tournament(
            basics, [team._replace(group=None) for team in teams], replace(request, best_of=best_of)
        )

    competition = build(_same_lengths(last.format, lambda: build(()).format))
    return Plan(competition._replace(format=competition.format._replace(ladder=last.format.ladder)), [])


def games_each(competition: Competition) -> list[int]:
    """Return each entrant's number of scheduled games."""
    games = games_per_team(competition.fixtures)
    return [games[entrant.id] for entrant in competition.entrants]


def pairings(fixtures: Sequence[Fixture]) -> list[tuple[int, int]]:
    """Return the visitor and the host of each game, which no postponement changes."""
    return [(one.visitor, one.home) for one in fixtures]


def _alignment(entrants: Sequence[Entrant]) -> list[tuple[str | None, str | None]]:
    return [(entrant.conference, entrant.division) for entrant in entrants]


def _was_generated(last: Competition) -> bool:
    """Check whether the schedule was generated, and not read from the user's file."""
    games = games_each(last)
    if last.dated or len(set(games)) > 1:
        return False
    return pairings(last.fixtures) == pairings(make_schedule(last.entrants, games, last.seed, None))


def _a_year_later(last: Competition) -> tuple[Fixture, ...]:
    fixtures = as_first_scheduled(last.fixtures)
    if any(one.date and (one.date + _A_YEAR).year not in limits.YEARS for one in fixtures):
        raise LimitError(f"The calendar ends with the year {limits.YEARS[-1]}; start a new league.")
    return tuple(one._replace(date=one.date and one.date + _A_YEAR) for one in fixtures)


def _schedule(last: Competition, entrants: Sequence[Entrant], seed: int, notices: list[Notice]) -> tuple[Fixture, ...]:
    """Generate a new schedule. If all teams met equally often, they do so again; otherwise each plays as many games."""
    before, rivals = Counter(filter(None, games_each(last))).most_common(1)[0][0], len(last.entrants) - 1
    is_balanced = before % rivals == 0 and len(set(_alignment(last.entrants))) == 1
    games = before // rivals * (len(entrants) - 1) if is_balanced else before + before * len(entrants) % 2
    if games != before:
        why = "so that all still meet equally often" if is_balanced else f"as {len(entrants)} teams need an even number"
        notices.append(notice("games", f"Each team plays {games} games, not {before}, {why}."))
    check_size(games * len(entrants) // 2)
    dates = [one.date for one in _a_year_later(last) if one.date]
    # Lengthen a calendar that is too short for the games, or a team would have to play twice in one day.
    span = (min(dates), max(*dates, min(dates) + datetime.timedelta(days=2 * games + 4))) if dates else None
    return make_schedule(entrants, [games] * len(entrants), seed, span)


def _playoffs(last: Competition, entrants: Sequence[Entrant], notices: list[Notice]) -> Format:
    """Return a format for the new teams, with as many playoff places as before if there are enough teams."""
    seeding, title = last.format.seeding, last.format.title
    tables = 1 if seeding.whole_field else len({entrant.table for entrant in last.entrants})
    before = seeding.places * tables if last.format.rounds else 0
    places = min(before, len(entrants))
    if places != before:
        notices.append(notice("playoffs", f"All {places} teams make the playoffs, which had {before} places."))
    best_of = _same_lengths(last.format, lambda: own_format(title, entrants, places, ()))
    layout = own_format(title, entrants, places, best_of)
    if layout.seeding.whole_field and not seeding.whole_field:
        notices.append(SEEDED_AS_ONE)
    return layout


def _series_lengths(layout: Format) -> list[int]:
    """Return the series length of each round, in the form of a request's `best_of`."""
    main_rounds = (
        one for one in layout.rounds if one.stage in ("playoffs", "winners") or (one.stage, one.number) == ("final", 1)
    )
    return [len(one.series[0].hosts) for one in main_rounds]


def _same_lengths(last: Format, new: Callable[[], Format]) -> list[int]:
    """Return the old series lengths for a new bracket. They are aligned at the final, so the final keeps its length."""
    if not (before := _series_lengths(last)):
        return []
    rounds = len(_series_lengths(new()))
    return ([before[0]] * rounds + before)[-rounds:]


def _tournament_request(last: Competition, size: int) -> TournamentRequest:
    """Work out the request that made a tournament, and adjust it for `size` teams."""
    layout, stages = last.format, {one.stage for one in last.format.rounds}
    request = TournamentRequest(name=last.name)
    if layout.opening == "swiss":
        is_default = layout.swiss_rounds == rounds_for(len(last.entrants))
        return replace(
            request, format="swiss", rounds=None if is_default else min(layout.swiss_rounds, most_swiss_rounds(size))
        )
    if layout.opening is None:
        if "winners" in stages:
            return replace(request, format="double")
        return replace(request, third_place="third-place" in stages and size >= 4, reseed=bool(layout.pools))
    tables = Counter(entrant.table for entrant in last.entrants)
    legs = len(last.fixtures) // sum(teams * (teams - 1) // 2 for teams in tables.values())
    if layout.opening == "regular":
        return replace(request, format="round-robin", legs=legs)
    groups = max(1, min(len(tables), size // 2))
    advance = max(1 if groups > 1 else 2, min(layout.seeding.places, size // groups))
    third_place = "third-place" in stages and groups * advance >= 4
    return replace(request, format="groups", legs=legs, groups=groups, advance=advance, third_place=third_place)
