"""Convert between plain records and the values of database rows."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.rules.matchup import GAME_MINUTES, HOME_EDGE
from league.competition.facts import Competition, Entrant, Fixture, Result
from league.competition.formats.format import format_to_data
from league.competition.moves import draft_from_data, draft_to_data, moves_from_data, moves_to_data
from league.competition.off_season import off_season_to_data
from league.store import checksums

Values = dict[str, Any]

# Fixtures and results come in thousands, so they are read as tuples with their columns in these orders.
FIXTURE_COLUMNS = ("number", "round", "date", "visitor", "home")
RESULT_COLUMNS = (
    *("number", "visitor", "home", "status", "visitor_points", "home_points"),
    *("lines", "rolls", "date", "own_host", "versions"),
)


class PlainFact(NamedTuple):
    """Holds the functions that convert a fact from and to its JSON value."""

    read: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value


# The facts that can change and have a column of their own name in `competitions`. Each fact listed here is saved,
# logged, undone and checksummed.
PLAIN_FACTS = {
    "name": PlainFact(read=str),
    "title": PlainFact(read=lambda title: title),
    "rules": PlainFact(read=lambda rules: frozenset(rules.split()), write=lambda rules: " ".join(sorted(rules))),
    "followed": PlainFact(read=lambda teams: tuple(teams or ()), write=lambda teams: teams or None),
    "notes": PlainFact(read=lambda notes: dict(notes or ()), write=lambda notes: sorted(notes.items()) or None),
    "server_dice": PlainFact(read=bool, write=lambda required: required or None),
    "absences": PlainFact(read=lambda when: when or "nightly", write=lambda when: None if when == "nightly" else when),
    "first_dates": PlainFact(
        read=lambda games: {number: datetime.date.fromisoformat(date) for number, date in games or ()},
        write=lambda games: [(number, date.isoformat()) for number, date in sorted(games.items())] or None,
    ),
    "moves": PlainFact(read=moves_from_data, write=moves_to_data),
    "draft": PlainFact(read=draft_from_data, write=draft_to_data),
    "trade_deadline": PlainFact(read=lambda day: day),
    "settlements": PlainFact(read=lambda ties: tuple(map(tuple, ties))),
    "tiebreakers": PlainFact(
        read=lambda games: tuple(result_from(row_from(0, game, RESULT_COLUMNS)) for game in games),
        write=lambda games: [as_json(result_values(0, game)) for game in games],
    ),
}


def fixed_values(competition: Competition) -> Values:
    """Return the columns of `competitions` that never change."""
    return {
        "kind": competition.kind,
        "seed": competition.seed,
        "year": competition.year,
        "regular_season_end": competition.regular_season_end,
        "format": format_to_data(competition.format),
        "off_season": off_season_to_data(competition.off_season),
    }


def plain_values(competition: Competition, facts: Iterable[str] = PLAIN_FACTS) -> Values:
    """Return the column values of these facts from PLAIN_FACTS."""
    return {fact: PLAIN_FACTS[fact].write(getattr(competition, fact)) for fact in facts}


def plain_facts(values: Values) -> Values:
    """Convert column values back to facts, for each of PLAIN_FACTS that is in `values`."""
    return {name: fact.read(values[name]) for name, fact in PLAIN_FACTS.items() if name in values}


def entrant_values(entrant: Entrant) -> Values:
    values = entrant._asdict()
    values["position"], values["group_name"] = values.pop("id"), values.pop("group")
    roles = ",".join(entrant.roles) if entrant.roles else None
    return values | {
        "roles": roles,
        "packed_versions": entrant.packed_versions or None,
        "packed_effect": entrant.packed_effect or None,
        "game_minutes": None if entrant.game_minutes == GAME_MINUTES else entrant.game_minutes,
        "not_kept": " ".join(entrant.not_kept) or None,
        "home_edge": None if entrant.home_edge == HOME_EDGE else entrant.home_edge,
    }


def entrant_from(values: Mapping[Any, Any]) -> Entrant:
    return Entrant(
        id=values["position"],
        code=values["code"],
        name=values["name"],
        wins=values["wins"],
        losses=values["losses"],
        conference=values["conference"],
        division=values["division"],
        group=values["group_name"],
        seed=values["seed"],
        roles=tuple(values["roles"].split(",")) if values["roles"] else None,
        origin=values["origin"],
        withdrawn=values["withdrawn"],
        left_in=values["left_in"],
        pace=values["pace"],
        three_point_line=values["three_point_line"],
        coach=values["coach"],
        packed_cards=values["packed_cards"],
        franchise=values["franchise"],
        owner=values["owner"],
        colors=values.get("colors"),
        given_rating=values["given_rating"],
        packed_versions=values["packed_versions"] or "",
        packed_effect=values.get("packed_effect") or "",
        game_minutes=values["game_minutes"] or GAME_MINUTES,
        not_kept=tuple((values["not_kept"] or "").split()),
        home_edge=HOME_EDGE if values["home_edge"] is None else values["home_edge"],
    )


def fixture_values(number: int, fixture: Fixture) -> Values:
    return {
        "number": number,
        "round": fixture.round,
        "date": fixture.date,
        "visitor": fixture.visitor,
        "home": fixture.home,
    }


def fixture_from(row: Sequence[Any]) -> Fixture:
    _, round_, date, visitor, home = row
    return Fixture(round=round_, date=date, visitor=visitor, home=home)


def result_values(number: int, result: Result) -> Values:
    at_tip = (*result.versions, *(result.injuries or ()))
    return {
        "number": number,
        "visitor": result.visitor,
        "home": result.home,
        "status": result.status,
        "visitor_points": result.visitor_points,
        "home_points": result.home_points,
        "lines": " ".join([f"{visitor}-{home}" for visitor, home in result.lines]) if result.lines else None,
        "rolls": " ".join(map(str, result.rolls)) if result.rolls else None,
        "date": result.date,
        "own_host": result.own_host,
        "versions": " ".join(map(str, at_tip)) if at_tip != (0, 0) else None,
    }


def result_checksum(row: Iterable[Any]) -> int:
    """Return the checksum of a result's values, in the order of RESULT_COLUMNS. Empty versions are left out."""
    *values, versions = row
    return checksums.of_row(values if versions is None else (*values, versions))


def result_from(row: Sequence[Any]) -> Result:
    _, visitor, home, status, visitor_points, home_points, lines, rolls, date, own_host, versions = row
    visitor_version, home_version, *injuries = map(int, versions.split()) if versions else (0, 0)
    if lines:
        points = map(int, lines.replace("-", " ").split())
        lines = tuple(zip(points, points, strict=True))
    return Result(
        visitor=visitor,
        home=home,
        status=status,
        visitor_points=visitor_points,
        home_points=home_points,
        lines=lines,
        rolls=rolls and tuple(map(int, rolls.split())),
        date=date,
        own_host=own_host,
        versions=(visitor_version, home_version),
        injuries=tuple(injuries),
    )


def as_json(values: Values) -> Values:
    """Return a fixture's or a result's values, without its number, and without its versions if they are empty."""
    data = values | {"date": values["date"] and values["date"].isoformat()}
    del data["number"]
    if data.get("versions") is None:
        data.pop("versions", None)
    return data


def row_from(number: int, data: Values, columns: Sequence[str]) -> list[Any]:
    """Convert the output of `as_json` back to a row with these columns."""
    date = data["date"] and datetime.date.fromisoformat(data["date"])
    values = data | {"number": number, "date": date, "versions": data.get("versions")}
    return [values[column] for column in columns]
