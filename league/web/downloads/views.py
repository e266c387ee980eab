"""Serve the pages that make reports. A background job makes each file, which is then fetched by the job's key."""

import io
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, request, send_file, session
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from league.actions.queries import reporting
from league.actions.queries.reporting import ReportRequest
from league.competition.situation import Situation
from league.progress import Progress
from league.reports.catalog.formats import POST_FORMATS
from league.reports.catalog.report_files import ReportFile
from league.web import current
from league.web.access import permissions, rate_limits
from league.web.app_state import app_state
from league.web.downloads.menu import available_reports, item_of, menu
from league.web.downloads.printable import make_file_or_printable_page, offered_format
from league.web.downloads.report_form import ReportForm
from league.web.downloads.shortcuts import shortcuts
from league.web.memory.jobs import Job
from league.web.responses import page
from league.web.urls import own_path

blueprint = current.competition_blueprint("downloads", __name__)
without_competition = Blueprint("printing", __name__)

_WAIT_SECONDS = 1.5
# A printable page has its styles and fonts inline. It still may not run scripts or fetch anything. sharing.js prints
# it from a frame.
_PRINTED_PAGE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
)


class _Topic(NamedTuple):
    """Identifies the job that makes a file."""

    invite: object  # the link of the guest who asked, or None for the host
    asked: ReportRequest


@blueprint.get("/share")
@without_competition.get("/print")
def reports() -> str:
    return page(
        "web/sharing/reports.html",
        "share",
        shortcuts=shortcuts(current.situation()) if g.competition else [],
        menu=menu(bool(g.competition), hidden_reports()),
    )


def _forbidden_reports() -> tuple[str, ...]:
    return () if permissions.may("desk.settings.desk") else permissions.COMMISSIONERS_REPORTS


def hidden_reports() -> set[str]:
    """Return the reports to leave off the menu: those that are forbidden, empty, or the same as another."""
    if not g.competition:
        return set()
    snapshot = current.snapshot()
    return {
        *(() if len(current.seasons()) > 1 else ("history", "season")),
        *_forbidden_reports(),
        *(() if snapshot.competition.draft else ("draft", "pool")),
        *(() if snapshot.competition.off_season else ("off-season",)),
    }


@blueprint.get("/share/<what>")
@without_competition.get("/print/<what>")
def report(what: str) -> str | Response:
    entry = available_reports(bool(g.competition)).get(what) or abort(404)
    if what in _forbidden_reports():
        raise Forbidden("That is for the commissioner.")
    situation = current.situation() if g.competition else None
    item, form = item_of(entry), ReportForm(entry, situation, session.get("paper", "letter"))
    if "runs" in form and current.access().invite:
        del form["runs"]  # ten million runs would delay every other guest's files
    wanted = offered_format(request.args.get("format", "")) or (session.get("post", "text") if item.posts else None)
    has_needed_fields = "format" in request.args or all(
        name not in form or form[name].data for name in entry.needs if name != "competition"
    )
    job, made = None, None
    if wanted and has_needed_fields and form.validate():
        session.update({"paper": form.paper.data} | ({"post": wanted} if wanted in POST_FORMATS else {}))
        with form.catch_refusals():
            asked = _report_request(what, wanted, form)
            if wanted in POST_FORMATS and "runs" not in entry.takes:
                made = reporting.file_about(situation, asked, access=current.access())
            else:
                job = _own_job(request.args.get("job", ""))
                if job is None:
                    if asked.templates and wanted not in POST_FORMATS:
                        app_state().jobs.forget(_topic(asked))  # the host may have edited the templates
                    job = _start_job(situation, asked)
                    if wanted not in POST_FORMATS:
                        # With the job in its address, the page keeps this job even if games are played meanwhile.
                        arguments: dict[str, Any] = request.args.to_dict() | {"job": job.id}
                        return redirect(f"{own_path()}?{urlencode(arguments)}#made")
                made = job.result() if job.wait(_WAIT_SECONDS) else None
    return page(
        "web/sharing/report.html",
        "share",
        offer=item,
        form=form,
        wanted=wanted,
        job=None if form.refusal else job,
        made=made if isinstance(made, ReportFile) else None,
    )


@blueprint.get("/files/<key>")
@without_competition.get("/files/<key>")
def file(key: str) -> Response:
    job = _own_job(key)
    if not (job and job.finished and isinstance(made := job.result(), ReportFile)):
        abort(404)
    if "first-page" in request.args and made.media_type == "application/pdf":
        return send_file(io.BytesIO(_first_page_png(made.content)), mimetype="image/png")
    is_page = made.media_type.startswith("text/html")
    is_inline = is_page or (made.media_type.startswith("image/") and "save" not in request.args)
    response = send_file(io.BytesIO(made.content), as_attachment=not is_inline, download_name=made.name, mimetype="x/x")
    response.content_type = made.media_type
    if is_page:
        response.headers["Content-Security-Policy"] = _PRINTED_PAGE_POLICY
    return response


@lru_cache(maxsize=1)
def _first_page_png(pdf: bytes) -> bytes:
    from league.reports.paper.pdf import Omissions, Pdf
    from league.reports.paper.png import png_of

    rate_limits.count_costly("previews")
    return png_of(Pdf(content=pdf, pages=1, omissions=Omissions()), page=1)


def _report_request(what: str, wanted: str, form: ReportForm) -> ReportRequest:
    return ReportRequest(
        competition=current.name() if g.competition else None,
        what=what,
        format=wanted,
        paper=form.paper.data,
        page=form.page.number if wanted == "png" else None,
        templates=app_state().templates,
        compact=form.compact.data and wanted in POST_FORMATS,
        **form.filter_values(),
    )


def _start_job(situation: Situation | None, asked: ReportRequest) -> Job[ReportFile]:
    access = current.access()

    def make(progress: Progress) -> ReportFile:
        return make_file_or_printable_page(lambda how: reporting.file_about(situation, how, progress, access), asked)

    version = (current.cached().revision, current.seasons(), current.database_state().links) if situation else 0
    return app_state().jobs.start(_topic(asked), version, make, lambda: rate_limits.count_costly("files"))


def _topic(asked: ReportRequest) -> _Topic:
    return _Topic(current.access().invite, asked)


def _own_job(key: str) -> Job[ReportFile] | None:
    """Return a job only if this person started it.

    A file may hold more than other people may see, so its address must not work if it is passed on.
    """
    job = app_state().jobs.find(key)
    made_for = job.topic.invite if job and isinstance(job.topic, _Topic) else None  # any other job is the host's
    return job if made_for == current.access().invite else None
