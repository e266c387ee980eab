"""Let the commissioner put tied teams in order by hand."""

from itertools import groupby
from typing import NamedTuple

from flask import Blueprint, request
from werkzeug import Response

from league.actions.support.access import Outcome
from league.actions.teams import team_changes
from league.competition.formats.format import WHOLE_FIELD
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views.standings.tiebreak_notes import tiebreak_notes
from league.reports.views.wording import table_title
from league.web import current
from league.web.desk.attempts import form_for, submit_form
from league.web.forms.base import Form, change_fields, typed_values
from league.web.forms.fields import whole_number
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("ties", __name__)


class Tie(NamedTuple):
    """Holds a group of teams that have the same record."""

    where: str  # the title of the standings that they are tied in
    teams: list[int]  # in their current order

    @property
    def key(self) -> str:
        return "-".join(map(str, sorted(self.teams)))


def ties_in(situation: Situation) -> list[Tie]:
    """Return the ties within each standings table.

    Once the opening stage is over, ties across the whole field are included too, since they may decide home court.
    """
    competition, standings = situation.competition, situation.standings
    if competition.format.opening is None or not situation.played:
        return []
    tables = {table: table_title(competition, table) for table in standings.tables}
    if len(tables) > 1 and situation.opening_over:
        tables[WHOLE_FIELD] = "Overall"
    ties: dict[str, Tie] = {}
    for table, title in tables.items():
        for _, tied_teams in groupby(standings.ranking(table).order, standings.record):
            tie = Tie(title, list(tied_teams))
            if len(tie.teams) > 1:
                ties.setdefault(tie.key, tie)
    return list(ties.values())


@blueprint.route("/ties", methods=["GET", "POST"])
def ties() -> str | Response:
    situation, sent = current.situation(), typed_values().get("do", "")
    form = form_for(sent, Form)
    texts = dict(zip(typed_values().getlist("team"), typed_values().getlist("place"), strict=False))

    def settle() -> Outcome:
        places = {code: whole_number(text) for code, text in texts.items() if text.strip()}
        if None in places.values() or len(set(places.values())) < len(places):
            raise OptionError("Give each team a different place, like 1, 2 and 3.")
        order = sorted(places, key=lambda code: places[code] or 0)
        return team_changes.settle(current.access(), team_changes.SettleRequest(**change_fields(), teams=order))

    def clear() -> Outcome:
        return team_changes.clear_tie(
            current.access(), team_changes.ClearTieRequest(**change_fields(), teams=request.form.getlist("team"))
        )

    return submit_form(sent, form, clear if sent == "clear" else settle, url().page("standings")) or page(
        "web/desk/ties.html",
        "desk",
        form=form,
        sent=sent,
        typed=texts,
        ties=ties_in(situation),
        notes=tiebreak_notes(situation) if situation.competition.format.opening else [],
    )
