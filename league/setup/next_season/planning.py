"""Plan the next season of a dynasty, or the next seasons of several linked leagues."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import Field, WayOut
from engine.players.cards import Card, pack
from engine.rules.dice import Dice
from league import limits
from league.bounds import seed_or_random
from league.competition.card_seasons import season_of
from league.competition.facts import Competition, Entrant, Fixture
from league.competition.naming import name_key
from league.competition.off_season import Departure, Link, Move, OffSeason, Rerating, Strength
from league.competition.situation import Situation
from league.errors import GameError, LimitError, OptionError, errors_for_field
from league.importing.reading import ImportSummary
from league.market.keepers import is_keeper_league, with_keepers
from league.notices import notice
from league.setup.absences import absences_after
from league.setup.next_season.last_season import check_next_season_exists
from league.setup.next_season.next_field import Club, Newcomer, add_and_drop, returning_clubs
from league.setup.next_season.next_names import next_name, next_title
from league.setup.next_season.next_real import next_real_season
from league.setup.next_season.next_teams_file import check_one_team_per_franchise, clubs_from_file
from league.setup.next_season.relegation import promote_and_relegate
from league.setup.next_season.repeating import repeat_season, repeat_tournament
from league.setup.plans import Basics, Plan
from league.setup.players import with_players
from league.text import validate_name, validate_text
from league.uploads import Upload

__all__ = ["FinishedSeason", "Newcomer", "NextRequest", "next_season_seed", "plan_next"]


@dataclass(frozen=True, kw_only=True)
class NextRequest:
    competition: str  # the name of the last season
    seen: int | None = None  # the revision that the user saw, if it must not have changed
    name: str | None = None
    title: str = ""
    strength: Strength | None = None  # by default made-up teams drift, and real ones keep their records
    teams_file: Upload | None = None  # lists every team of the new season
    add: Sequence[Newcomer] = ()
    drop: Sequence[str] = ()
    relegate: int | None = None
    to: Sequence[str] = ()  # the last seasons of the leagues below, from the top down
    seed: int | None = None  # by default it is derived from the last season's seed


class FinishedSeason(NamedTuple):
    """Holds the last season of a dynasty, with what the next season needs to know about the earlier ones."""

    situation: Situation
    number: int = 1
    earlier: Mapping[str, Entrant] = {}  # each franchise as it last played in an earlier season, by every name it had
    first_fixtures: tuple[Fixture, ...] = ()  # its schedule before any game was moved, if that is known


def next_season_seed(last: Competition, number: int) -> int:
    """Derive the next season's seed from the last season's seed and number."""
    return 100_000 + Dice(last.seed, "next season", number).below(900_000)


def plan_next(request: NextRequest, tiers: Sequence[FinishedSeason], taken: Collection[str] = ()) -> list[Plan]:
    """Return the next season of the request's competition, and then that of each league below it.

    `taken` holds the names of the stored competitions.
    """
    _check_request(request, tiers)
    basics = _basics(request, tiers, taken)
    situations = [tier.situation for tier in tiers]
    if year := (top := situations[0].competition).year:
        return [_with_kept_players(situations[0], next_real_season(top, year, basics[0]))]
    before = [returning_clubs(one, request.strength, own.seed) for one, own in zip(situations, basics, strict=True)]
    moved = promote_and_relegate(situations, before, request.relegate or 0) if request.to else before
    clubs, understood = _apply_team_changes(request, situations[0], moved[0])
    plans, links = [], [Link(name=one.name, seed=one.seed) for one in basics]
    for at, field in enumerate([clubs, *moved[1:]]):
        with errors_for_field("teams_file" if request.teams_file else "add" if request.add else "drop"):
            plan = _build_season(tiers[at], basics[at], field)
        gone = (Departure(old.team.name, _move_of(old, moved)) for old in before[at] if not _is_among(old, field))
        assert plan.competition.off_season
        record = plan.competition.off_season._replace(
            departures=tuple(gone),
            exchanged=request.relegate or 0,
            above=links[at - 1] if at else None,
            below=links[at + 1] if links[at + 1 :] else None,
        )
        plans.append(plan._replace(competition=plan.competition._replace(off_season=record)))
    notices = [*understood.notices, *plans[0].notices]
    if top.off_season and top.off_season.exchanged and not request.to:
        advice = (", delete the new season and start it again from the top league with ", Field("relegate"), ".")
        notices.append(notice("linked", "No teams went up or down this time; if you wanted them to", *advice))
    return [_with_kept_players(situations[0], Plan(plans[0].competition, notices, understood.files)), *plans[1:]]


def _with_kept_players(finished: Situation, plan: Plan) -> Plan:
    """Return a keeper league's plan with its players and its draft, and any other plan as it is."""
    if not is_keeper_league(finished.competition):
        return plan
    competition, notices = with_keepers(finished, plan.competition)
    return plan._replace(competition=competition, notices=[*plan.notices, *notices])


def _check_request(request: NextRequest, tiers: Sequence[FinishedSeason]) -> None:
    if request.strength not in (None, "keep", "drift"):
        raise OptionError("There is no ", Field("strength"), f" '{request.strength}'; choose keep or drift.")
    if (request.relegate is None) == bool(request.to):
        given, missing = ("to", "relegate") if request.to else ("relegate", "to")
        raise OptionError(Field(given), " goes with ", Field(missing), "; give both, or neither.")
    changes = [field for field in ("teams_file", "add", "drop", "to") if getattr(request, field)]
    if request.teams_file and (request.add or request.drop):
        raise OptionError(Field("teams_file"), " lists every team; leave ", Field(changes[1]), " out.")
    for situation, number, *_ in tiers:
        last = situation.competition
        if situation.champion is None:
            raise GameError(
                f"{last.name} has no champion yet, so no season can follow; ", WayOut("sim", "play the rest"), " first."
            )
        if number >= limits.DYNASTY_SEASONS:
            raise LimitError(f"A dynasty has at most {limits.DYNASTY_SEASONS:,} seasons; start a new one.")
        if last.year and (needless := changes + ["strength"] * (request.strength == "drift")):
            real = f"The real season after {last.name} brings its own teams and records; leave "
            raise OptionError(real, Field(needless[0]), " out.")
        if is_keeper_league(last) and request.strength == "drift":
            why = f"{last.name} is a keeper league, so its players decide its ratings; leave "
            raise OptionError(why, Field("strength"), " out.")
        if is_keeper_league(last) and request.to:
            why = f"{last.name} is a keeper league, so its teams cannot go to another league; leave "
            raise OptionError(why, Field("relegate"), " out.")
        check_next_season_exists(last)


def _basics(request: NextRequest, tiers: Sequence[FinishedSeason], taken: Collection[str]) -> list[Basics]:
    """Return the name, title, seed, rules and absences of each league's next season."""
    found: list[Basics] = []
    for at, (situation, number, *_) in enumerate(tiers):
        last = situation.competition
        seed = next_season_seed(last, number) if request.seed is None else seed_or_random(request.seed)
        name, title = next_name(last, number, [*taken, *(one.name for one in found)]), next_title(last, number)
        if at:
            seed = Dice(seed, "league below", at).below(900_000) + 100_000
        else:
            if request.name is not None:
                with errors_for_field("name"):
                    name = validate_name(request.name, "competition")
                title = title if last.title else None
            with errors_for_field("title"):
                title = validate_text(request.title, "title", limits.TITLE_LENGTH) or title
        title = None if title == name else title
        found.append(Basics(name=name, title=title, seed=seed, rules=last.rules, absences=absences_after(last)))
    return found


def _apply_team_changes(
    request: NextRequest, situation: Situation, clubs: list[Club]
) -> tuple[list[Club], ImportSummary]:
    """Apply the request's teams file, or its added and dropped teams, to the returning clubs."""
    if request.teams_file is None:
        return add_and_drop(clubs, request.add, request.drop), ImportSummary()
    is_season, tally = situation.competition.kind == "season", situation.standings.tally
    results = {(one.id, tally.wins[one.id], tally.losses[one.id]) for one in situation.competition.entrants}
    with errors_for_field("teams_file"):
        most = limits.SEASON_TEAMS if is_season else limits.TOURNAMENT_TEAMS
        return clubs_from_file(clubs, request.teams_file, results, most, aligned=is_season)


def _build_season(tier: FinishedSeason, basics: Basics, clubs: Sequence[Club]) -> Plan:
    """Build one league's next season from its clubs."""
    last, clubs = tier.situation.competition, _link_absent_franchises(clubs, tier.earlier)
    teams = [club.team for club in clubs]
    by_name = {club.team.name: club for club in clubs}
    if last.kind == "season":
        plan = repeat_season(last._replace(fixtures=tier.first_fixtures or last.fixtures), basics, teams)
    else:
        teams.sort(key=lambda team: _seeding_key(by_name[team.name]))
        plan = repeat_tournament(last, basics, teams)
    own = [by_name[team.name] for team in plan.competition.entrants]
    # A returning team keeps its roster as it is, even if the user emptied it.
    entrants = tuple(
        team if club.old and team.origin == club.old.origin else with_players([team], last.rules)[0]
        for team, club in zip(plan.competition.entrants, own, strict=True)
    )
    competition = plan.competition._replace(
        entrants=tuple(map(_with_unique_player_ids, entrants)),
        followed=tuple(at for at, club in enumerate(own) if club.followed),
        server_dice=last.server_dice,
        trade_deadline=0 if last.trade_deadline == 0 else None,  # "off" carries over, but a day does not
        off_season=OffSeason(teams=tuple(map(_rerating, own))),
    )
    return plan._replace(competition=competition)


def _with_unique_player_ids(team: Entrant) -> Entrant:
    """Give each made-up player who has changed teams an id that no new player can get.

    A new season forgets former players, so the old team may use the number again. The id still begins with that
    team's code, by which the history follows the career.
    """

    def renumbered(card: Card) -> Card:
        if card.lasting_id is None or season_of(card.lasting_id) is not None:
            return card
        first_team = card.lasting_id.rpartition("-")[0]
        return card._replace(lasting_id=f"{first_team}-{team.id + 1}.{card.serial + 1}")

    cards = tuple(map(renumbered, team.cards))
    return team if cards == team.cards else team._replace(packed_cards=pack(cards))


def _seeding_key(club: Club) -> tuple[int, int]:
    """Return a sort key for seeding: relegated teams, then returning teams, then promoted teams, then newcomers."""
    return {"relegated": 0, None: 1 if club.old else 3, "promoted": 2, "back": 3}[club.came], club.place or 0


def _rerating(club: Club) -> Rerating:
    old = club.old
    return Rerating(
        name=club.team.name,
        rating=club.team.rating,
        was=old.rating if old else None,
        place=club.place,
        drift=club.drift,
        formerly=old.name if old and old.name != club.team.name else None,
        came=club.came,
    )


def _is_among(club: Club, clubs: Sequence[Club]) -> bool:
    return any(other.old is club.old for other in clubs)


def _move_of(club: Club, fields: Sequence[Sequence[Club]]) -> Move | None:
    """Return whether a club that left its league was promoted or relegated, or None if it was neither."""
    came = next(other.came for clubs in fields for other in clubs if other.old is club.old)
    return None if came == "back" else came


def _link_absent_franchises(clubs: Sequence[Club], earlier: Mapping[str, Entrant]) -> list[Club]:
    """Link each newcomer to an absent franchise that once had its name.

    `earlier` holds each franchise as it last played, by name.
    """
    present = {club.team.franchise for club in clubs}
    absent = {name_key(name): team for name, team in earlier.items() if team.franchise not in present}
    pairs = [(club, None if club.old else absent.get(name_key(club.team.name))) for club in clubs]
    check_one_team_per_franchise([(club.team, Club(was)) for club, was in pairs if was])
    return [club._replace(team=_with_inheritance(club.team, was), came="back") if was else club for club, was in pairs]


def _with_inheritance(team: Entrant, was: Entrant) -> Entrant:
    """Return a team with the franchise, owner, colors, players and era that it inherits from the team that it `was`."""
    team = team._replace(franchise=was.franchise, owner=team.owner or was.owner, colors=team.colors or was.colors)
    if team.origin:  # a real team brings its own players
        return team
    return team.in_era_of(was)._replace(
        pace=team.pace,
        packed_cards=was.packed_cards,
        packed_effect=was.effect_without_shift,
        coach=was.coach,
        roles=team.roles or was.roles,
    )
