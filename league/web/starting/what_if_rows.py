"""Teams added to a real season, dropped from it or moved, as typed into a table."""

from typing import Any

from league.errors import OptionError
from league.setup.what_ifs import Placement
from league.web.fields import Column, Rows
from league.web.starting.team_rows import in_full

COLUMNS = (
    Column("name", "Team", "team"),
    Column("change", "Change", "brief", choices={"": "Add", "drop": "Drop", "move": "Move"}),
    Column("division", "Division"),
)
HINT = (
    "Add a team of any era, as “1996 Bulls”, or make one up, as “Otters:45”. Leave its division empty for a fitting "
    "one. The season keeps its dates and its playoffs."
)


def changes(rows: Rows) -> dict[str, Any]:
    """As fields of the request."""
    placings: dict[str, list[Placement]] = {"": [], "drop": [], "move": []}
    for place, row in rows.filled():
        if not row["name"] or row["change"] not in placings:
            raise OptionError(f"Row {place + 1} names no team; type one, or empty the row.", field=rows.short_name)
        placings[row["change"]].append(Placement(team=in_full(row["name"]), division=row["division"] or None))
    return {"add": placings[""], "drop": [one.team for one in placings["drop"]], "move": placings["move"]}
