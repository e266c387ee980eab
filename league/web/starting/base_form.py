"""Provide the base class of the forms for a real season, a league and a tournament."""

from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar

from wtforms import HiddenField, SelectChoice, SelectField, SelectMultipleField, StringField

from league import limits, parsing
from league.actions.queries import loading
from league.actions.support.access import Access, Outcome
from league.competition.naming import name_key
from league.competition.ranking.tiebreaks import DRAW, STEPS, TODAY
from league.errors import OptionError
from league.real_leagues.leagues import EVERY_LEAGUE, leagues
from league.reports.views.standings.tiebreak_notes import REASONS
from league.setup.plans import Plan
from league.web import current
from league.web.forms.fields import TablesField, WholeNumberField, whole_number
from league.web.forms.rule_fields import CompetitionRuleFields

_STEP_LABELS = {"division-winner": "a division title", DRAW: "drawing lots"}
_ROOM_FOR_A_NUMBER = 8


def _draft_leagues() -> list[SelectChoice]:
    named = [SelectChoice(key, league.name) for key, league in leagues().items()]
    return [
        SelectChoice("", "This season's league, or else the NBA"),
        *named,
        SelectChoice(EVERY_LEAGUE, "Every league"),
    ]


class StartForm(CompetitionRuleFields):
    """Holds the fields that every new competition has."""

    heading: ClassVar[str]
    needs_own_title: ClassVar = False  # without a title, most competitions are headed by their short name
    # The preview page asks for these fields. The others come before it.
    LAST_FIELDS: ClassVar = ("title", "name", "follow")

    title = StringField("Title", description="It heads every page, sheet and post.")
    name = StringField("Short name", description="It is used in file names. Leave it empty to use the title.")
    follow = SelectMultipleField("Your team", validate_choice=False)
    best_of = StringField(
        "Games in a series",
        description="Give one length, like 7, or one for each round, like 3, 5, 7. If you leave it empty, "
        "a tournament has single games, a real season has its real series, and your own league has 7.",
    )
    tiebreaks = SelectMultipleField("Tiebreakers", validate_choice=False)
    tiebreak_steps: ClassVar = {step: _STEP_LABELS.get(step) or REASONS[step] for step in STEPS}
    players = TablesField(
        "Players",
        description="One row for each player, with a name and a team. Five names make a team. "
        "Real teams have their own.",
        example="Name, Team\nAnn Lee, Otters\nBo Diaz, Otters",
    )
    draft = StringField(
        "Draft the players from",
        description="Give a season, like 1986, a span, like 1980-1989, or all. The teams then start without players.",
    )
    draft_league = SelectField("Whose players", choices=_draft_leagues, default="", validate_choice=False)
    picks = WholeNumberField("Picks for each team", description="Leave it empty for 10, or as many as the pool allows.")
    seed = WholeNumberField(
        "Dice seed", description="The same number gives the same dice again. Leave it empty for fresh ones."
    )
    drawn_seed = HiddenField()  # the preview's seed, so that the saved draw is the one that was shown

    def plan(self) -> Plan:
        """Return the competition that would be saved."""
        raise NotImplementedError

    def start(self, access: Access) -> Outcome:
        raise NotImplementedError

    def usual_title(self) -> str:
        raise NotImplementedError

    def outlooks(self) -> dict[str, str]:
        """Return what each style of rules would make of the best team. Only a real season can say."""
        return {}

    def common_fields(self, storing: bool, without: Sequence[str] = ()) -> dict[str, Any]:
        """Return the request fields that every new competition has. A preview leaves out `LAST_FIELDS`."""
        steps = [step for step in self.tiebreaks.data or () if step]
        seed = self.seed.number
        fields: dict[str, Any] = {
            "name": "preview",
            "players": self.players.upload,
            "draft": (self.draft.data or "").strip() or None,
            "draft_league": self.draft_league.data or None,
            "picks": self.picks.number,
            "rules": self.chosen_rules(),
            "absences": self.chosen_absences(),
            "seed": whole_number(self.drawn_seed.data or "") if seed is None else seed,
        }
        if "best_of" not in without:
            fields["best_of"] = parsing.parse_best_of((self.best_of.data or "").strip() or None)
        if "tiebreaks" not in without:
            if TODAY in steps and len(steps) > 1:
                raise OptionError("Today's tiebreakers are a full list. Set the rest to “No more”.", field="tiebreaks")
            fields["tiebreaks"] = steps
        return fields | (self._preview_page_fields() if storing else {})

    def _preview_page_fields(self) -> dict[str, Any]:
        title = (self.title.data or "").strip()
        name = (self.name.data or "").strip() or _free_name(title or self.usual_title())
        return {
            "name": name,
            "title": title if self.needs_own_title or title != name else "",
            "follow": self.follow.data or (),
        }


def _free_name(title: str) -> str:
    """Make a short name from a title, adding a number if that name is taken."""
    taken = set(map(name_key, loading.names(current.access())))
    stem = title.replace("–", "-")[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER].strip()
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)
