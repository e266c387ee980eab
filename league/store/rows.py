"""Plain records to and from the values of table rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from league.competition.facts import Competition, Entrant, Fixture, Result
from league.competition.format_data import format_to_data
from league.competition.naming import name_key

Values = dict[str, Any]

# The facts that can change and have a column of their own name in `competitions`, each with how its JSON value is
# read back. One that is listed here is saved, logged, undone and checksummed.
PLAIN_FACTS: dict[str, Callable[[Any], Any]] = {
    "name": str,
    "settlements": lambda ties: tuple(map(tuple, ties)),
}

# Rows that come in thousands are read as tuples, in these orders.
FIXTURE_COLUMNS = ("number", "round", "date", "visitor", "home")
RESULT_COLUMNS = (
    *("number", "visitor", "home", "status", "visitor_points", "home_points"),
    *("lines", "rolls", "date", "own_host"),
)


def fixed_values(competition: Competition) -> Values:
    return {
        "kind": competition.kind,
        "seed": competition.seed,
        "rules": " ".join(sorted(competition.rules)),
        "year": competition.year,
        "regular_season_end": competition.regular_season_end,
        "format": format_to_data(competition.format),
    }


def changeable_values(competition: Competition) -> Values:
    return {fact: getattr(competition, fact) for fact in PLAIN_FACTS} | {"name_key": name_key(competition.name)}


def entrant_values(entrant: Entrant) -> Values:
    values = entrant._asdict()
    values["position"], values["group_name"] = values.pop("id"), values.pop("group")
    return values | {"roles": ",".join(entrant.roles) if entrant.roles else None}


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
    }


def result_from(row: Sequence[Any]) -> Result:
    _, visitor, home, status, visitor_points, home_points, lines, rolls, date, own_host = row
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
    )
