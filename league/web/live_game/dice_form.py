"""A roll of real dice: tapped face by face, or typed."""

from wtforms import StringField

from engine.errors import ImpossibleRollError
from engine.rules.dice import parse_typed_roll
from league.errors import about
from league.web.forms.base import Form


class DiceForm(Form):
    first = StringField("The red die")
    second = StringField("The white die")
    roll = StringField("Or type the roll", id="typed-roll")
    own = StringField()  # the button that was pressed

    def value(self) -> int | None:
        """None leaves the roll to the computer."""
        if not self.own.data:
            return None
        text = (self.roll.data or "").strip() or f"{self.first.data or ''}{self.second.data or ''}"
        if not text:
            raise ImpossibleRollError("Tap the faces that your dice show, or type them.", field="roll")
        with about("roll"):
            return parse_typed_roll(text)
