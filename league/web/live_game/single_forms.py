"""Read an exhibition game from its address. The address holds the whole game, so a bookmark resumes it."""

from typing import Any

from flask import request
from wtforms import SelectField, StringField
from wtforms.validators import InputRequired

from engine.rules.house_rules import ERA_HOME
from league import parsing
from league.actions.games import single_game
from league.web.forms.fields import WholeNumberField, choices
from league.web.forms.rule_fields import RuleFields
from league.web.starting.team_rows import expand_team_name

_REQUIRED = [InputRequired("Name a team, such as 1996 Bulls.")]
_SERIES = {"": "One game"} | {str(games): f"A best of {games}" for games in (3, 5, 7)}


class MatchupForm(RuleFields):
    visitor = StringField("Visitor", _REQUIRED, filters=[expand_team_name])
    home = StringField("Home team", _REQUIRED, filters=[expand_team_name])
    best_of = SelectField("Odds for", choices=choices(_SERIES), default="")
    seed = WholeNumberField("Dice seed")
    rolls = StringField()

    def __init__(self) -> None:
        super().__init__(formdata=request.args or None)

    def odds(self) -> single_game.Pairing:
        best_of = int(self.best_of.data) if self.best_of.data else None
        return single_game.odds(single_game.OddsRequest(**self._matchup(), best_of=best_of))

    def exhibition(self) -> single_game.Exhibition:
        """Return the game as the computer would roll it. If the form has no seed, a new one is chosen."""
        return single_game.play(single_game.PlayRequest(**self._matchup(), seed=self.seed.number))

    def rolled(self) -> tuple[int, ...]:
        return parsing.parse_rolls(self.rolls.data or "")

    def address(self, seed: int | None = None, rolls: tuple[int, ...] = ()) -> dict[str, Any]:
        """Return the query values for these teams and rules. With a seed, they identify this game."""
        teams = {"visitor": self.visitor.data, "home": self.home.data}
        rules = {"style": self.style.data, "rules": self.rules.data or []}
        if ERA_HOME in self.chosen_rules():
            rules["rules"] = sorted({*rules["rules"], ERA_HOME})
        return teams | rules | {"seed": seed, "rolls": " ".join(map(str, rolls)) or None}

    def chosen_rules(self) -> frozenset[str]:
        """Return the rules. A game's address must name era-home, so that a bookmark from before it keeps its game."""
        is_game_without_it = self.seed.number is not None and ERA_HOME not in (self.rules.data or ())
        return super().chosen_rules() - {ERA_HOME} if is_game_without_it else super().chosen_rules()

    def _matchup(self) -> dict[str, Any]:
        return {"visitor": self.visitor.data, "home": self.home.data, "rules": self.chosen_rules()}
