"""Define the form for a tournament."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from wtforms import BooleanField, RadioField, SelectChoice, SelectField, StringField

from league import limits, parsing
from league.actions.competitions import starting
from league.actions.support.access import Access, Outcome
from league.competition.facts import Entrant
from league.errors import OptionError
from league.real_leagues.leagues import EVERY_LEAGUE, leagues
from league.real_leagues.seasons import real_seasons
from league.setup.field import FieldChoice
from league.setup.plans import Plan
from league.setup.tournament import FORMAT_FIELDS, TournamentRequest, plan_tournament
from league.web.forms.fields import RowsField, TablesField, WholeNumberField, choices, choices_with_hints
from league.web.starting import team_rows
from league.web.starting.base_form import StartForm

_FORMATS = {
    "single": ("Single elimination", "A knockout: lose, and you are out."),
    "double": ("Double elimination", "It takes two losses to go out."),
    "round-robin": ("Round robin", "Everyone plays everyone."),
    "groups": ("Groups, then a knockout", "As in a World Cup."),
    "swiss": ("Swiss", "Each round pairs teams with similar records, and nobody goes out."),
}
_SEEDINGS = {"record": "By record, the best first", "listed": "In the order listed", "draw": "By a draw"}


class ReadyMade(NamedTuple):
    """Describes a ready-made list of teams."""

    rule: str  # tells the user how the teams were picked
    choice: FieldChoice
    only_champions: bool = False
    best_of: str = ""


# The ready-made lists, by title.
READY_MADE = {
    "The 16 best ever": ReadyMade(
        "The 16 NBA champions with the best records.", FieldChoice(best=16), only_champions=True, best_of="7"
    ),
    "Each franchise's best": ReadyMade("Each NBA franchise's best record.", FieldChoice(one_per_franchise=True)),
    "The 64 best ever": ReadyMade("The 64 best NBA records, with or without a title.", FieldChoice(best=64)),
    "The 8 worst ever": ReadyMade("The 8 worst NBA records.", FieldChoice(worst=8)),
}


def _ready_made_teams(title: str) -> Sequence[Entrant]:
    choice = READY_MADE[title].choice
    if READY_MADE[title].only_champions:
        years = real_seasons()
        choice = choice._replace(champions=range(min(years), max(years) + 1))
    return plan_tournament(TournamentRequest(name="preview", from_history=choice)).competition.entrants


def _leagues() -> list[SelectChoice]:
    first, *others = leagues().values()
    return choices({"": first.name} | {one.key: one.name for one in others} | {EVERY_LEAGUE: "Any league"})


class TournamentForm(StartForm):
    heading = "Run a tournament"
    field_aliases: ClassVar = {"teams": "rows"}
    format_hints: ClassVar = {key: hint for key, (_, hint) in _FORMATS.items()}
    ready_made: ClassVar = READY_MADE

    rows = RowsField(
        "Teams", team_rows.TEAM_COLUMNS, least=4, most=limits.TOURNAMENT_TEAMS, description=team_rows.TEAMS_HINT
    )
    teams_file = TablesField(
        "Teams from a file",
        description="One row for each team: a real team, or a name and its wins.",
        example=team_rows.EXAMPLE,
    )
    best = WholeNumberField("The best records", description="How many")
    worst = WholeNumberField("The worst records", description="How many")
    champions = StringField("Only champions", description="Of these years, like 1980-2020")
    franchise = StringField("Only one franchise", description="Like Celtics")
    league = SelectField("League", choices=_leagues, default="")
    one_per_franchise = BooleanField("No franchise twice")
    format = RadioField("Format", choices=choices_with_hints(_FORMATS), default="single")
    seeding = SelectField("Seeding", choices=choices(_SEEDINGS), default="record")
    legs = WholeNumberField("Times each pair meets", description="Usually once")
    groups = WholeNumberField("Groups", description="Usually of four teams")
    advance = WholeNumberField("Teams that advance from each", description="Usually two")
    rounds = WholeNumberField("Rounds", description="Usually enough to leave one team unbeaten")
    third_place = BooleanField("Play for third place")
    reseed = BooleanField("Reseed, so that the best meets the worst in every round")

    def formats_with(self, field: str) -> str:
        """Return the formats that use a field, for its `data-for` attribute."""
        return " ".join(name for name, fields in FORMAT_FIELDS.items() if field in fields)

    def validate(self, extra_validators: Any = None) -> bool:
        is_valid = super().validate(extra_validators)
        self._typed_teams = team_rows.parse_rows(self.rows, None if self.league.errors else self.league.data or None)
        return is_valid and not self.rows.cell_faults

    def request(self, storing: bool) -> TournamentRequest:
        used = FORMAT_FIELDS[self.format.data]
        numbers = {field: self[field].number for field in used & {"legs", "groups", "advance", "rounds"}}
        checkboxes = {field: self[field].data for field in used & {"third_place", "reseed"}}
        choice = self._choice()
        if not (self._typed_teams or self.teams_file.upload or choice != FieldChoice()):
            raise OptionError("A tournament needs two teams or more; type them, or pick from history.", field="rows")
        return TournamentRequest(
            **self.common_fields(storing, without=[field for field in ("best_of", "tiebreaks") if field not in used]),
            **numbers,
            **checkboxes,
            teams=self._typed_teams,
            teams_file=self.teams_file.upload,
            from_history=choice,
            league=self.league.data or None,
            format=self.format.data,
            seeding=self.seeding.data,
        )

    def _choice(self) -> FieldChoice:
        years = (self.champions.data or "").strip()
        return FieldChoice(
            champions=parsing.parse_years(years, "champions") if years else None,
            best=self.best.number,
            worst=self.worst.number,
            franchise=(self.franchise.data or "").strip() or None,
            one_per_franchise=self.one_per_franchise.data,
        )

    @property
    def pick_fields(self) -> list[Any]:
        return [self[field] for field in FieldChoice._fields]

    def list_picked_teams(self, entrants: Sequence[Entrant]) -> None:
        """Put the teams that were picked into the table, where each can be changed."""
        self._list_in_table(entrants)
        for field in self.pick_fields:
            field.data = field.raw_data = None

    def _list_in_table(self, teams: Sequence[Entrant], more: Sequence[dict[str, str]] = ()) -> None:
        rows = [
            {"name": one.name} | ({} if one.origin else {"wins": str(one.wins), "losses": str(one.losses)})
            for one in teams
        ]
        self.rows.fill([*rows, *more])
        for place, one in enumerate(teams):
            team_rows.show_record(self.rows, place, one)

    def use_ready_made(self, ready_made: str) -> None:
        """Put a ready-made list of teams in the table, replacing any earlier list.

        Typed teams stay, after it. So does a length of series that the user typed.
        """
        title = self.title.data or ""
        earlier = _ready_made_teams(title) if title in READY_MADE else ()
        untouched_lengths = ("", READY_MADE[title].best_of if earlier else "")
        if (self.best_of.data or "").strip() in untouched_lengths:
            self.best_of.data = READY_MADE[ready_made].best_of
        teams = _ready_made_teams(ready_made)
        picked = {team.name for team in (*earlier, *teams)}
        own = [self.rows.rows[place] for place, row in self.rows.filled() if row["wins"] or row["name"] not in picked]
        self._list_in_table(teams, own)
        if earlier or not title:
            self.title.data = ready_made

    def plan(self) -> Plan:
        return plan_tournament(self.request(storing=False))

    def start(self, access: Access) -> Outcome:
        return starting.start_tournament(access, self.request(storing=True))

    def usual_title(self) -> str:
        return "My tournament"
