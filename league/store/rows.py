"""Plain records to and from the values of table rows."""

from typing import Any

from league.competition.facts import Entrant, Result

Values = dict[str, Any]


def entrant_values(entrant: Entrant) -> Values:
    values = entrant._asdict()
    values["position"], values["group_name"] = values.pop("id"), values.pop("group")
    return values | {"roles": entrant.roles and ",".join(entrant.roles)}


def entrant_from(values: Values) -> Entrant:
    fields = values | {"id": values["position"], "group": values["group_name"]}
    fields["roles"] = values["roles"] and tuple(values["roles"].split(","))
    return Entrant(*(fields[name] for name in Entrant._fields))


def result_values(result: Result) -> Values:
    return result._asdict() | {
        "lines": result.lines and " ".join([f"{visitor}-{home}" for visitor, home in result.lines]),
        "rolls": " ".join(map(str, result.rolls)) if result.rolls else None,
    }


def result_from(*values: Any) -> Result:
    """From a row's values in the order of a result's fields."""
    *score, lines, rolls, date, own_host = values
    if lines:
        points = map(int, lines.replace("-", " ").split())
        lines = tuple(zip(points, points, strict=True))
    return Result._make((*score, lines, rolls and tuple(map(int, rolls.split())), date, own_host))
