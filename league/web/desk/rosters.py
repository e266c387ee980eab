"""Edit a team's roster in a table, replace it from a file, or have it made up."""

from hashlib import sha256
from typing import Any, ClassVar

from flask import Blueprint, request
from werkzeug import Response
from wtforms import HiddenField, RadioField, StringField

from engine.players.cards import CENTER, FORWARD, GUARD, Card
from engine.rules.matchup import ROLES
from league import limits
from league.actions.support.access import Outcome
from league.actions.teams import rosters
from league.competition.facts import Entrant
from league.competition.naming import find_entrant
from league.competition.typed_cards import TypedCard, roster_problems
from league.errors import OptionError
from league.importing.cells import CellError
from league.importing.players_file import CELLS
from league.setup.cards import spelling_key
from league.text import join_few
from league.web import current
from league.web.desk.attempts import submit_form
from league.web.forms.base import Form, change_fields
from league.web.forms.fields import InputColumn, RowsField, TablesField, choices_with_hints
from league.web.responses import page, redirect_after
from league.web.urls import own_path, url

blueprint = Blueprint("rosters", __name__)

_POSITIONS = {"": "", GUARD: "Guard", FORWARD: "Forward", CENTER: "Center"}
_ROLES = {"": ""} | {role: role.replace("_", " ").capitalize() for role in ROLES}
_RATINGS = {"": "", "icon": "Icon", "prospect": "Prospect"}
_COLUMNS = (
    InputColumn("name", "Player", "name"),
    InputColumn("position", "Position", choices=_POSITIONS, group="Basics"),
    InputColumn("minutes", "Minutes", "number", group="Basics"),
    InputColumn("average", "Points", "number", group="Basics"),
    InputColumn("rebounds", "Rebounds", "number", group="Basics"),
    InputColumn("assists", "Assists", "number", group="Basics"),
    InputColumn("two_percent", "2P%", "number", group="Shooting"),
    InputColumn("three_percent", "3P%", "number", group="Shooting"),
    InputColumn("free_throw_percent", "FT%", "number", group="Shooting"),
    InputColumn("threes", "From 3P", "number", group="Shooting"),
    InputColumn("free_throws", "From FT", "number", group="Shooting"),
    InputColumn("offensive_rebounds", "Off. reb.", "number", group="Hustle"),
    InputColumn("steals", "Steals", "number", group="Hustle"),
    InputColumn("blocks", "Blocks", "number", group="Hustle"),
    InputColumn("turnovers", "Turnovers", "number", group="Hustle"),
    InputColumn("fouls", "Fouls", "number", group="Hustle"),
    InputColumn("role", "Role", choices=_ROLES, group="Role"),
    InputColumn("rating", "Rating", choices=_RATINGS, group="Role"),
    InputColumn("age", "Age", "number", group="Role"),
    InputColumn("experience", "Season", "number", group="Role"),
    InputColumn("plays", "Plays %", "number", group="Role"),
    InputColumn("share", "Share %", "number", group="Role"),
)
_GROUP_HINTS = {
    "Basics": "Averages for a game. If you add a scorer, the others give up shots and minutes.",
    "Shooting": "Shots made of 100 tried; then the percentages of the player's points from threes and free throws.",
    "Hustle": "Averages for a game. Offensive rebounds are part of the rebounds.",
    "Role": "Season is 1 for a rookie. Plays is of the team's games, and Share is of its points in those games.",
}
_TYPED_OVER = {
    "same": ("The same player", "The new name shows in every game, played or not."),
    "new": ("A new player", "The old one leaves the team, and keeps any games played."),
}


class RosterForm(Form):
    field_aliases: ClassVar = {"cards": "rows"}
    rows = RowsField(
        "Players",
        _COLUMNS,
        group_hints=_GROUP_HINTS,
        least=len(ROLES),
        most=limits.PLAYERS,
        description="Five names are enough. Put the best player first. hmb fills in any figure that you leave empty. "
        "To remove a player, delete the name.",
    )
    typed_over = RadioField(
        "A name that you typed over is", choices=choices_with_hints(_TYPED_OVER), validate_choice=False
    )
    typed_over_hints: ClassVar = {value: hint for value, (_, hint) in _TYPED_OVER.items()}
    coach = StringField("Coach")
    players = TablesField(
        "Players from a file",
        description="One row for each player, with at least a name. It replaces the roster.",
        example="Name, Position, Points\nAnn Lee, G, 21.5\nBo Diaz, C, 14",
    )
    drawn_rows = HiddenField()  # a digest of the table as first shown, to detect whether the user edited it

    def rows_digest(self) -> str:
        return sha256(repr([row for _, row in self.rows.filled()]).encode()).hexdigest()

    def typed_cards(self, old: Entrant, has_played: bool) -> list[TypedCard]:
        """Return the typed rows as cards. If any cell is invalid, mark every such cell and refuse the form."""
        named = [(place, row) for place, row in self.rows.filled() if row["name"]]
        typed_over = _players_typed_over(old, {place: row["name"] for place, row in named})
        typed_cards = [self._typed_card(place, row) for place, row in named]
        for problem in roster_problems(typed_cards, old.cards):
            self.rows.fault(named[problem.place][0], problem.field, problem.words)
        if self.rows.cell_faults:
            raise OptionError("Nothing was saved. Fix the marked cells and try again.", field="cards")
        if self.typed_over.data == "new":
            return typed_cards
        # A wrong guess would give one player's games or real career to another.
        must_ask = any(has_played or card.person is not None for card in typed_over.values())
        if must_ask and self.typed_over.data != "same":
            changes = [f"{card.name} to {self.rows.rows[place]['name'].strip()}" for place, card in typed_over.items()]
            raise OptionError(f"You changed {join_few(changes)}. Choose what that means, and save.", field="typed_over")
        return [
            typed_card._replace(formerly=typed_over[place].name) if place in typed_over else typed_card
            for (place, _), typed_card in zip(named, typed_cards, strict=True)
        ]

    def _typed_card(self, place: int, row: dict[str, str]) -> TypedCard:
        values: dict[str, Any] = {}
        for key, text in row.items():
            try:
                values[key] = CELLS[key](text)
            except CellError as error:
                self.rows.fault(place, key, str(error))
        values.update(name=row["name"], rating=values.get("rating") or "")
        return TypedCard(**values)


@blueprint.route("/teams/<int:number>/roster", methods=["GET", "POST"])
def roster(number: int) -> str | Response:
    """Save the file or pasted table if there is one, and otherwise the typed table, whichever button was pressed."""
    access, entrant, button = current.access(), current.entrant(number), request.form.get("do", "")
    form = RosterForm(rows=[_row_of_card(card) for card in entrant.cards], coach=entrant.coach)
    form.drawn_rows.data = form.drawn_rows.data or form.rows_digest()
    has_played = any(game.has_started for game in current.snapshot().games_of[entrant.id])

    def save() -> Outcome:
        coach, upload = (form.coach.data or "").strip(), form.players.upload
        if upload is None:
            typed_cards = form.typed_cards(entrant, has_played)
            return rosters.set_roster(
                access, rosters.RosterRequest(**change_fields(), team=entrant.code, cards=typed_cards, coach=coach)
            )
        if form.rows_digest() != form.drawn_rows.data and any(form.rows.filled()):
            form.drawn_rows.data = form.rows_digest()  # so that a second press goes ahead
            raise OptionError(
                "This would replace the players that you typed below. To keep those, empty the box or uncheck the "
                "file. To replace them, send the form again.",
                field="players",
            )
        new_coach = None if coach == (entrant.coach or "") else coach
        from_file = rosters.RosterFileRequest(**change_fields(), team=entrant.code, players=upload, coach=new_coach)
        return rosters.roster_from_file(access, from_file)

    if button == "more rows":
        form.rows.add_rows()
    elif response := submit_form(button, form, save, url().team(entrant.id) if button == "roster" else own_path()):
        return response
    return page("web/desk/roster.html", "desk", entrant=entrant, form=form, has_played=has_played)


@blueprint.post("/rosters")
def generate() -> Response:
    """Make up the players of the team that the button names, or of every made-up team that has none."""
    team = request.form.get("team")
    outcome = rosters.generate_rosters(current.access(), rosters.GenerateRostersRequest(**change_fields(), team=team))
    if team is None:
        return redirect_after(outcome, url().to("desk.teams.teams"))
    return redirect_after(outcome, url().team(find_entrant(outcome.situation.competition.entrants, team).id))


def _players_typed_over(entrant: Entrant, names: dict[int, str]) -> dict[int, Card]:
    """Return, by row, the players whose names were replaced by a name that is new to the team."""
    known = {spelling_key(card.name) for card in entrant.players.values()}
    typed = set(map(spelling_key, names.values()))
    return {
        place: card
        for place, card in enumerate(entrant.cards)
        if place in names and spelling_key(names[place]) not in known and spelling_key(card.name) not in typed
    }


def _row_of_card(card: Card) -> dict[str, str]:
    values = {column.key: getattr(card, column.key) for column in _COLUMNS}
    return {key: "" if value is None else str(value) for key, value in values.items()}
