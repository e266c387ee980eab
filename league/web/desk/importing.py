"""Import results from files, after a preview of what would change."""

from flask import Blueprint, request
from werkzeug import Response
from wtforms import HiddenField, StringField

from league import parsing
from league.actions.games.import_results import ImportOutcome, ImportRequest, import_results
from league.errors import OptionError, OtherScheduleError
from league.reports.views.management.file_preview import column_blocks
from league.web import current
from league.web.forms.base import Form, change_fields
from league.web.forms.fields import TablesField
from league.web.responses import messages_of, page, redirect_after
from league.web.urls import url

blueprint = Blueprint("importing", __name__)

_STORING_STEPS = ("import", "only-new", "start")


class ImportForm(Form):
    files = TablesField(
        "Results",
        several=True,
        description="A row for each game, with both teams and their points.",
        example="Visitor, Visitor points, Home, Home points\nOtters, 101, Herons, 99",
    )
    until = StringField("Only up to this day", description="Use it to take over a real season from that day.")
    start_as = StringField("Short name of the new season")
    keep_schedule = HiddenField()  # set once the user has chosen to keep this season's days

    def run(self, step: str) -> ImportOutcome:
        """Run the import for the button that was pressed. Only the steps in `_STORING_STEPS` save anything."""
        if not self.files.uploads:
            raise OptionError("Choose a file, or paste a table.", field="files")
        day = (self.until.data or "").strip()
        fields, dry_run = change_fields(), step not in _STORING_STEPS
        if dry_run:
            fields["seen"] = None  # a preview uses the current state, whatever the page showed
        if step == "only-new":
            fields["force"] = False
        import_request = ImportRequest(
            **fields,
            files=self.files.uploads,
            until=parsing.parse_date(day, "until") if day else None,
            dry_run=dry_run,
            keep_stored=step == "only-new",
            keep_schedule=bool(self.keep_schedule.data),
            start_as=self.start_as.data or "" if step == "start" else None,
        )
        return import_results(current.access(), import_request)


@blueprint.route("/import", methods=["GET", "POST"])
def results() -> str | Response:
    form, step = ImportForm(), request.form.get("do", "")
    if step in ("preview", "keep-schedule"):
        form.keep_schedule.data = "y" if step == "keep-schedule" else ""
    if step != "change" and form.validate_on_submit():
        with form.catch_refusals():
            try:
                outcome = form.run(step)
            except OtherScheduleError:
                form.start_as.data = form.start_as.data or f"{current.name()} real"
                return page("web/desk/import.html", "desk", form=form, trial=None, offers_schedule=True)
            if step in _STORING_STEPS:
                return redirect_after(outcome, url().of(outcome.situation.competition.name).front())
            return _preview(form, outcome)
    return page("web/desk/import.html", "desk", form=form, trial=None, offers_schedule=bool(form.start_as.errors))


def _preview(form: ImportForm, trial: ImportOutcome) -> str:
    form.seen = trial.revision
    # The page has its own tables for these kinds of notice.
    notices = [one for one in trial.notices if one.kind not in ("dry run", "cleared", "corrected", "replaced")]
    shown = {"messages": messages_of(notices, changed=False), "files": column_blocks(trial.files)}
    return page("web/desk/import.html", "desk", form=form, trial=trial, offers_schedule=False, **shown)
