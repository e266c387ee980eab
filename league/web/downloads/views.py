"""The pages that make reports. Files are made aside, and fetched by their job's key when they are ready."""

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
from league.reports.catalog.formats import POSTED
from league.reports.catalog.report_files import ReportFile
from league.web import current
from league.web.access import permissions, rate_limits
from league.web.app_state import app_state
from league.web.downloads.menu import item_of, menu, on_offer
from league.web.downloads.printable import printed_or_printable
from league.web.downloads.report_form import ReportForm
from league.web.memory.jobs import Job
from league.web.responses import page

blueprint = current.competition_blueprint("sharing", __name__)
without_competition = Blueprint("printing", __name__)

_WORTH_WAITING = 1.5  # seconds
# A page to print carries its own styles and fonts, and still may run no script and fetch nothing.
_PRINTED_PAGE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; "
    "form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)


class _Topic(NamedTuple):
    invite: object  # of the guest for whom it is made
    asked: ReportRequest


@blueprint.get("/share")
@without_competition.get("/print")
def reports() -> str:
    return page("web/sharing/reports.html", "share", menu=menu(bool(g.competition), _left_out()))


def _closed() -> tuple[str, ...]:
    return () if permissions.may("desk.settings.desk") else permissions.COMMISSIONERS_REPORTS


def _left_out() -> set[str]:
    """What would have nothing to say, or would say the same as another."""
    if not g.competition:
        return set()
    edition = current.edition()
    return {
        *(() if len(current.seasons()) > 1 else ("history", "season")),
        *_closed(),
        *(() if edition.competition.off_season else ("off-season",)),
    }


@blueprint.get("/share/<what>")
@without_competition.get("/print/<what>")
def report(what: str) -> str | Response:
    entry = on_offer(bool(g.competition)).get(what) or abort(404)
    if what in _closed():
        raise Forbidden("That is for the commissioner.")
    situation = current.situation() if g.competition else None
    item, form = item_of(entry), ReportForm(entry, situation, session.get("paper", "letter"))
    if "runs" in form and current.access().invite:
        del form["runs"]  # ten million would hold up every other guest's files
    wanted = request.args.get("format") or (session.get("post", "text") if item.posts else None)
    is_ready_to_ask = "format" in request.args or all(
        name not in form or form[name].data for name in entry.needs if name != "competition"
    )
    job, made = None, None
    if wanted and is_ready_to_ask and form.validate():
        session.update({"paper": form.paper.data} | ({"post": wanted} if wanted in POSTED else {}))
        with form.refusals():
            asked = _request(what, wanted, form)
            if wanted in POSTED and "runs" not in entry.takes:
                made = reporting.file_about(situation, asked, access=current.access())
            else:
                job = _own_job(request.args.get("job", ""))
                if job is None:
                    if asked.templates and wanted not in POSTED:
                        app_state().jobs.forget(_topic(asked))  # their designer may have changed them since
                    job = _start(situation, asked)
                    if wanted not in POSTED:
                        # From here on the page stays with this job, whatever is played meanwhile.
                        arguments: dict[str, Any] = request.args.to_dict() | {"job": job.id}
                        return redirect(f"{request.path}?{urlencode(arguments)}#made")
                made = job.result() if job.wait(_WORTH_WAITING) else None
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
        return send_file(io.BytesIO(_first_page(made.content)), mimetype="image/png")
    is_page = made.media_type.startswith("text/html")
    shown = is_page or (made.media_type.startswith("image/") and "save" not in request.args)
    response = send_file(io.BytesIO(made.content), as_attachment=not shown, download_name=made.name, mimetype="x/x")
    response.content_type = made.media_type
    if is_page:
        response.headers["Content-Security-Policy"] = _PRINTED_PAGE_POLICY
    return response


@lru_cache(maxsize=1)
def _first_page(pdf: bytes) -> bytes:
    from league.reports.paper.pdf import Pdf, Troubles
    from league.reports.paper.png import png_of

    rate_limits.count_costly("previews")
    return png_of(Pdf(content=pdf, pages=1, troubles=Troubles()), page=1)


def _request(what: str, wanted: str, form: ReportForm) -> ReportRequest:
    return ReportRequest(
        competition=current.name() if g.competition else None,
        what=what,
        format=wanted,
        paper=form.paper.data,
        page=form.page.number if wanted == "png" else None,
        templates=app_state().templates,
        compact=form.compact.data and wanted in POSTED,
        **form.narrowed(),
    )


def _start(situation: Situation | None, asked: ReportRequest) -> Job[ReportFile]:
    access = current.access()

    def make(progress: Progress) -> ReportFile:
        return printed_or_printable(lambda how: reporting.file_about(situation, how, progress, access), asked)

    version = (current.cached().revision, current.seasons(), current.reading().links) if situation else 0
    return app_state().jobs.start(_topic(asked), version, make, lambda: rate_limits.count_costly("files"))


def _topic(asked: ReportRequest) -> _Topic:
    return _Topic(current.access().invite, asked)


def _own_job(key: str) -> Job[ReportFile] | None:
    """What was made for one person may hold more than another may see, so its address opens nothing if passed on."""
    job = app_state().jobs.find(key)
    made_for = job.topic.invite if job and isinstance(job.topic, _Topic) else None  # any other job is the host's
    return job if made_for == current.access().invite else None
