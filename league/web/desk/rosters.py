"""The roster editor."""

from hashlib import sha256
from typing import Any, ClassVar

from flask import Blueprint, request
from werkzeug import Response
from wtforms import HiddenField, StringField

from engine.cards import CENTER, FORWARD, GUARD, Card
from engine.matchup import ROLES
from league import limits
from league.actions import rosters
from league.actions.frame import Outcome
from league.competition.card_drafts import CardDraft, problems
from league.competition.facts import Entrant
from league.errors import OptionError
from league.importing.cells import CellError
from league.importing.players_file import CELLS
from league.web import current
from league.web.desk.attempts import attempt
from league.web.fields import Column, Rows, Tables
from league.web.forms import Form, change
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("rosters", __name__)

_COLUMNS = (
    Column("name", "Player", "name"),
    Column("position", "Position", choices={"": "", GUARD: "Guard", FORWARD: "Forward", CENTER: "Center"}),
    Column("role", "Role", choices={"": ""} | {role: role.replace("_", " ").capitalize() for role in ROLES}),
    Column("average", "Points a game", "number"),
    Column("rating", "Experience", choices={"": "", "icon": "Icon", "prospect": "Prospect"}, extra=True),
    Column("plays", "Plays %", "number", extra=True),
    Column("share", "Share %", "number", extra=True),
    Column("threes", "Threes %", "number", extra=True),
    Column("free_throws", "Free throws %", "number", extra=True),
    Column("boards", "Boards %", "number", extra=True),
    Column("passes", "Passes %", "number", extra=True),
)


class RosterForm(Form):
    renamed: ClassVar = {"cards": "rows"}
    rows = Rows(
        "Players",
        _COLUMNS,
        least=len(ROLES),
        most=limits.PLAYERS,
        description="Five names are enough, the best first: whatever you leave empty gets a sensible figure. "
        "To drop a player, empty the name.",
    )
    coach = StringField("Coach")
    players = Tables(
        "Players from a file",
        description="A row for each, with at least a name. It replaces the roster.",
        example="Name, Position, Points\nAnn Lee, G, 21.5\nBo Diaz, C, 14",
    )
    drawn_rows = HiddenField()  # a digest of the table as it was first shown, which tells whether it was typed in

    def rows_digest(self) -> str:
        return sha256(repr([row for _, row in self.rows.filled()]).encode()).hexdigest()

    def drafts(self, old: Entrant) -> list[CardDraft]:
        """Every fault goes beside its cell, and then there is a refusal."""
        named = [(place, row) for place, row in self.rows.filled() if row["name"]]
        known = {card.name: card for card in old.cards}
        drafts = [self._draft(place, row, known.get(row["name"])) for place, row in named]
        for problem in problems(drafts):
            self.rows.fault(named[problem.place][0], problem.field, problem.words)
        if self.rows.cell_faults:
            raise OptionError("Nothing was saved. Fix the marked cells and try again.", field="cards")
        return drafts

    def _draft(self, place: int, row: dict[str, str], old: Card | None) -> CardDraft:
        values: dict[str, Any] = {}
        for key, text in row.items():
            try:
                values[key] = CELLS[key](text)
            except CellError as error:
                self.rows.fault(place, key, str(error))
        # A new average sets the share, unless that was changed too.
        if old and values.get("average") not in (None, old.average) and values.get("share") == old.share:
            del values["share"]
        values.update(name=row["name"], rating=values.get("rating") or "")
        return CardDraft(**values)


@blueprint.route("/teams/<int:number>/roster", methods=["GET", "POST"])
def roster(number: int) -> str | Response:
    """Save the file or pasted table if there is one, and otherwise the typed table, whichever button was pressed."""
    access, entrant, deed = current.access(), current.entrant(number), request.form.get("do", "")
    form = RosterForm(rows=[_row(card) for card in entrant.cards], coach=entrant.coach)
    form.drawn_rows.data = form.drawn_rows.data or form.rows_digest()

    def save() -> Outcome:
        coach, upload = (form.coach.data or "").strip(), form.players.upload
        if upload is None:
            typed = rosters.RosterRequest(**change(), team=entrant.code, cards=form.drafts(entrant), coach=coach)
            return rosters.set_roster(access, typed)
        if form.rows_digest() != form.drawn_rows.data and any(form.rows.filled()):
            form.drawn_rows.data = form.rows_digest()  # so that a second press goes ahead
            raise OptionError(
                "This would replace the players that you typed below. To keep those, empty the box or untick the file. "
                "To replace them, send the form again.",
                field="players",
            )
        new_coach = None if coach == (entrant.coach or "") else coach
        from_file = rosters.RosterFileRequest(**change(), team=entrant.code, players=upload, coach=new_coach)
        return rosters.roster_from_file(access, from_file)

    if deed == "more rows":
        form.rows.add_rows()
    elif answer := attempt(deed, form, save, url().team(entrant.id) if deed == "roster" else request.path):
        return answer
    has_played = any(game.has_started for game in current.edition().games_of[entrant.id])
    return page("web/desk/roster.html", "desk", entrant=entrant, form=form, has_played=has_played)


def _row(card: Card) -> dict[str, str]:
    values = {column.key: getattr(card, column.key) for column in _COLUMNS}
    return {key: "" if value is None else str(value) for key, value in values.items()}
