"""Serve the desk's main page, and set the title, short name, followed teams, rules, dice and trade deadline."""

import datetime
from typing import ClassVar

from flask import Blueprint
from werkzeug import Response
from wtforms import RadioField, SelectMultipleField, StringField

from league.actions.competitions import log, personal, rules
from league.actions.games import server_dice
from league.actions.support.access import Outcome
from league.actions.teams.offers import DeadlineRequest, set_deadline
from league.competition.progress.placings import still_in
from league.errors import OptionError
from league.parsing import parse_deadline
from league.real_leagues.leagues import league_of
from league.reports.views.moves.offers import deadline_text
from league.reports.views.rule_wording import ABSENCES_TEXTS
from league.web import current
from league.web.desk.attempts import form_for, submit_form
from league.web.desk.ties import ties_in
from league.web.forms.base import Form, change_fields
from league.web.forms.fields import choices
from league.web.forms.rule_fields import (
    CompetitionRuleFields,
    history_first_style,
    rule_values,
    rules_in_words,
    style_outlooks,
)
from league.web.responses import page
from league.web.urls import url

blueprint = Blueprint("settings", __name__)


class TitleForm(Form):
    title = StringField("Title", description="It heads every page, sheet and post. Leave it empty for the usual title.")


class RenameForm(Form):
    new_name = StringField("Short name", description="It is used in file names, and in this page's address.")


class FollowForm(Form):
    field_aliases: ClassVar = {"teams": "follow"}
    follow = SelectMultipleField("Your teams", validate_choice=False)


class RealSeasonRulesForm(CompetitionRuleFields):
    style = history_first_style()


class WhichDiceForm(Form):
    dice = RadioField("Which dice count?", choices=choices({"any": "Any dice", "server": "Only the server's dice"}))


class DeadlineForm(Form):
    trades = RadioField(
        "When may owners trade?", choices=choices({"open": "All season", "until": "Until a deadline", "off": "Never"})
    )
    day = StringField("The last day for trades")

    def request(self) -> DeadlineRequest:
        # A day that was typed into an empty field is meant as a deadline, even if "All season" is still checked.
        day = (self.day.data or "").strip()
        has_deadline = self.trades.data == "until" or (self.trades.data == "open" and day and not self.day.object_data)
        if has_deadline and not day:
            raise OptionError("Give the last day on which owners may trade.", field="day")
        return DeadlineRequest(**change_fields(), deadline=parse_deadline(day if has_deadline else self.trades.data))


@blueprint.route("/", methods=["GET", "POST"])
def desk() -> str | Response:
    access, situation = current.access(), current.situation()
    title = form_for("title", TitleForm, title=situation.competition.title)
    rename = form_for("rename", RenameForm, new_name=situation.competition.name)
    return (
        submit_form(
            "title",
            title,
            lambda: personal.set_title(access, personal.TitleRequest(**change_fields(), title=title.title.data or "")),
            url().to(".desk"),
        )
        or submit_form(
            "rename",
            rename,
            lambda: personal.rename(
                access, personal.RenameRequest(**change_fields(), new_name=rename.new_name.data or "")
            ),
            lambda outcome: url().of(outcome.situation.competition.name).to(".desk"),
        )
        or page(
            "web/desk/desk.html",
            "desk",
            title=title,
            rename=rename,
            log=log.read_log(access, current.name(), most=0),
            ties=len(ties_in(situation)),
            rules=rules_in_words(situation.competition.rules),
            has_begun=rules.has_begun(situation.competition),
        )
    )


@blueprint.route("/follow", methods=["GET", "POST"])
def follow() -> str | Response:
    situation = current.situation()
    entrants, followed = situation.competition.entrants, situation.competition.followed
    form = form_for("follow", FollowForm, follow=[entrants[team].code for team in followed])
    teams = sorted((entrants[team] for team in {*still_in(situation), *followed}), key=lambda one: one.name)
    return submit_form(
        "follow",
        form,
        lambda: personal.follow(
            current.access(), personal.FollowRequest(**change_fields(), teams=form.follow.data or ())
        ),
        url().front(),
    ) or page("web/desk/follow.html", "desk", form=form, teams=teams)


@blueprint.route("/rules", methods=["GET", "POST"])
def change_rules() -> str | Response:
    competition = current.situation().competition
    form_class = RealSeasonRulesForm if competition.year else CompetitionRuleFields
    form = form_for("rules", form_class, **rule_values(competition.rules), absences=competition.absences)

    def change() -> Outcome:
        # The nightly draw is not among the choices, so it stays unless one of them is checked.
        absences = form.absences.data if form.absences.raw_data else None
        request = rules.RulesRequest(**change_fields(), rules=form.chosen_rules(), absences=absences)
        return rules.change_rules(current.access(), request)

    league, year = league_of(competition.format.league).key, competition.year
    return submit_form("rules", form, change, url().to(".desk")) or page(
        "web/desk/rules.html",
        "desk",
        form=form,
        has_begun=rules.has_begun(competition),
        rules=rules_in_words(competition.rules),
        absences=ABSENCES_TEXTS[competition.absences],
        outlooks=style_outlooks(league, year) if year and competition.fixtures else {},
    )


@blueprint.route("/dice", methods=["GET", "POST"])
def which_dice() -> str | Response:
    form = form_for("dice", WhichDiceForm, dice="server" if current.snapshot().competition.server_dice else "any")

    def choose() -> Outcome:
        return server_dice.choose_dice(
            current.access(), server_dice.DiceRequest(**change_fields(), server_dice=form.dice.data == "server")
        )

    return submit_form("dice", form, choose, url().to(".desk")) or page("web/desk/dice.html", "desk", form=form)


@blueprint.route("/deadline", methods=["GET", "POST"])
def deadline() -> str | Response:
    situation = current.situation()
    last_day = situation.competition.trade_deadline
    day = last_day and (datetime.date.fromordinal(last_day) if situation.competition.dated else last_day)
    trades = "open" if last_day is None else "until" if last_day else "off"
    form = form_for("deadline", DeadlineForm, trades=trades, day=str(day or ""))
    return submit_form(
        "deadline", form, lambda: set_deadline(current.access(), form.request()), url().to(".desk")
    ) or page("web/desk/deadline.html", "desk", form=form, setting=deadline_text(situation))
