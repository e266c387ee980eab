"""A JSON export back to a competition, trusting nothing in it."""

import datetime
import json
from typing import Any

from engine.errors import InputError
from league import limits
from league.competition.facts import Competition, Entrant, Fixture, Game, Result
from league.competition.format_data import format_from_data
from league.competition.resolver import resolve
from league.competition.soundness import UnsoundError, check_facts, result_problems
from league.errors import FileError, LimitError
from league.history.teams import all_teams
from league.uploads import Upload

EXPORT_FORMAT = 1

Data = dict[str, Any]


def read_archive(upload: Upload) -> Competition:
    data = _parse(upload)
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise FileError(f"{upload.name} is not an hmb export; give a file made by 'export --format json'.")
    if version > EXPORT_FORMAT:
        raise FileError(f"A newer version of hmb wrote {upload.name} (format {version}); upgrade hmb to restore it.")
    try:
        competition = _competition(data)
        check_facts(competition)
        _check_agreement(data, competition)
    except (UnsoundError, InputError) as error:
        cause = str(error).rstrip(".")
    except KeyError as error:
        cause = f"it has no {str(error)[:40]} where one is needed"
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError, RecursionError):
        cause = "a value is not of the kind that belongs there"
    else:
        return competition
    raise FileError(f"{upload.name} is damaged: {cause}; export it again, or use an earlier copy.")


def _parse(upload: Upload) -> Any:
    too_large = LimitError(
        f"{upload.name} is larger than any export can be; give a file made by 'export --format json'."
    )
    try:
        if len(upload.content) > limits.EXPORT_BYTES:
            raise too_large
        return json.loads(upload.content)
    except MemoryError:
        raise too_large from None
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise FileError(
            f"{upload.name} is damaged or is not JSON{place}; export it again, or use an earlier copy."
        ) from None


def _competition(data: Data) -> Competition:
    entrants = tuple(_entrant(index, team) for index, team in enumerate(data["teams"]))
    ids = {entrant.code: entrant.id for entrant in entrants}

    def team(code: str) -> int:
        if code not in ids:
            raise UnsoundError(f"{str(code)[:20]!r} is not among its teams")
        return ids[code]

    results = {}
    for game in (*data["games"], *data["dropped"]):
        if result := _result(game, team(game["visitor"]), team(game["home"]), "stage" not in game):
            results[game["id"]] = result
    return Competition(
        data["name"],
        data["kind"],
        data["seed"],
        frozenset(data["rules"]),
        format_from_data(data["structure"]),
        entrants,
        tuple(Fixture(number, _date(date), team(one), team(other)) for number, date, one, other in data["schedule"]),
        results,
        tuple(tuple(map(team, codes)) for codes in data["settlements"]),
        data["year"],
        _date(data["eve"]),
    )


def _entrant(index: int, team: Data) -> Entrant:
    team = {"left_in": 0} | team
    entrant = Entrant(index, *(team[name] for name in Entrant._fields[1:]))
    if entrant.origin is not None and entrant.origin not in (real.origin for real in all_teams()):
        raise UnsoundError(f"team {index + 1} comes from a season that this version does not know")
    return entrant._replace(roles=None if entrant.roles is None else tuple(entrant.roles))


def _result(game: Data, visitor: int, home: int, is_dropped: bool) -> Result | None:
    if is_dropped:
        return Result(visitor, home, "dropped")
    if game["visitor_points"] is None and game["home_points"] is None:
        return Result(visitor, home, "begun", rolls=tuple(game["begun"])) if "begun" in game else None
    lines = None if game["lines"] is None else tuple(map(tuple, game["lines"]))
    rolls = None if game["rolls"] is None else tuple(game["rolls"])
    score = (game["visitor_points"], game["home_points"], lines, rolls)
    return Result(visitor, home, "final", *score, _date(game.get("own_date")), game.get("own_host", False))


def _date(text: str | None) -> datetime.date | None:
    return None if text is None else datetime.date.fromisoformat(text)


def _check_agreement(data: Data, competition: Competition) -> None:
    """What the file says follows from its facts must be what does."""
    situation = resolve(competition)
    if problems := result_problems(situation):
        raise UnsoundError(problems[0][0].lower() + problems[0][1:])
    codes = [entrant.code for entrant in competition.entrants]

    def summary(game: Game) -> tuple[object, ...]:
        forfeit = None if game.forfeited_by is None else codes[game.forfeited_by]
        date = game.date and game.date.isoformat()
        return game.number, game.stage, game.round, date, codes[game.visitor], codes[game.home], forfeit

    keys = ("id", "stage", "round", "date", "visitor", "home", "forfeit")
    listed = [tuple(game[key] for key in keys) for game in data["games"]]
    for game, entry in zip(situation.games, [*listed, None], strict=False):
        if summary(game) != entry:
            raise UnsoundError(f"game {game.number} is missing or does not agree with the schedule and results")
    if len(listed) > len(situation.games):
        raise UnsoundError("it lists games that its results do not lead to")
    if data["champion"] != (None if situation.champion is None else codes[situation.champion]):
        raise UnsoundError("its champion is not the one that its results give")
