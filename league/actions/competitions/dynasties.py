"""Continue a competition from year to year as a dynasty."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.errors import Field
from league.actions.competitions.starting import describe_competition
from league.actions.editing import Edit, add_and_edit
from league.actions.games.sim import SimRequest, sim_and_save
from league.actions.queries.history import store_digests
from league.actions.support import guest_limits
from league.actions.support.access import Access, Outcome
from league.actions.teams.drafting import caught_up, save_picks
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import ChangedMeanwhileError, DamageError, NameTakenError, OptionError, errors_for_field
from league.notices import Notice, notice
from league.progress import Progress, silent
from league.real_leagues.franchises import franchise_key
from league.real_leagues.leagues import league_of
from league.setup.next_season.next_real import carry_over
from league.setup.next_season.planning import FinishedSeason, Newcomer, NextRequest, next_season_seed, plan_next
from league.setup.plans import Plan
from league.setup.run_of_seasons import RunRequest, season_requests
from league.setup.season import plan_season
from league.store import competitions, differences, dynasties, loading, log
from league.store.competitions import Stored
from league.store.damage import as_damage
from league.store.dynasties import Member
from league.store.friends.invites import Invite
from league.text import count_of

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

_DIGEST_STEPS = 2  # progress steps for each digest, which takes about twice as long as playing the season


@dataclass(frozen=True, kw_only=True)
class NextSeason(Outcome):
    """Holds the outcome of `next_season`. `situation` is the new season, whose competition has the off-season."""

    below: Sequence[Situation]  # the new seasons of the linked leagues


@dataclass(frozen=True, kw_only=True)
class Run(Outcome):
    """Holds the outcome of `replay_run`. `situation` is the last season."""

    champions: Sequence[tuple[str, str]]  # each season's label, and its champion's name


def preview_next(access: Access, request: NextRequest) -> list[Plan]:
    """Return the plans that `next_season` would store, with the same dice, or raise the same error.

    The requested league's plan comes first, followed by those of the linked leagues.
    """
    with access.database.reading() as connection:
        return _plan_next_seasons(connection, access.invite, request)[1]


def next_season(access: Access, request: NextRequest) -> NextSeason:
    """Start the season that follows a finished one, together with those of any linked leagues."""
    with access.database.writing() as connection:
        members, plans = _plan_next_seasons(connection, access.invite, request)
        edits = [
            _add_season(connection, access, plan.competition, last) for last, plan in zip(members, plans, strict=True)
        ]
        picked = caught_up(edits[0], edits[0].competition)
        # The computer's first picks in a keeper league are a change of their own, so that they can be undone.
        picks = save_picks(edits[0], picked) if picked != edits[0].competition else None
    store_digests(access, [member.key for member in members])
    notices: list[Notice] = []
    for edit, plan in zip(edits, plans, strict=True):
        notices += [notice("done", f"Created {describe_competition(edit.situation)}."), *plan.notices]
    first, *below = (edit.situation for edit in edits)
    revision = edits[0].revision
    if picks:
        first, revision, notices = picks.situation, picks.revision, [*notices, *picks.notices]
    return NextSeason(situation=first, revision=revision, changed=True, notices=tuple(notices), below=below)


def replay_run(access: Access, request: RunRequest, progress: Progress = silent) -> Run:
    """Play consecutive real seasons as one dynasty. Each is stored as it ends, so an interruption loses only one."""
    requests = season_requests(request)
    new = plan_season(replace(requests[0], follow=request.follow)).competition
    first, member, champions, games = new, None, [], 0
    steps = (1 + _DIGEST_STEPS) * len(requests)
    for done, year in enumerate(request.years, 1):
        with access.database.writing(create=True) as connection:
            if member is None:
                for one in requests:
                    _check_name(connection, one.name)
            edit = _add_season(connection, access, new, member)
            simmed = sim_and_save(edit, SimRequest(competition=new.name, followed_too=True))
            members = dynasties.seasons_with(connection, edit.stored.key)
        member = members[-1]
        games += len(simmed.played)
        champion = new.entrants[simmed.situation.champion or 0]
        champions.append((league_of(request.league).label(year), champion.name))
        progress(done, steps)
        if done < len(requests):
            next_request = replace(requests[done], seed=next_season_seed(new, done))
            new = carry_over(new, plan_season(next_request).competition)

    def digest_progress(done: int, total: int) -> None:
        progress(steps - _DIGEST_STEPS * (total - done), steps)

    store_digests(access, [one.key for one in members], digest_progress)
    stored = " to ".join(dict.fromkeys((first.name, new.name)))
    amount = f"{count_of(len(requests), 'season')} and {count_of(games, 'game')}"
    message = f"Played {amount}, saved as {stored} with dice seed {first.seed}."
    return Run(
        situation=simmed.situation,
        revision=simmed.revision,
        changed=True,
        notices=(notice("done", message),),
        champions=champions,
    )


def _check_name(connection: Connection, name: str) -> None:
    try:
        competitions.check_name_is_free(connection, name)
    except NameTakenError:
        advice = " to put before each year, or delete that one."
        raise NameTakenError(
            f"A season or tournament called '{name}' already exists; give the run a ", Field("name"), advice
        ) from None


def _add_season(connection: Connection, access: Access, competition: Competition, last: Member | None) -> Edit:
    """Store a competition, as the season after `last` if that is given."""
    edit = add_and_edit(connection, access, competition)
    if last:
        dynasties.add_next_season(connection, last, edit.stored.key)
    return edit


def _plan_next_seasons(
    connection: Connection, invite: Invite | None, request: NextRequest
) -> tuple[list[Member], list[Plan]]:
    """Check the request, and return each league's last season and the plan of its next one."""
    if request.to or request.name:
        guest_limits.check_host(invite, "exchange teams with other leagues, or choose a short name")
    names = competitions.names(connection)
    members: list[Member] = []
    tiers = []
    for tier, name in enumerate([request.competition, *request.to]):
        with errors_for_field("to" if tier else "competition"):
            stored = competitions.read_named(connection, name)
            guest_limits.check_commissioner(connection, invite, stored.key)
            if (record := stored.competition.off_season) and (record.above or record.below):
                guest_limits.check_host(invite, "start the next season of a league that exchanges teams with others")
            *earlier, last = dynasties.seasons_with(connection, stored.key)
            if not tier and request.seen not in (None, stored.revision):
                raise ChangedMeanwhileError(
                    f"Someone changed {name} meanwhile, so nothing was saved; look at it again first."
                )
            if last in members:
                raise OptionError(f"{names[stored.key]} cannot exchange teams with its own league; name another.")
            if last.key != stored.key:
                raise OptionError(
                    f"{names[stored.key]} has a following season already; continue from the latest, {names[last.key]}."
                )
        members.append(last)
        may_return = not tier and (request.add or request.teams_file)
        franchises = _franchises_by_name(connection, earlier) if may_return else {}
        tiers.append(
            FinishedSeason(resolve(stored.competition), last.number, franchises, _first_fixtures(connection, stored))
        )
    return members, plan_next(request, tiers, names.values())


def _first_fixtures(connection: Connection, stored: Stored) -> tuple[Fixture, ...]:
    """Return the fixtures that a made-up league with dates began with, before any game was postponed.

    The log has the moves that were made before `first_dates` was stored, and `first_dates` has those from before a
    restore. Other kinds of competition do not reuse their fixtures, and get none.
    """
    competition = stored.competition
    if competition.year or not competition.dated:
        return ()
    with suppress(DamageError):  # a damaged log is no reason to end a dynasty
        for row in log.rows_where(connection, stored):
            if moved := {key: old for key, old in row["before"].items() if key in ("fixtures", "first_dates")}:
                competition = differences.revert(competition, moved)
    numbered = enumerate(competition.fixtures, 1)
    return tuple(one._replace(date=competition.first_dates.get(number, one.date)) for number, one in numbered)


def _franchises_by_name(connection: Connection, seasons: Sequence[Member]) -> dict[str, Entrant]:
    """Map every name that a franchise has had to its entrant in the last season that it played."""
    keys, latest = {}, {}
    with as_damage("an earlier season"):
        for setup in (loading.read_setup(connection, member.key)[0] for member in seasons):
            for team in setup.entrants:
                key = keys[team.name] = franchise_key(setup, team)
                latest[key] = team._replace(franchise=key)
    return {name: latest[key] for name, key in keys.items()}
