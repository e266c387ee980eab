"""Players as rows of values for a spreadsheet."""

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.reports.views.leaders import selected_leaders
from league.reports.views.selection import Selection
from league.reports.views.wording import rounded
from league.reports.views.worksheets import Value, Worksheet

_LEADERS = "name team team_name games field_goals threes free_throws points average real_average high"
_CARD = "name position role rating plays share average threes free_throws boards passes"


def leaders_sheet(situation: Situation, selection: Selection) -> Worksheet:
    rows: list[list[Value]] = []
    for one in selected_leaders(situation, selection):
        entrant = situation.competition.entrants[one.team]
        shots = one.totals["field_goals"], one.totals["threes"], one.totals["free_throws"]
        scoring = one.points, float(rounded(one.average)), one.card.average, one.high
        rows.append([one.card.name, entrant.code, entrant.name, one.games, *shots, *scoring])
    return Worksheet("leaders", _LEADERS.split(), rows)


def roster_sheet(entrant: Entrant) -> Worksheet:
    """It is a players file, to be changed and read again."""
    fields = _CARD.split()
    rows: list[list[Value]] = [[entrant.code, *(getattr(card, field) for field in fields)] for card in entrant.cards]
    if entrant.coach:
        coach = {"name": entrant.coach, "role": "coach"}
        rows.append([entrant.code, *map(coach.get, fields)])
    return Worksheet("players", ["team", *fields], rows)
