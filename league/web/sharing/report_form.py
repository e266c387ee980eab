"""A report's narrowings, in plain words."""

from typing import Any

from flask import request
from wtforms import BooleanField, SelectField, StringField

from league import parsing
from league.competition.situation import Situation
from league.reports.catalogue.report import Report
from league.stats.standings import groupings
from league.web.fields import Whole, choices
from league.web.forms import Form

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
_OF_ANY_REPORT = ("paper", "page", "compact")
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
