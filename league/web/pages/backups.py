"""Serve the pages that make backups, go back to one, restore a file, check for damage and delete a competition."""

from collections.abc import Iterable
from typing import ClassVar

from flask import Blueprint, request, send_file
from flask_wtf.file import FileField, FileRequired
from werkzeug import Response
from wtforms import StringField

from engine.errors import HmbError
from league import limits
from league.actions.backups import automatic_backups, checking, deleting, recovering, restoring, restoring_one
from league.actions.queries import loading, summaries
from league.errors import ChangedMeanwhileError, DamageError, errors_for_field
from league.files import SQLITE_HEADER
from league.notices import Notice
from league.web import current
from league.web.app_state import app_state
from league.web.forms.base import Form, upload_of
from league.web.memory.flash import Message
from league.web.responses import messages_of, page, redirect_after, redirect_to
from league.web.urls import url
from league.web.vocabulary import browser_text

blueprint = Blueprint("backups", __name__)

_WAIT_SECONDS = 1.0


class RestoreForm(Form):
    field_aliases: ClassVar = {"file": "upload"}
    upload = FileField(
        "The file",
        [FileRequired("Choose a file.")],
        description="A league's file, from “Download a copy”, is added to My leagues. "
        "From a backup you can bring back one league, or all of them.",
    )
    name = StringField("A new short name", description="You need one only if you already have that league.")


@blueprint.route("/backups", methods=["GET", "POST"])
def backups() -> str | Response:
    access, form = current.access(), Form()
    if form.validate_on_submit():
        with form.catch_refusals():
            _, is_new = automatic_backups.back_up(access, "asked")
            app_state().daily_backup.failure = None
            unchanged = "Nothing has changed since the last backup, and that backup has no damage."
            return redirect_to(
                url().to(".backups"), Message("Made a backup, and checked it." if is_new else unchanged, "good")
            )
    all_backups = automatic_backups.list_backups(access)
    return page(
        "web/backups/backups.html",
        "backups",
        form=form,
        backups=[one for one in all_backups if not one.is_deleted],
        deleted=sorted((one for one in all_backups if one.is_deleted), key=lambda one: one.is_back),
        limits=limits,
        folder=access.database.location.backup_folder,
        trouble=app_state().daily_backup.failure,
    )


@blueprint.get("/backups/<key>/file")
def download(key: str) -> Response:
    backup = automatic_backups.find(current.access(), key)
    name = f"hmb-backup-{backup.time.astimezone():%Y-%m-%d-%H%M}.db"
    return send_file(backup.path, "application/vnd.sqlite3", as_attachment=True, download_name=name)


@blueprint.route("/backups/<key>", methods=["GET", "POST"])
def go_back(key: str) -> str | Response:
    access, form = current.access(), Form()
    backup = automatic_backups.find(access, key)
    if form.validate_on_submit():
        with form.catch_refusals():
            notices = automatic_backups.revert_to(access, backup, form.seen).notices
            app_state().daily_backup.failure = None
            link = ("Backups", url().to(".backups"))
            went_back = Message("Went back to the backup. What it replaced is kept too.", "good", link)
            return redirect_to(
                url().shelf(), went_back, *messages_of((one for one in notices if one.kind == "links"), False)
            )
        backup = automatic_backups.find(access, key)
    try:
        form.seen, now = summaries.revision(access), summaries.listing(access).competitions
    except HmbError:
        form.seen, now = None, None
    preview = recovering.preview(access, backup.path, "That backup")
    in_backup, on_shelf = ({one.name: one.summary for one in listed} for listed in (preview.competitions, now or ()))
    return page(
        "web/backups/go_back.html",
        "backups",
        form=form,
        backup=backup,
        preview=preview,
        held=dict(
            sorted(in_backup.items(), key=lambda one: on_shelf.get(one[0]) == one[1])
        ),  # what has changed comes first
        now=on_shelf,
        is_ruined=now is None,
    )


@blueprint.post("/backups/<key>/bring-back")
def bring_back(key: str) -> Response:
    access = current.access()
    backup = automatic_backups.find(access, key)
    asked = restoring_one.BringBackRequest(
        backup=backup.path,
        only=request.form.get("only"),
        may_rename=True,
        log_name=automatic_backups.name_for_log(backup),
    )
    outcome = restoring_one.bring_back(access, asked)
    return redirect_after(outcome, url().of(outcome.situation.competition.name).front())


@blueprint.route("/restore", methods=["GET", "POST"])
def restore() -> str | Response:
    access, form = current.access(), RestoreForm()
    if form.validate_on_submit():
        upload = upload_of(form.upload.data)
        with form.catch_refusals(), errors_for_field("upload"):
            if upload.content.startswith(SQLITE_HEADER):
                return redirect_to(url().to(".go_back", key=automatic_backups.accept_upload(access, upload).key))
            outcome = restoring.restore(access, upload, (form.name.data or "").strip() or None)
            return redirect_after(outcome, url().of(outcome.situation.competition.name).front())
    return page("web/backups/restore.html", "backups", form=form)


@blueprint.get("/check")
def check() -> str:
    """Check the database for damage.

    Damage does not change the revision, so each link to this page has its own `run` value, which starts a new check.
    """
    access = current.access()
    job = app_state().jobs.start("check", request.args.get("run"), lambda progress: checking.check(access, progress))
    checked, damage, trouble = None, [], None
    if job.wait(_WAIT_SECONDS):
        try:
            checked = job.result()
            damage = [f"{one}." for one in checked.damage]
        except DamageError as error:
            damage = [f"{error.damage}."]
        except HmbError as error:
            trouble = browser_text(error.parts)
    return page("web/backups/check.html", "backups", job=job, checked=checked, damage=damage, trouble=trouble)


@blueprint.post("/mend")
def mend() -> Response:
    from league.actions.mending import rebuilding  # it loads Alembic

    access = current.access()
    try:
        notices = rebuilding.mend(access, access.database.location.backup_folder).notices
    except DamageError as error:
        return redirect_to(url().to(".backups"), Message(browser_text(error.parts), "bad"))
    app_state().daily_backup.failure = None
    return redirect_to(url().shelf(), *messages_of(_without_unreachable_files(notices)))


@blueprint.route("/delete/<name:name>", methods=["GET", "POST"])
def delete(name: str) -> str | Response:
    """Delete a competition. This page is not under the competition's address, because it may be too damaged to load."""
    access, form, unsaved = current.access(), Form(), False
    name = loading.stored_name(access, name)
    if form.validate_on_submit():
        with form.catch_refusals():
            copy, notices = deleting.delete(access, name, form.seen, keep_copy=not request.form.get("force"))
            link = copy and ("Bring it back from Backups", url().to(".backups"))
            return redirect_to(
                url().shelf(),
                Message(f"Deleted {name}.", "good", link),
                *messages_of(_without_unreachable_files(notices), changed=False),
            )
        unsaved = not isinstance(form.refusal, ChangedMeanwhileError)
    listed = next(one for one in summaries.listing(access).competitions if one.name == name)
    form.seen = listed.revision if listed.summary else None
    return page("web/backups/delete.html", form=form, name=name, summary=listed.summary, unsaved=unsaved)


def _without_unreachable_files(notices: Iterable[Notice]) -> list[Notice]:
    """Leave out where an old file is kept, in the web edition, whose user has no folders to look in."""
    return [one for one in notices if not (app_state().is_web_edition and one.kind == "kept")]
