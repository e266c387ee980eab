"""Handle the Play control, which goes to the user's next game or has the computer play for a while."""

import datetime
from typing import Literal, cast

from werkzeug import Response
from wtforms import StringField
from wtforms.validators import AnyOf

from league import parsing
from league.actions.games import sim
from league.actions.support.access import Change
from league.competition.days import Day
from league.competition.games.lookup import fixture_text
from league.competition.progress.waiting import is_followed
from league.competition.situation import Situation
from league.errors import FriendsGamesError, OptionError
from league.text import count_of
from league.web import current
from league.web.forms.base import Form, change_fields
from league.web.memory.flash import Message
from league.web.responses import messages_of, page, redirect_to
from league.web.urls import url

blueprint = current.competition_blueprint("play", __name__)

_DAYS_IN_WEEK = 7


class PlayForm(Form):
    span = StringField(validators=[AnyOf(["day", "week", "date", "playoffs", "end"])])
    mine = StringField(validators=[AnyOf(["stop", "around", "too"])], default="stop")
    friends = StringField(validators=[AnyOf(["ask", "play", "leave"])], default="ask")
    until = StringField("The last day to play")

    def request(self, situation: Situation) -> sim.SimRequest:
        around = self.mine.data == "around"
        return sim.SimRequest(
            **change_fields(),
            until=self._last_day(situation, around),
            around=around,
            followed_too=self.mine.data == "too",
            friends=cast(sim.Friends, self.friends.data),
        )

    def _last_day(self, situation: Situation, around: bool) -> Day | Literal["playoffs"] | None:
        if self.span.data == "date":
            if not (text := (self.until.data or "").strip()):
                raise OptionError("Choose the last day to play.", field="until")
            return parsing.parse_day(text, "until")
        if self.span.data == "playoffs":
            return "playoffs"
        # Count from the first game that the computer may play, so that the user's games do not hold the date back.
        playable = (one for one in situation.unplayed if not (around and is_followed(situation, one)) and not one.begun)
        first = next(playable, None)
        if self.span.data == "end" or first is None:
            return None
        extra_days = _DAYS_IN_WEEK - 1 if self.span.data == "week" else 0
        return first.date + datetime.timedelta(extra_days) if first.date else first.day + extra_days


@blueprint.post("/play/mine")
def my_game() -> Response:
    outcome = sim.play_to_next_game(current.access(), Change(**change_fields()))
    if outcome.stopped_at:
        return redirect_to(url().to("live_game.show", number=outcome.stopped_at.number))
    return redirect_to(url().front(), *messages_of(outcome.notices, outcome.changed))


@blueprint.route("/play", methods=["GET", "POST"])
def auto() -> str | Response:
    form = PlayForm()
    if form.validate_on_submit():
        with form.catch_refusals():
            try:
                return _redirect_after_playing(sim.sim(current.access(), form.request(current.situation())), form)
            except FriendsGamesError as question:
                return page("web/play/friends.html", "index", form=form, question=str(question))
        if form.refusal and form.refusal.field != "until":
            raise form.refusal
    return page("web/play/auto.html", "index", form=form)


def _redirect_after_playing(outcome: sim.SimOutcome, form: PlayForm) -> Response:
    # The control remembers "Play around it". "Play it too" must be chosen each time.
    stopped_at, location = (
        outcome.stopped_at,
        url().to("reading.front", around=1 if form.mine.data == "around" else None),
    )
    # If play stopped before any game, the message about the stop replaces "nothing changed".
    messages = messages_of(
        [one for one in outcome.notices if not (stopped_at and one.kind == "unchanged")], outcome.changed
    )
    if stopped_at and is_followed(current.situation(), stopped_at):
        fixture, link = (
            fixture_text(outcome.situation, stopped_at),
            ("Play it", url().to("live_game.show", number=stopped_at.number)),
        )
        if form.mine.data == "around":
            messages.append(Message(f"Your games are left for you. The first is {fixture}.", link=link))
        else:
            messages.append(Message(f"Play stopped at your game, {fixture}.", link=link))
            location = url().to("reading.front", stopped=form.span.data, until=form.until.data or None)
    elif begun := outcome.left_begun:
        text = f"Skipped {count_of(len(begun), 'game')} already under way."
        messages.append(Message(text, link=("Resume", url().to("live_game.show", number=begun[0].number))))
    return redirect_to(location, *messages)
