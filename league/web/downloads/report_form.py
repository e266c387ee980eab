"""Ask for a report's filters and options."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import request
from wtforms import BooleanField, HiddenField, SelectField, StringField

from engine.errors import InputError
from league import parsing
from league.competition.days import day_number
from league.competition.naming import find_entrant
from league.competition.situation import Situation
from league.reports.catalog.report import Report
from league.reports.site.links import day_key
from league.reports.views.players.season_statistics import sort_keys
from league.stats.leaderboards import categories
from league.stats.standings import groupings
from league.web.forms.base import Form
from league.web.forms.fields import WholeNumberField, choices

_STAGES = {
    "regular": "The regular season",
    "postseason": "All of the postseason",
    "play-in": "The play-in",
    "playoffs": "The playoffs",
    "group": "The groups",
    "swiss": "The Swiss rounds",
    "winners": "The winners' bracket",
    "losers": "The losers' bracket",
    "final": "The final",
    "third-place": "The game for third place",
}
_GENERAL_FIELDS = ("paper", "page", "compact", "shown")
_CONFLICTING_FIELDS = ("game", "team", "since", "until", "week")  # these fields can contradict each other
_MAIN_FILTERS = {"game": ["game"], "box": ["game"], "day": ["until"], "scoresheets": ["week"], "standings": ["by"]}
_MAIN_FILTERS |= {"stats": ["of", "sort", "playoffs", "totals"], "leaders": ["stat"]}
_GROUPINGS = {"division": "By division", "conference": "By conference or group", "league": "All in one"}


class ReportForm(Form):
    """Holds the options of one report, without the fields that the report does not take.

    The form is sent by GET, since it changes nothing.
    """

    player = StringField("Player", description="Any part of the name.")
    team = SelectField("Team", default="")
    game = WholeNumberField("Game number")
    since = StringField("From")
    until = StringField("Up to")
    by = SelectField("Tables", default="")
    stage = SelectField("Stage", default="")
    of = SelectField("Statistics of", choices=choices({"": "Players", "teams": "Teams"}), default="")
    sort = SelectField("Sorted by", default="")
    stat = SelectField("Category", default="")
    playoffs = BooleanField("The playoffs")
    totals = BooleanField("Totals, and not averages")
    unplayed = BooleanField("Only games still to be played")
    week = BooleanField("Only one week of games")
    series = BooleanField("Whole series, with the games that may not be needed")
    roomy = BooleanField("One game on each page, with room for the rolls")
    large = BooleanField("Large print, with nothing under 12 pt")
    everyone = BooleanField("About all the teams, and not just mine")
    runs = WholeNumberField("Number of simulations")
    seed = WholeNumberField("Dice seed", description="The same number gives the same figures.")
    paper = SelectField("Paper", choices=choices({"letter": "Letter", "a4": "A4"}), default="letter")
    page = WholeNumberField("Page of a picture", description="Leave it empty for all pages in one picture.")
    compact = BooleanField("A narrow post, for reading on phones")
    shown = HiddenField()  # the conflicting fields' values as first shown, to detect which ones the user changed

    def __init__(self, entry: type[Report], situation: Situation | None, paper: str) -> None:
        defaults = _scoresheet_defaults(situation) if situation and entry.name == "scoresheets" else {}
        super().__init__(formdata=request.args or None, paper=paper, **({} if request.args else defaults))
        self._main_filter_names = {"team", "unplayed", "large", *entry.needs, *_MAIN_FILTERS.get(entry.name, ())}
        if entry.name == "day":
            self.until.label.text, self.until.description = "Day", "Leave it empty for the latest."
        for field in self.filters:
            if field.name not in entry.takes:
                del self[field.name]
        if situation is not None:
            self._set_choices(entry, situation)
            if "shown" in request.args:
                self._resolve_conflicts(entry, situation)
        self.shown.data = urlencode(self._conflicting_values())

    @property
    def filters(self) -> list[Any]:
        """Return the fields that choose what goes into the report."""
        return [field for field in self if field.name not in _GENERAL_FIELDS]

    @property
    def main_filters(self) -> list[Any]:
        """Return the filters that are used most. The page folds the others away."""
        return [field for field in self.filters if field.name in self._main_filter_names]

    def filter_values(self) -> dict[str, Any]:
        """Return the filters that were given, as fields of a `ReportRequest`."""
        values: dict[str, Any] = {
            field.name: field.number if isinstance(field, WholeNumberField) else field.data or None
            for field in self.filters
        }
        for name in ("since", "until"):
            if values.get(name):
                values[name] = parsing.parse_day(values[name], name)
        if values.get("team"):
            values.pop("everyone", None)
        return {name: value for name, value in values.items() if value is not None}

    def _conflicting_values(self) -> dict[str, str]:
        return {name: str(self[name].data) for name in _CONFLICTING_FIELDS if name in self and self[name].data}

    def _resolve_conflicts(self, entry: type[Report], situation: Situation) -> None:
        """Clear the fields that conflict with what the user has just changed.

        Their values are left over from a link or an earlier choice.
        """
        before, now = dict(parse_qsl(self.shown.data or "")), self._conflicting_values()
        changed = {name for name, value in now.items() if before.get(name) != value}
        conflicts = [({"week"}, {"until"})]
        if entry.name in ("game", "scoresheets"):
            conflicts.append(({"game"}, {"team", "since", "until"}))
        for one, other in conflicts:
            for winners, losers in ((one, other), (other, one)):
                if winners & changed:
                    for name in (losers & now.keys()) - changed:
                        self._set(name, "")
        with suppress(InputError):  # a day that cannot be read is refused later, beside its field
            self._move_days(situation, changed, follows_team=entry.name == "scoresheets")

    def _move_days(self, situation: Situation, changed: set[str], *, follows_team: bool) -> None:
        """Move the range of days if a change has reversed it, or has chosen a team with no game in it."""
        now = self._conflicting_values()
        if not {"since", "until"} <= now.keys():
            return
        first, last = (
            day_number(situation.competition, parsing.parse_day(now[name], name), name) for name in ("since", "until")
        )
        moved = changed & {"since", "until"}
        if first > last and len(moved) == 1:
            self._set_day(now[moved.pop()])
        elif follows_team and "team" in changed and not moved:
            # If the team has no game on those days, move to its next game.
            team = find_entrant(situation.competition.entrants, now["team"]).id
            game = next((one for one in situation.in_playing_order if one.day >= first and one.involves(team)), None)
            if game and game.day > last:
                self._set_day(day_key(game))

    def _set_day(self, day: str) -> None:
        self._set("since", day)
        self._set("until", day)

    def _set(self, name: str, value: str) -> None:
        self[name].data, self[name].raw_data = value, [value]

    def _set_choices(self, entry: type[Report], situation: Situation) -> None:
        competition = situation.competition
        teams = {one.code: one.name for one in sorted(competition.entrants, key=lambda one: one.name)}
        defaults_to_followed = "everyone" in entry.takes and bool(competition.followed)
        blank_label = "Choose one" if "team" in entry.needs else "All teams"
        if competition.followed and (defaults_to_followed or entry.name == "day"):
            blank_label = "Those I follow"
        stages = {game.stage for game in situation.games}
        stages |= {"postseason"} if {"play-in", "playoffs"} <= stages else set()
        choices_by_field = {
            "team": {"": blank_label} | teams,
            "by": {"": "The usual"} | {one: _GROUPINGS[one] for one in groupings(situation)},
            "sort": {"": "The usual"} | sort_keys("players"),
            "stat": {"": "The main ones"} | {key: one.title for key, one in categories().items()},
            "stage": {"": "All of it"} | {key: label for key, label in _STAGES.items() if key in stages},
        }
        for name in choices_by_field.keys() & self._fields.keys():
            self[name].choices = choices(choices_by_field[name])
        if "everyone" in self and not defaults_to_followed:
            del self["everyone"]
        for name in {"since", "until"} & self._fields.keys():
            self[name].render_kw = {"type": "date"} if competition.dated else {"inputmode": "numeric"}
            self[name].label.text += "" if competition.dated or name in self._main_filter_names else " day"


def _scoresheet_defaults(situation: Situation) -> dict[str, Any]:
    """Return the default filters for scoresheets. Without them, every game of the season would be printed."""
    if not situation.unplayed:
        return {}
    competition = situation.competition
    teams = [team for team in competition.followed if any(game.involves(team) for game in situation.unplayed)]
    if len(teams) == 1:
        return {"unplayed": True, "team": competition.entrants[teams[0]].code}
    return {"unplayed": True, "week": competition.dated}
