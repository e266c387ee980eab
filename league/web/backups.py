"""Keeping everything safe: backups, going back to one, restoring, checking and deleting."""

from typing import ClassVar

from flask import Blueprint, request, send_file
from flask_wtf.file import FileField, FileRequired
from werkzeug import Response
from wtforms import StringField

from engine.errors import HmbError
from league import limits
from league.actions import checking, competitions, kept_backups, mending, recovering, restoring, summaries
from league.errors import ChangedMeanwhileError, DamageError, about
from league.files import SQLITE_HEADER
from league.web import current
from league.web.app_state import app_state
from league.web.forms import Form, upload_of
from league.web.memory.inboxes import Message
from league.web.responses import done, go, messages_of, page
from league.web.urls import url
from league.web.vocabulary import in_our_words

blueprint = Blueprint("backups", __name__)

_WORTH_WAITING = 1.0  # seconds


class RestoreForm(Form):
    renamed: ClassVar = {"file": "upload"}
    upload = FileField(
        "The file",
        [FileRequired("Choose a file.")],
        description="A competition's file, from “Download a copy”, is added to the shelf. A backup of the whole "
        "shelf takes its place, once you have seen what is in it.",
    )
    name = StringField("A new short name", description="Only if the shelf has that competition already.")


@blueprint.route("/backups", methods=["GET", "POST"])
def backups() -> str | Response:
    access, form = current.access(), Form()
    if form.validate_on_submit():
        with form.refusals():
            kept_backups.back_up(access, "asked")
            app_state().daily_backup.trouble = None
            return go(url().to(".backups"), Message("Made a backup, and checked it.", "good"))
    return page(
        "web/backups/backups.html",
        "backups",
        form=form,
        backups=kept_backups.kept(access),
        most=limits.KEPT_BACKUPS,
        folder=kept_backups.folder_of(access.database),
        trouble=app_state().daily_backup.trouble,
    )


@blueprint.get("/backups/<key>/file")
def download(key: str) -> Response:
    backup = kept_backups.find(current.access(), key)
    name = f"hmb-backup-{backup.time.astimezone():%Y-%m-%d-%H%M}.db"
    return send_file(backup.path, "application/vnd.sqlite3", as_attachment=True, download_name=name)


@blueprint.route("/backups/<key>", methods=["GET", "POST"])
def go_back(key: str) -> str | Response:
    access, form = current.access(), Form()
    backup = kept_backups.find(access, key)
    if form.validate_on_submit():
        with form.refusals():
            kept_backups.go_back(access, backup, form.seen)
            app_state().daily_backup.trouble = None
            link = ("Backups", url().to(".backups"))
            return go(url().shelf(), Message("Went back to the backup. What it replaced is kept too.", "good", link))
    try:
        form.seen, now = summaries.revision(access), summaries.listing(access).competitions
    except DamageError:
        form.seen, now = None, []
    then = recovering.competitions_in(access, backup.path)
    held, there = ({one.name: one.summary for one in listed} for listed in (then, now))
    changed_first = dict(sorted(held.items(), key=lambda one: there.get(one[0]) == one[1]))
    return page("web/backups/go_back.html", "backups", form=form, backup=backup, held=changed_first, now=there)


@blueprint.route("/restore", methods=["GET", "POST"])
def restore() -> str | Response:
    access, form = current.access(), RestoreForm()
    if form.validate_on_submit():
        upload = upload_of(form.upload.data)
        with form.refusals(), about("upload"):
            if upload.content.startswith(SQLITE_HEADER):
                return go(url().to(".go_back", key=kept_backups.take_in(access, upload).key))
            outcome = restoring.restore(access, upload, (form.name.data or "").strip() or None)
            return done(outcome, url().of(outcome.situation.competition.name).front())
    return page("web/backups/restore.html", "backups", form=form)


@blueprint.get("/check")
def check() -> str:
    """Damage comes with no new revision, so each link to this page asks for a run of its own."""
    access = current.access()
    job = app_state().jobs.start("check", request.args.get("run"), lambda progress: checking.check(access, progress))
    checked, damage, trouble = None, [], None
    if job.wait(_WORTH_WAITING):
        try:
            checked = job.result()
            damage = list(checked.damage)
        except DamageError as error:
            damage = [f"{error.what}."]
        except HmbError as error:
            trouble = in_our_words(error.parts)
    return page("web/backups/check.html", "backups", job=job, checked=checked, damage=damage, trouble=trouble)


@blueprint.post("/mend")
def mend() -> Response:
    access = current.access()
    try:
        notices = mending.mend(access, kept_backups.folder_of(access.database)).notices
    except DamageError as error:
        return go(url().to(".backups"), Message(in_our_words(error.parts), "bad"))
    app_state().daily_backup.trouble = None
    return go(url().shelf(), *messages_of(notices))


@blueprint.route("/delete/<name:name>", methods=["GET", "POST"])
def delete(name: str) -> str | Response:
    """Not under the competition's own address, since it may be too damaged to have pages."""
    access, form, unsaved = current.access(), Form(), False
    name = competitions.stored_name(access, name)
    if form.validate_on_submit():
        with form.refusals():
            backup = None if request.form.get("force") else kept_backups.back_up(access, "before-delete")
            notices = competitions.delete(access, name, form.seen)
            link = backup and ("The backup from just before", url().to(".go_back", key=backup.key))
            return go(url().shelf(), Message(f"Deleted {name}.", "good", link), *messages_of(notices, changed=False))
        unsaved = not isinstance(form.refusal, ChangedMeanwhileError)
    listed = next(one for one in summaries.listing(access).competitions if one.name == name)
    form.seen = listed.revision if listed.summary else None
    return page("web/backups/delete.html", form=form, name=name, summary=listed.summary, unsaved=unsaved)
