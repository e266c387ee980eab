"""A report's narrowings, in plain words."""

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
from league.stats.standings import groupings
from league.web.forms.base import Form
from league.web.forms.fields import Whole, choices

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
_OF_ANY_REPORT = ("paper", "page", "compact", "shown")
_RIVALS = ("game", "team", "since", "until", "week")  # the fields that can contradict each other
_IN_VIEW = {"game": ["game"], "box": ["game"], "day": ["until"], "scoresheets": ["week"], "standings": ["by"]}
_GROUPINGS = {"division": "By division", "conference": "By conference or group", "league": "All in one"}


class ReportForm(Form):
    """It is sent by GET, since it changes nothing. A report's page shows only the fields that the report takes."""

    player = StringField("Player", description="Any part of the name.")
    team = SelectField("Team", default="")
    game = Whole("Game number")
    since = StringField("From")
    until = StringField("Up to")
    by = SelectField("Tables", default="")
    stage = SelectField("Stage", default="")
    unplayed = BooleanField("Only games still to be played")
    week = BooleanField("Only one week of games")
    series = BooleanField("Whole series, with the games that may not be needed")
    roomy = BooleanField("Roomy, with one game to a page")
    everyone = BooleanField("About all the teams, and not just mine")
    runs = Whole("Times to play it out")
    seed = Whole("Seed", description="The same number gives the same figures.")
    paper = SelectField("Paper", choices=choices({"letter": "Letter", "a4": "A4"}), default="letter")
    page = Whole("Page of a picture", description="Leave it empty for all of them in one.")
    compact = BooleanField("A narrow post, for reading on phones")
    shown = HiddenField()  # what the rival fields held when the page was drawn, which tells what its user changed

    def __init__(self, entry: type[Report], situation: Situation | None, paper: str) -> None:
        usual = _sheets_to_play_on(situation) if situation and entry.name == "scoresheets" else {}
        super().__init__(formdata=request.args or None, paper=paper, **({} if request.args else usual))
        self._in_view = {"team", "unplayed", *entry.needs, *_IN_VIEW.get(entry.name, ())}
        if entry.name == "day":
            self.until.label.text, self.until.description = "Day", "Leave it empty for the latest."
        for field in self.narrowings:
            if field.name not in entry.takes:
                del self[field.name]
        if situation is not None:
            self._offer_choices(entry, situation)
            if "shown" in request.args:
                self._give_way_to_changes(entry, situation)
        self.shown.data = urlencode(self._rival_values())

    @property
    def narrowings(self) -> list[Any]:
        return [field for field in self if field.name not in _OF_ANY_REPORT]

    @property
    def in_view(self) -> list[Any]:
        """What the report is most often narrowed by. The other fields are folded away."""
        return [field for field in self.narrowings if field.name in self._in_view]

    def narrowed(self) -> dict[str, Any]:
        """As fields of the request."""
        values: dict[str, Any] = {
            field.name: field.number if isinstance(field, Whole) else field.data or None for field in self.narrowings
        }
        for name in ("since", "until"):
            if values.get(name):
                values[name] = parsing.parse_day(values[name], name)
        if values.get("team"):
            values.pop("everyone", None)
        return {name: value for name, value in values.items() if value is not None}

    def _rival_values(self) -> dict[str, str]:
        return {name: str(self[name].data) for name in _RIVALS if name in self and self[name].data}

    def _give_way_to_changes(self, entry: type[Report], situation: Situation) -> None:
        """Let what the user has just changed overrule whatever a link or an earlier choice left in another field."""
        before, now = dict(parse_qsl(self.shown.data or "")), self._rival_values()
        changed = {name for name, value in now.items() if before.get(name) != value}
        rivalries = [({"week"}, {"until"})]
        if entry.name in ("game", "scoresheets"):
            rivalries.append(({"game"}, {"team", "since", "until"}))
        for one, other in rivalries:
            for winners, losers in ((one, other), (other, one)):
                if winners & changed:
                    for name in (losers & now.keys()) - changed:
                        self._set(name, "")
        with suppress(InputError):  # a day that cannot be read is refused later, beside its field
            self._move_days(situation, changed, follows_team=entry.name == "scoresheets")

    def _move_days(self, situation: Situation, changed: set[str], *, follows_team: bool) -> None:
        now = self._rival_values()
        if not {"since", "until"} <= now.keys():
            return
        first, last = (
            day_number(situation.competition, parsing.parse_day(now[name], name), name) for name in ("since", "until")
        )
        moved = changed & {"since", "until"}
        if first > last and len(moved) == 1:
            self._set_day(now[moved.pop()])
        elif follows_team and "team" in changed and not moved:
            # If the team has no game in those days, its next one is wanted.
            team = find_entrant(situation.competition.entrants, now["team"]).id
            game = next((one for one in situation.in_playing_order if one.day >= first and one.involves(team)), None)
            if game and game.day > last:
                self._set_day(day_key(game))

    def _set_day(self, day: str) -> None:
        self._set("since", day)
        self._set("until", day)

    def _set(self, name: str, value: str) -> None:
        self[name].data, self[name].raw_data = value, [value]

    def _offer_choices(self, entry: type[Report], situation: Situation) -> None:
        competition = situation.competition
        teams = {one.code: one.name for one in sorted(competition.entrants, key=lambda one: one.name)}
        is_mine = "everyone" in entry.takes and bool(competition.followed)
        anyone = "Choose one" if "team" in entry.needs else "All teams"
        if competition.followed and (is_mine or entry.name == "day"):
            anyone = "Those I follow"
        stages = {game.stage for game in situation.games}
        stages |= {"postseason"} if {"play-in", "playoffs"} <= stages else set()
        offers = {
            "team": {"": anyone} | teams,
            "by": {"": "The usual"} | {one: _GROUPINGS[one] for one in groupings(situation)},
            "stage": {"": "All of it"} | {key: words for key, words in _STAGES.items() if key in stages},
        }
        for name in offers.keys() & self._fields.keys():
            self[name].choices = choices(offers[name])
        if "everyone" in self and not is_mine:
            del self["everyone"]
        for name in {"since", "until"} & self._fields.keys():
            self[name].render_kw = {"type": "date"} if competition.dated else {"inputmode": "numeric"}
            self[name].label.text += "" if competition.dated or name in self._in_view else " day"


def _sheets_to_play_on(situation: Situation) -> dict[str, Any]:
    """Or the first press would print every game of the season, played or not."""
    if not situation.unplayed:
        return {}
    competition = situation.competition
    teams = [team for team in competition.followed if any(game.involves(team) for game in situation.unplayed)]
    if len(teams) == 1:
        return {"unplayed": True, "team": competition.entrants[teams[0]].code}
    return {"unplayed": True, "week": competition.dated}
