"""What may be changed on the way to the following season. Every field can be left out."""

from typing import ClassVar

from wtforms import RadioField, SelectMultipleField, StringField

from league import limits
from league.actions.competitions.dynasties import Newcomer, NextRequest
from league.web import current
from league.web.forms.base import Form
from league.web.forms.fields import Column, Rows, Tables, Whole, explained
from league.web.starting import team_rows

_STRENGTHS = {
    "": ("As usual", "Made-up teams drift, and real ones keep their records."),
    "drift": ("All drift", "Ratings move with last season's finish and a roll of the dice."),
    "keep": ("All keep", "Every team is as strong as it was."),
}
_COLUMNS = (
    *team_rows.TEAM_COLUMNS,
    Column("place", "Division", extra=True, optional=True),
    Column("owner", "Owner", extra=True, optional=True),
)


class NextForm(Form):
    renamed: ClassVar = {"add": "rows"}
    strength_hints: ClassVar = {key: hint for key, (_, hint) in _STRENGTHS.items()}

    title = StringField("Title", description="It heads every page, sheet and post.")
    name = StringField("Short name", description="For the names of files.")
    strength = RadioField("Ratings", choices=explained(_STRENGTHS), default="")
    drop = SelectMultipleField("Teams that leave", validate_choice=False)
    rows = Rows("Teams that join", _COLUMNS, least=2, most=limits.TOURNAMENT_TEAMS, description=team_rows.TEAMS_HINT)
    teams_file = Tables(
        "The whole field from a file",
        description="A row for each team. One that is left out leaves, and a column “formerly” tells of a new name.",
    )
    relegate = Whole("Teams that go down", description="As many come up from the league below.")
    to = SelectMultipleField("The league below", validate_choice=False)
    seed = Whole("Seed", description="Left empty, it follows from last season's.")

    def request(self) -> NextRequest:
        teams = zip(team_rows.spellings(self.rows), self.rows.filled(), strict=False)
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
        team_rows.spellings(self.rows)
        return super().validate(extra_validators) and not self.rows.cell_faults
