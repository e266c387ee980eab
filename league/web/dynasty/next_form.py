"""Ask what to change for the next season. Every field is optional."""

from typing import ClassVar

from wtforms import RadioField, SelectMultipleField, StringField

from league import limits
from league.actions.competitions.dynasties import Newcomer, NextRequest
from league.web import current
from league.web.forms.base import Form
from league.web.forms.fields import InputColumn, RowsField, TablesField, WholeNumberField, choices_with_hints
from league.web.starting import team_rows

_STRENGTHS = {
    "": ("As usual", "Made-up teams drift, and real or drafted ones stay as they are."),
    "drift": ("All rise and fall", "Ratings move with last season's finish and a roll of the dice."),
    "keep": ("All stay the same", "Every team is as strong as it was."),
}
_COLUMNS = (
    *team_rows.TEAM_COLUMNS,
    InputColumn("place", "Division", extra=True, optional=True),
    InputColumn("owner", "Owner", extra=True, optional=True),
)


class NextForm(Form):
    field_aliases: ClassVar = {"add": "rows"}
    strength_hints: ClassVar = {key: hint for key, (_, hint) in _STRENGTHS.items()}

    title = StringField("Title", description="It heads every page, sheet and post.")
    name = StringField("Short name", description="It is used in file names.")
    strength = RadioField("Ratings", choices=choices_with_hints(_STRENGTHS), default="")
    drop = SelectMultipleField("Teams that leave", validate_choice=False)
    rows = RowsField(
        "Teams that join", _COLUMNS, least=2, most=limits.TOURNAMENT_TEAMS, description=team_rows.TEAMS_HINT
    )
    teams_file = TablesField(
        "All the teams from a file",
        description="One row for each team. A team that is not listed leaves. If a team has a new name, "
        "put its old name in a column called “formerly”.",
    )
    relegate = WholeNumberField("Teams that go down", description="The same number come up from the league below.")
    to = SelectMultipleField("The league below", validate_choice=False)
    seed = WholeNumberField("Dice seed", description="Leave it empty to derive it from last season's dice seed.")

    def request(self) -> NextRequest:
        teams = zip(team_rows.parse_rows(self.rows), self.rows.filled(), strict=False)
        return NextRequest(
            competition=current.name(),
            seen=self.seen,
            name=(self.name.data or "").strip() or None,
            title=self.title.data or "",
            strength=self.strength.data or None,
            teams_file=self.teams_file.upload,
            add=[
                Newcomer(team=team, place=row["place"] or None, owner=row["owner"] or None) for team, (_, row) in teams
            ],
            drop=self.drop.data or (),
            relegate=self.relegate.number,
            to=[name for name in self.to.data or () if name],
            seed=self.seed.number,
        )

    def validate(self, extra_validators: object = None) -> bool:
        team_rows.parse_rows(self.rows)
        return super().validate(extra_validators) and not self.rows.cell_faults
