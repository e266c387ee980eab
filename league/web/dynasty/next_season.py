"""The following season: in one click, or with changes."""

from flask import request
from werkzeug import Response

from league.actions.competitions import dynasties
from league.actions.competitions.dynasties import NextRequest, NextSeason
from league.actions.competitions.linked_leagues import linked_leagues
from league.actions.queries import history, loading, summaries
from league.competition.facts import Competition
from league.reports.views.document import Block, Row, Table
from league.reports.views.history.off_season import off_season_blocks
from league.setup.next_season.next_names import next_name, next_title
from league.web import current
from league.web.dynasty.next_form import NextForm
from league.web.forms.base import change, typed
from league.web.responses import done, messages_of, page
from league.web.urls import url
from league.web.welcome import welcomed

blueprint = current.competition_blueprint("going_on", __name__)


@blueprint.post("/next-season")
def as_usual() -> Response:
    """Leagues that exchanged teams last time do so again."""
    above, below, exchanged = linked_leagues(current.access(), current.name())
    names = [*above, current.name(), *below]
    top, *others = names
    asked = NextRequest(
        competition=top,
        seen=None if above else change()["seen"],
        relegate=exchanged if others else None,
        to=others,
    )
    outcome = dynasties.next_season(current.access(), asked)
    return _to_the_off_season(outcome, [outcome.situation, *outcome.below][len(above)].competition)


@blueprint.route("/next", methods=["GET", "POST"])
def with_changes() -> str | Response:
    access, own, step = current.access(), current.situation().competition, request.form.get("do")
    is_host = access.invite is None  # nobody else is told of other competitions
    above, below, exchanged = linked_leagues(access, own.name) if is_host else ([], [], 0)
    form = NextForm(**({"to": below, "relegate": str(exchanged)} if below and not typed() else {}))
    drafts = []
    if step == "more rows":
        form.rows.add_rows()
    elif form.validate_on_submit():
        with form.refusals():
            if step == "start":
                outcome = dynasties.next_season(access, form.request())
                return _to_the_off_season(outcome, outcome.situation.competition)
            drafts = dynasties.preview_next(access, form.request())
    number = next(season.number for season in current.seasons() if season.name == own.name)
    name = next_name(own, number, loading.names(access) if is_host else ())
    return page(
        "web/dynasty/next.html",
        form=form,
        usual={"name": name, "title": next_title(own, number) or ("" if own.year else name)},
        leagues={name: name for name in below} | (_finished_leagues(own) if is_host else {}),
        above=above,
        previewed=[
            (draft.competition.shown_title, _unlinked(off_season_blocks(draft.competition))) for draft in drafts
        ],
        messages=messages_of((one for draft in drafts for one in draft.notices), changed=False),
    )


def _to_the_off_season(outcome: NextSeason, new: Competition) -> Response:
    return done(welcomed(outcome, *outcome.below), url().of(new.name).page("offseason"))


def _unlinked(blocks: list[Block]) -> list[Block]:
    """A draft's teams have no pages yet."""

    def plain(row: Row) -> Row:
        return row._replace(cells=[cell._replace(team=None, short="") for cell in row.cells])

    return [one._replace(rows=list(map(plain, one.rows))) if isinstance(one, Table) else one for one in blocks]


def _finished_leagues(own: Competition) -> dict[str, str]:
    """The titles, by name, of those that could stand below this one."""
    access = current.access()
    earlier = {key for keys in history.dynasties_on_shelf(access) for key in keys[:-1]}
    found = (one.summary for one in summaries.listing(access).competitions if one.key not in earlier)
    ready = (one for one in found if one and one["champion"] and not one["year"] and one["name"] != own.name)
    return {one["name"]: one["shown_title"] for one in ready}
