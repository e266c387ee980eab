"""Define the forms for a real season and for the user's own league."""

from typing import Any, ClassVar

from wtforms import RadioField, SelectChoice, SelectField

from league import limits
from league.actions.competitions import starting
from league.actions.support.access import Access, Outcome
from league.errors import FaultyFileError, OptionError
from league.real_leagues.leagues import League, league_of, leagues
from league.real_leagues.seasons import real_seasons
from league.real_leagues.teams import team_by_origin
from league.setup.plans import Plan
from league.setup.season import SeasonRequest, plan_season
from league.setup.what_ifs import Placement
from league.web.forms.fields import InputColumn, RowsField, TablesField, WholeNumberField, choices_with_hints
from league.web.forms.rule_fields import history_first_style, style_outlooks
from league.web.starting import team_rows
from league.web.starting.base_form import StartForm
from league.web.starting.team_rows import expand_team_name

WHAT_IF_COLUMNS = (
    InputColumn("name", "Team", "team"),
    InputColumn("change", "Change", "brief", choices={"": "Add", "drop": "Drop", "move": "Move"}),
    InputColumn("division", "Division"),
)
WHAT_IF_HINT = (
    "Add a team of any era, like “1996 Bulls”, or make one up, like “Otters:45”. If you leave its division "
    "empty, hmb chooses one. The season keeps its dates and its playoffs."
)


def what_ifs(rows: RowsField) -> dict[str, Any]:
    """Return the teams to add, drop and move, as fields of a `SeasonRequest`."""
    placings: dict[str, list[Placement]] = {"": [], "drop": [], "move": []}
    for place, row in rows.filled():
        if not row["name"] or row["change"] not in placings:
            raise OptionError(f"Row {place + 1} names no team; type one, or empty the row.", field=rows.short_name)
        placings[row["change"]].append(Placement(team=expand_team_name(row["name"]), division=row["division"] or None))
    return {"add": placings[""], "drop": [one.team for one in placings["drop"]], "move": placings["move"]}


_SCHEDULES = {
    "real": ("Real opponents", "Teams meet as often as they really did, in home stands and road trips."),
    "even": ("An even schedule", "All teams meet about equally often, for as many games as you like."),
    "file": ("A schedule from a file", "Every game on its own date, from tables that you save or paste."),
    "playoffs": ("The playoffs only", "Start with the real playoff teams and their seeds."),
}


def _schedules(*keys: str) -> list[SelectChoice]:
    return choices_with_hints({key: _SCHEDULES[key] for key in keys})


class SeasonForm(StartForm):
    """Holds the fields that a real season and the user's own league share."""

    calendar: RadioField
    schedule_hints: ClassVar = {key: hint for key, (_, hint) in _SCHEDULES.items()}

    schedule = TablesField(
        "The schedule's tables",
        several=True,
        description="You can give several, such as one for each month.",
        example="Date, Visitor, Home\n2030-01-05, Otters, Herons",
    )
    games = WholeNumberField(
        "Games for each team", description="Leave it empty for a full season: the real number, or else 82."
    )
    playoff_teams = WholeNumberField(
        "Teams in the playoffs", description="Leave it empty for the number that fits the league, or give 0 for none."
    )

    def teams(self) -> dict[str, Any]:
        """Return the request fields that say which teams play."""
        raise NotImplementedError

    def request(self, storing: bool) -> SeasonRequest:
        calendar = self.calendar.data
        if calendar == "playoffs":
            return SeasonRequest(
                **self.common_fields(storing, without=["tiebreaks"]), **self.teams(), playoffs_only=True
            )
        if calendar == "file" and not self.schedule.uploads:
            raise OptionError("Choose a file or paste a table, or pick another kind of schedule.", field="schedule")
        return SeasonRequest(
            **self.common_fields(storing),
            **self.teams(),
            schedule=self.schedule.uploads if calendar == "file" else (),
            games=self.games.number if calendar == "even" else None,
            real_opponents=calendar == "real",
            playoff_teams=self.playoff_teams.number,
        )

    def plan(self) -> Plan:
        return plan_season(self.request(storing=False))

    def start(self, access: Access) -> Outcome:
        return starting.start_season(access, self.request(storing=True))

    def play_through(self, access: Access) -> Outcome:
        return starting.replay(access, self.request(storing=True))


def season_choices() -> list[SelectChoice]:
    def label(league: League, year: int, champion: str) -> str:
        team = team_by_origin(f"{champion}-{year}")
        return league.title(year) + (f" · {team.name}" if team else "")

    return [
        SelectChoice(f"{key} {year}", label(league, year, season.champion), optgroup=league.name)
        for key, league in leagues().items()
        for year, season in sorted(real_seasons(key).items(), reverse=True)
    ]


def outlooks_of(choice: str | None) -> dict[str, str]:
    """Return the `style_outlooks` of one of the `season_choices`, or nothing if the text is not one of them."""
    league, _, year = (choice or "").partition(" ")
    is_season = league in leagues() and year in map(str, real_seasons(league))
    return style_outlooks(league, int(year)) if is_season else {}


class RealSeasonForm(SeasonForm):
    heading = "Replay a season"
    needs_own_title: ClassVar = True
    field_aliases: ClassVar = {"year": "season", "league": "season", "add": "rows", "drop": "rows", "move": "rows"}

    season = SelectField("Season", choices=season_choices, description="Each is listed with its real champion.")
    style = history_first_style()
    calendar = RadioField("Schedule", choices=_schedules("real", "file", "even", "playoffs"), default="real")
    rows = RowsField(
        "Teams to add, drop or move",
        WHAT_IF_COLUMNS,
        least=2,
        most=limits.SEASON_TEAMS,
        description=WHAT_IF_HINT,
    )

    def outlooks(self) -> dict[str, str]:
        return outlooks_of(self.season.data or season_choices()[0].value)

    def teams(self) -> dict[str, Any]:
        league, year = self.season.data.split()
        changes = {} if self.calendar.data == "playoffs" else what_ifs(self.rows)
        return {"league": league, "year": int(year)} | changes

    def usual_title(self) -> str:
        league, year = self.season.data.split()
        return league_of(league).title(int(year))


class LeagueForm(SeasonForm):
    heading = "Start a league"

    rows = RowsField(
        "Teams", team_rows.LEAGUE_COLUMNS, least=6, most=limits.SEASON_TEAMS, description=team_rows.TEAMS_HINT
    )
    teams_file = TablesField(
        "Teams from a file", description="A row for each team, with its name and wins.", example=team_rows.EXAMPLE
    )
    calendar = RadioField("Schedule", choices=_schedules("even", "file"), default="even")

    def validate(self, extra_validators: Any = None) -> bool:
        team_rows.parse_rows(self.rows)
        return super().validate(extra_validators) and not self.rows.cell_faults

    def teams(self) -> dict[str, Any]:
        typed, file = any(self.rows.filled()), self.teams_file.upload
        if typed and file:
            raise OptionError("The teams come from the table or from a file; empty one of them.", field="teams_file")
        if not (typed or file):
            raise OptionError("A league needs two teams or more; type them here, or choose a file.", field="rows")
        return {"teams_file": file or team_rows.as_file(self.rows)}

    def plan(self) -> Plan:
        try:
            return super().plan()
        except FaultyFileError as error:
            if not team_rows.mark_file_faults(self.rows, error):
                raise
            raise OptionError("Fix the marked cells in the table, and try again.", field="rows") from None
        except OptionError as error:
            if error.field == "teams_file" and not self.teams_file.uploads:
                error.field = "rows"
            raise

    def usual_title(self) -> str:
        return "My league"
