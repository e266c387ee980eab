"""Read a JSON export back into a competition, and validate everything in it."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from engine.errors import InputError, WayOut, quote_input
from engine.players.cards import Card, pack
from league import limits
from league.archive.export import EXPORT_FORMAT, team_code
from league.archive.shapes import Effect, Export, ListedGame, PlayerCard, Team
from league.archive.upgrading import upgrade_competition
from league.competition.facts import Competition, Entrant, Fixture, Result
from league.competition.formats.format import format_from_data
from league.competition.moves import draft_from_data, moves_from_data
from league.competition.naming import name_key
from league.competition.off_season import off_season_from_data
from league.competition.resolver import resolve
from league.competition.team_versions import TeamVersion, pack_versions
from league.competition.typed_cards import as_typed, card_problems
from league.competition.validation import check_facts, result_problems
from league.competition.worth import Contribution, MoveEffect, pack_effect
from league.errors import FileError, InvalidFactsError, LimitError
from league.isolation import allow_more_time, run_reader
from league.market.drafting import check_pool
from league.real_leagues.teams import all_teams
from league.uploads import Upload

_GIVE_AN_EXPORT = ("give ", WayOut("export", "a league that was exported as JSON"), ".")
_TRY_AGAIN = "export it again, or use an earlier copy"
_SECONDS_PER_GAME = 0.000_4  # about three times as long as checking one game takes


class Archive(NamedTuple):
    """Holds the competitions that one export contains."""

    competition: Competition  # the one that was exported
    dynasty: dict[int, Competition]  # all seasons by number, that one included; empty if it had no dynasty


def read_archive(upload: Upload) -> Archive:
    """Return the competitions in a JSON export, once every fact in it has been checked."""
    return run_reader(partial(_read, upload), [upload], way_out=_TRY_AGAIN)


def _read(upload: Upload) -> Archive:
    data = _parse(upload)
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise FileError(f"{upload.name} is not an hmb export; ", *_GIVE_AN_EXPORT)
    if version > EXPORT_FORMAT:
        raise FileError(f"A newer version of hmb wrote {upload.name} (format {version}); upgrade hmb to restore it.")
    try:
        competition = _validated_competition(data)
        archive = Archive(competition=competition, dynasty=_build_dynasty(competition, data.get("dynasty", ())))
    except msgspec.ValidationError as error:
        cause = _describe_shape_error(error)
    except UnicodeEncodeError:
        cause = "it contains an incomplete character"
    except (InvalidFactsError, InputError) as error:
        cause = str(error).partition(";")[0].rstrip(".")
    except (LookupError, OverflowError):
        cause = "its structure does not fit its teams"
    else:
        return archive
    raise FileError(f"{upload.name} is damaged: {cause[0].lower()}{cause[1:]}; {_TRY_AGAIN}.")


def _validated_competition(data: dict[str, Any]) -> Competition:
    """Build one competition from its exported data, and validate it."""
    export = msgspec.convert(data, Export)
    allow_more_time(len(export.games) * _SECONDS_PER_GAME)
    competition = _build_competition(export, data["structure"])._replace(
        off_season=off_season_from_data(data.get("off_season"))
    )
    if export.absences is None:
        format_1_teams = [index for index, team in enumerate(export.teams) if team.cards is None]
        competition = upgrade_competition(competition, format_1_teams)
    check_facts(competition)
    check_pool(competition)
    _check_agreement(export, competition)
    return competition


def _build_dynasty(exported: Competition, listed: Sequence[dict[str, Any]]) -> dict[int, Competition]:
    """Return the seasons of a dynasty by number. An item that holds only a number stands for `exported`."""
    seasons = {one["number"]: _validated_competition(one) if len(one) > 1 else exported for one in listed}
    names = {name_key(season.name) for season in seasons.values()}
    if listed and (len(names) < len(listed) or exported not in seasons.values()):
        raise InvalidFactsError("a season of its dynasty is missing or is in it twice")
    return dict(sorted(seasons.items()))


def _parse(upload: Upload) -> Any:
    if len(upload.content) > limits.EXPORT_BYTES:
        raise LimitError(f"{upload.name} is larger than any export can be; ", *_GIVE_AN_EXPORT)
    try:
        return json.loads(upload.content)  # unlike msgspec, this reads the UTF-16 that PowerShell's > writes
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise FileError(f"{upload.name} is damaged or is not JSON{place}; {_TRY_AGAIN}.") from None


def _describe_shape_error(error: msgspec.ValidationError) -> str:
    """Reword an error from msgspec as a clause for users, with list items counted from 1."""
    problem, _, path = str(error).partition(" - at `$.")
    problem = "a control character" if "matching regex" in problem else problem[:80].replace("`", "'")
    problem = problem.replace("Object missing required field", "there is no")
    place = re.sub(r"\[([0-9]+)\]", lambda index: f" no. {int(index[1]) + 1}", path.rstrip("`").replace(".", ", "))
    return f"{problem[0].lower()}{problem[1:]}" + (f" (in {place})" if place else "")


def _build_competition(export: Export, structure: dict[str, Any]) -> Competition:
    ids = {team.code: index for index, team in enumerate(export.teams)}

    def team_id(code: str) -> int:
        if code not in ids:
            raise InvalidFactsError(f"{quote_input(code)} is not among its teams")
        return ids[code]

    results = {game.id: result for game in export.games if (result := _build_result(game, team_id))}
    results |= {
        one.id: Result(visitor=team_id(one.visitor), home=team_id(one.home), status="dropped") for one in export.dropped
    }
    return Competition(
        name=export.name,
        kind=export.kind,
        seed=export.seed,
        rules=export.rules,
        format=format_from_data(structure),
        entrants=tuple(_build_entrant(index, one) for index, one in enumerate(export.teams)),
        fixtures=tuple(
            Fixture(round=one.round, date=one.date, visitor=team_id(one.visitor), home=team_id(one.home))
            for one in export.schedule
        ),
        results=results,
        settlements=tuple(tuple(map(team_id, codes)) for codes in export.settlements),
        title=export.title,
        followed=tuple(map(team_id, dict.fromkeys(export.followed))),
        notes={game.id: game.note for game in export.games if game.note},
        server_dice=export.server_dice,
        absences=export.absences or "nightly",
        moves=moves_from_data(msgspec.to_builtins(export.moves)),
        draft=draft_from_data(msgspec.to_builtins(export.draft)),
        trade_deadline=export.trade_deadline,
        first_dates=dict(export.first_dates),
        year=export.year,
        regular_season_end=export.eve,
        tiebreakers=tuple(
            Result(
                visitor=team_id(one.visitor),
                home=team_id(one.home),
                visitor_points=one.visitor_points,
                home_points=one.home_points,
                date=one.date,
            )
            for one in export.tiebreakers
        ),
    )


def _build_entrant(index: int, team: Team) -> Entrant:
    if team.origin is not None and team.origin not in (real.origin for real in all_teams()):
        raise InvalidFactsError(f"team {index + 1} comes from a season that this version does not know")
    facts = {field: value for field, value in msgspec.structs.asdict(team).items() if field in Entrant._fields}
    return _with_cards(Entrant(id=index, **facts), team)


def _build_result(game: ListedGame, team_id: Callable[[str], int]) -> Result | None:
    """Return a game's final or unfinished result, or None if the game has not started."""
    visitor, home = team_id(game.visitor), team_id(game.home)
    if game.visitor_points is None and game.home_points is None:
        begun = Result(visitor=visitor, home=home, status="begun", rolls=game.begun, versions=game.versions)
        return begun._replace(injuries=game.injuries) if game.begun else None
    if game.visitor_points is None or game.home_points is None:
        raise InvalidFactsError(f"game {game.id} has a score for only one team")
    return Result(
        visitor=visitor,
        home=home,
        visitor_points=game.visitor_points,
        home_points=game.home_points,
        lines=game.lines,
        rolls=game.rolls,
        date=game.own_date,
        own_host=game.own_host,
        versions=game.versions,
        injuries=game.injuries,
    )


def _check_agreement(export: Export, competition: Competition) -> None:
    """Check that the games and the champion listed in the file are those that follow from its facts."""
    situation = resolve(competition)
    if problems := result_problems(situation):
        raise InvalidFactsError(next(iter(problems.values())))
    for game, listed in zip_longest(situation.games, export.games):
        if game is None:
            raise InvalidFactsError("it lists games that its results do not lead to")
        teams = (team_code(situation, team) for team in (game.visitor, game.home, game.forfeited_by))
        in_file = listed and (
            listed.id,
            listed.stage,
            listed.round,
            listed.date,
            listed.visitor,
            listed.home,
            listed.forfeit,
        )
        if in_file != (game.number, game.stage, game.round, game.date, *teams):
            raise InvalidFactsError(f"game {game.number} is missing or does not agree with the schedule and results")
    if export.champion != team_code(situation, situation.champion):
        raise InvalidFactsError("its champion does not match its results")


def _with_cards(entrant: Entrant, team: Team) -> Entrant:
    """Give an entrant its cards and earlier versions."""
    which = f"team {entrant.id + 1}"
    earlier = (
        TeamVersion(
            one.wins,
            one.losses,
            one.roles,
            one.coach,
            _pack_cards(one.cards, f"version {number} of {which}"),
            _pack_effect(one.move_effect),
            one.own_wins,
        )
        for number, one in enumerate(team.earlier_versions)
    )
    return entrant._replace(
        packed_versions=pack_versions(earlier),
        packed_cards=_pack_cards(team.cards or (), which),
        packed_effect=_pack_effect(team.move_effect),
    )


def _pack_effect(listed: Effect | None) -> str:
    if listed is None:
        return ""
    shift, stand_ins, total_share, total_minutes = listed
    return pack_effect(
        MoveEffect(shift, tuple((player, Contribution(*one)) for player, one in stand_ins), total_share, total_minutes)
    )


def _pack_cards(listed: Sequence[PlayerCard], whose: str) -> str:
    """Validate a team's cards and pack them for storage. `whose` names the team in an error message."""
    cards = tuple(Card(**msgspec.to_builtins(card)) for card in listed)
    for problem in card_problems([as_typed(card) for card in cards]):
        raise InvalidFactsError(f"card {problem.place + 1} of {whose} is wrong, as {problem.words}")
    return pack(cards)
