"""Results from files: first what they would do, and then doing it."""

from flask import Blueprint, request
from werkzeug import Response
from wtforms import HiddenField, StringField

from league import parsing
from league.actions.games.import_results import Imported, ImportRequest, import_results
from league.errors import OptionError, OtherScheduleError
from league.reports.views.management.file_preview import column_blocks
from league.web import current
from league.web.forms.base import Form, change
from league.web.forms.fields import Tables
from league.web.responses import done, messages_of, page
from league.web.urls import url

blueprint = Blueprint("importing", __name__)

_STORING_STEPS = ("import", "only-new", "start")


class ImportForm(Form):
    files = Tables(
        "Results",
        several=True,
        description="A row for each game, with both teams and their points.",
        example="Visitor, Visitor points, Home, Home points\nOtters, 101, Herons, 99",
    )
    until = StringField("Only up to this day", description="To take over a real season from there.")
    start_as = StringField("Short name of the new season")
    keep_schedule = HiddenField()  # set once its user has chosen to

    def run(self, step: str) -> Imported:
        if not self.files.uploads:
            raise OptionError("Choose a file, or paste a table.", field="files")
        day = (self.until.data or "").strip()
        fields, dry_run = change(), step not in _STORING_STEPS
        if dry_run:
            fields["seen"] = None  # the preview is of things as they are now
        if step == "only-new":
            fields["force"] = False
        wanted = ImportRequest(
            **fields,
            files=self.files.uploads,
            until=parsing.parse_date(day, "until") if day else None,
            dry_run=dry_run,
            keep_stored=step == "only-new",
            keep_schedule=bool(self.keep_schedule.data),
            start_as=self.start_as.data or "" if step == "start" else None,
        )
        return import_results(current.access(), wanted)


@blueprint.route("/import", methods=["GET", "POST"])
def results() -> str | Response:
    form, step = ImportForm(), request.form.get("do", "")
    if step in ("preview", "keep-schedule"):
        form.keep_schedule.data = "y" if step == "keep-schedule" else ""
    if step != "change" and form.validate_on_submit():
        with form.refusals():
            try:
                outcome = form.run(step)
            except OtherScheduleError:
                form.start_as.data = form.start_as.data or f"{current.name()} real"
                return page("web/desk/import.html", "desk", form=form, trial=None, offers_schedule=True)
            if step in _STORING_STEPS:
                return done(outcome, url().of(outcome.situation.competition.name).front())
            return _preview(form, outcome)
    return page("web/desk/import.html", "desk", form=form, trial=None, offers_schedule=bool(form.start_as.errors))


def _preview(form: ImportForm, trial: Imported) -> str:
    form.seen = trial.revision
    # The page shows these in tables of its own.
    told = [one for one in trial.notices if one.kind not in ("dry run", "cleared", "corrected", "replaced")]
    shown = {"told": messages_of(told, changed=False), "files": column_blocks(trial.files)}
    return page("web/desk/import.html", "desk", form=form, trial=trial, offers_schedule=False, **shown)
