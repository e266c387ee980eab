"""Read a roll of real dice, which the user taps or types."""

from wtforms import StringField

from engine.errors import ImpossibleRollError
from engine.rules.dice import parse_typed_roll
from league.errors import errors_for_field
from league.web.forms.base import Form


class DiceForm(Form):
    first = StringField("The red die")
    second = StringField("The white die")
    roll = StringField("Or type the roll", id="typed-roll")
    own = StringField()  # set if the user sent their own dice

    def value(self) -> int | None:
        """Return the user's roll, or None if the computer should roll."""
        if not self.own.data:
            return None
        text = (self.roll.data or "").strip() or f"{self.first.data or ''}{self.second.data or ''}"
        if not text:
            raise ImpossibleRollError("Tap the faces that your dice show, or type them.", field="roll")
        with errors_for_field("roll"):
            return parse_typed_roll(text)
