"""Going on from year to year."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.errors import Field
from league.actions.competitions.starting import described
from league.actions.editing import Edit, added
from league.actions.games.sim import SimRequest, play_on
from league.actions.queries.history import keep_digests
from league.actions.support import guest_limits
from league.actions.support.access import Access, Outcome
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, DamageError, NameTakenError, OptionError, about
from league.notices import Notice, notice
from league.progress import Progress, silent
from league.real_leagues.franchises import franchise_key
from league.real_leagues.leagues import league_of
from league.setup.drafts import Draft
from league.setup.next_season.next_real import carried_over
from league.setup.next_season.planning import Finished, Newcomer, NextRequest, draft_next, following_seed
from league.setup.run_of_seasons import RunRequest, season_requests
from league.setup.season import draft_season
from league.store import competitions, differences, dynasties, loading, log
from league.store.competitions import Stored
from league.store.damage import as_damage
from league.store.dynasties import Member
from league.store.friends.invites import Invite
from league.text import counted

__all__ = [
    "Newcomer",
    "NextRequest",
    "NextSeason",
    "Run",
    "RunRequest",
    "next_season",
    "preview_next",
    "replay_run",
]

_DIGEST_STEPS = 2  # of a run's progress: a season takes about twice as long to digest as to play


@dataclass(frozen=True, kw_only=True)
class NextSeason(Outcome):
    """Its situation is the new season's, whose competition holds the off-season."""

    below: Sequence[Situation]  # the new seasons of the linked leagues


@dataclass(frozen=True, kw_only=True)
class Run(Outcome):
    """Its situation is the last season's."""

    champions: Sequence[tuple[str, str]]  # each season's label, and its champion's name


def preview_next(access: Access, request: NextRequest) -> list[Draft]:
    """What `next_season` would store, dice and all, or its refusal. The linked leagues' drafts follow the first."""
    with access.database.reading() as connection:
        return _drafted(connection, access.invite, request)[1]


def next_season(access: Access, request: NextRequest) -> NextSeason:
    with access.database.writing() as connection:
        members, drafts = _drafted(connection, access.invite, request)
        edits = [
            _added(connection, access, draft.competition, last) for last, draft in zip(members, drafts, strict=True)
        ]
    keep_digests(access, [member.key for member in members])
    notices: list[Notice] = []
    for edit, draft in zip(edits, drafts, strict=True):
        notices += [notice("done", f"Created {described(edit.situation)}."), *draft.notices]
    first, *below = (edit.situation for edit in edits)
    return NextSeason(situation=first, revision=edits[0].revision, changed=True, notices=tuple(notices), below=below)


def replay_run(access: Access, request: RunRequest, progress: Progress = silent) -> Run:
    """Play real seasons in a row as one dynasty. Each is stored whole as it ends, so stopping loses only one."""
    requests = season_requests(request)
    new = draft_season(replace(requests[0], follow=request.follow)).competition
    first, member, champions, games = new, None, [], 0
    steps = (1 + _DIGEST_STEPS) * len(requests)
    for done, year in enumerate(request.years, 1):
        with access.database.writing(create=True) as connection:
            for one in requests if member is None else ():
                _check_name(connection, one.name)
            edit = _added(connection, access, new, member)
            simmed = play_on(edit, SimRequest(competition=new.name, followed_too=True))
            members = dynasties.seasons_with(connection, edit.stored.key)
        member = members[-1]
        games += len(simmed.played)
        champions.append((league_of(request.league).label(year), new.entrants[simmed.situation.champion or 0].name))
        progress(done, steps)
        if done < len(requests):
            new = carried_over(new, draft_season(replace(requests[done], seed=following_seed(new, done))).competition)
    keep_digests(
        access, [one.key for one in members], lambda done, of: progress(steps - _DIGEST_STEPS * (of - done), steps)
    )
    stored = " to ".join(dict.fromkeys((first.name, new.name)))
    amount = f"{counted(len(requests), 'season')} and {counted(games, 'game')}"
    told = f"Played {amount}, stored as {stored} with seed {first.seed}."
    return Run(
        situation=simmed.situation,
        revision=simmed.revision,
        changed=True,
        notices=(notice("done", told),),
        champions=champions,
    )


def _check_name(connection: Connection, name: str) -> None:
    try:
        competitions.check_name_is_free(connection, name)
    except NameTakenError:
        advice = " to put before each year, or delete that one."
        raise NameTakenError(
            f"A competition called '{name}' already exists; give the run a ", Field("name"), advice
        ) from None


def _added(connection: Connection, access: Access, competition: Competition, last: Member | None) -> Edit:
    edit = added(connection, access, competition)
    if last:
        dynasties.follow(connection, last, edit.stored.key)
    return edit


def _drafted(connection: Connection, invite: Invite | None, request: NextRequest) -> tuple[list[Member], list[Draft]]:
    if request.to or request.name:
        guest_limits.check_host(invite, "exchange teams with other leagues, or choose a short name")
    names = competitions.names(connection)
    members: list[Member] = []
    tiers = []
    for at, name in enumerate([request.competition, *request.to]):
        with about("to" if at else "competition"):
            stored = competitions.read_named(connection, name)
            guest_limits.check_commissioner(connection, invite, stored.key)
            if (record := stored.competition.off_season) and (record.above or record.below):
                guest_limits.check_host(invite, "start the next season of a league that exchanges teams with others")
            *earlier, last = dynasties.seasons_with(connection, stored.key)
            if not at and request.seen not in (None, stored.revision):
                raise ChangedMeanwhileError(
                    f"Someone changed {name} meanwhile, so nothing was stored; look at it again first."
                )
            if last in members:
                raise OptionError(f"{names[stored.key]} cannot exchange teams with its own league; name another.")
            if last.key != stored.key:
                raise OptionError(
                    f"{names[stored.key]} has a following season already; go on from the latest, {names[last.key]}."
                )
        members.append(last)
        may_return = not at and (request.add or request.teams_file)
        franchises = _franchises(connection, earlier) if may_return else {}
        tiers.append(
            Finished(resolve(stored.competition), last.number, franchises, _first_fixtures(connection, stored))
        )
    return members, draft_next(request, tiers, names.values())


def _first_fixtures(connection: Connection, stored: Stored) -> tuple[Fixture, ...]:
    """Read from the log the dates that a league of the user's own began with. No other season uses them again."""
    competition = stored.competition
    if competition.year or not competition.dated:
        return ()
    with suppress(DamageError):  # a damaged log is no reason to end a dynasty
        for row in log.rows_where(connection, stored):
            if moved := row["before"].get("fixtures"):
                competition = differences.put_back(competition, {"fixtures": moved})
    return competition.fixtures


def _franchises(connection: Connection, seasons: Sequence[Member]) -> dict[str, Entrant]:
    """As each last played, by every name that it has had."""
    keys, latest = {}, {}
    with as_damage("an earlier season"):
        for setup in (loading.read_setup(connection, member.key)[0] for member in seasons):
            for team in setup.entrants:
                key = keys[team.name] = franchise_key(setup, team)
                latest[key] = team._replace(franchise=key)
    return {name: latest[key] for name, key in keys.items()}
