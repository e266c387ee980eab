"""Results from files: first what they would do, and then doing it."""

from flask import Blueprint, request
from werkzeug import Response
from wtforms import StringField

from league import parsing
from league.actions.import_results import Imported, ImportRequest, import_results
from league.errors import OptionError
from league.reports.views.file_preview import column_blocks
from league.web import current
from league.web.fields import Tables
from league.web.forms import Form, change
from league.web.responses import done, messages_of, page
from league.web.urls import url

blueprint = Blueprint("importing", __name__)


class ImportForm(Form):
    files = Tables(
        "Results",
        several=True,
        description="A row for each game, with both teams and their points.",
        example="Visitor, Visitor points, Home, Home points\nOtters, 101, Herons, 99",
    )
    until = StringField("Only up to this day", description="To take over a real season from there.")

    def run(self, dry_run: bool) -> Imported:
        if not self.files.uploads:
            raise OptionError("Choose a file, or paste a table.", field="files")
        day = (self.until.data or "").strip()
        until = parsing.parse_date(day, "until") if day else None
        fields = change()
        if dry_run:
            fields["seen"] = None  # the preview is of things as they are now
        return import_results(
            current.access(), ImportRequest(**fields, files=self.files.uploads, until=until, dry_run=dry_run)
        )


@blueprint.route("/import", methods=["GET", "POST"])
def results() -> str | Response:
    form, step = ImportForm(), request.form.get("do")
    if step != "change" and form.validate_on_submit():
        if step == "import":
            with form.refusals():
                return done(form.run(dry_run=False), url().front())
        else:
            with form.refusals():
                trial = form.run(dry_run=True)
                form.seen = trial.revision
                # The page shows these in tables of its own.
                told = [one for one in trial.notices if one.kind not in ("dry run", "cleared", "corrected")]
                shown = {"told": messages_of(told, changed=False), "files": column_blocks(trial.files)}
                return page("web/desk/import.html", "desk", form=form, trial=trial, **shown)
    return page("web/desk/import.html", "desk", form=form, trial=None)
