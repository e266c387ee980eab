"""Start the next season, in one click or with changes."""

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
from league.web.forms.base import change_fields, typed_values
from league.web.responses import messages_of, page, redirect_after
from league.web.urls import url
from league.web.welcome import with_welcome_notice

blueprint = current.competition_blueprint("next_season", __name__)


@blueprint.post("/next-season")
def as_usual() -> Response:
    """Start the next season with no changes. Leagues that exchanged teams last time do so again."""
    above, below, exchanged = linked_leagues(current.access(), current.name())
    names = [*above, current.name(), *below]
    top, *others = names
    asked = NextRequest(
        competition=top,
        seen=None if above else change_fields()["seen"],
        relegate=exchanged if others else None,
        to=others,
    )
    outcome = dynasties.next_season(current.access(), asked)
    return _redirect_to_off_season(outcome, [outcome.situation, *outcome.below][len(above)].competition)


@blueprint.route("/next", methods=["GET", "POST"])
def with_changes() -> str | Response:
    access, competition, step = current.access(), current.situation().competition, request.form.get("do")
    is_host = access.invite is None  # only the host may know of other competitions
    above, below, exchanged = linked_leagues(access, competition.name) if is_host else ([], [], 0)
    form = NextForm(**({"to": below, "relegate": str(exchanged)} if below and not typed_values() else {}))
    plans = []
    if step == "more rows":
        form.rows.add_rows()
    elif form.validate_on_submit():
        with form.catch_refusals():
            if step == "start":
                outcome = dynasties.next_season(access, form.request())
                return _redirect_to_off_season(outcome, outcome.situation.competition)
            plans = dynasties.preview_next(access, form.request())
    number = next(season.number for season in current.seasons() if season.name == competition.name)
    name = next_name(competition, number, loading.names(access) if is_host else ())
    return page(
        "web/dynasty/next.html",
        form=form,
        usual={"name": name, "title": next_title(competition, number) or ("" if competition.year else name)},
        leagues={name: name for name in below} | (_finished_leagues(competition) if is_host else {}),
        above=above,
        previewed=[
            (plan.competition.shown_title, _without_team_links(off_season_blocks(plan.competition))) for plan in plans
        ],
        messages=messages_of((one for plan in plans for one in plan.notices), changed=False),
    )


def _redirect_to_off_season(outcome: NextSeason, new: Competition) -> Response:
    return redirect_after(with_welcome_notice(outcome, *outcome.below), url().of(new.name).page("offseason"))


def _without_team_links(blocks: list[Block]) -> list[Block]:
    """Remove the links to teams from tables, since the teams of a plan have no pages yet."""

    def plain(row: Row) -> Row:
        return row._replace(cells=[cell._replace(team=None, short="") for cell in row.cells])

    return [one._replace(rows=list(map(plain, one.rows))) if isinstance(one, Table) else one for one in blocks]


def _finished_leagues(competition: Competition) -> dict[str, str]:
    """Return the titles, by name, of the finished leagues that could be placed below this one."""
    access = current.access()
    earlier = {key for keys in history.list_dynasties(access) for key in keys[:-1]}
    found = (one.summary for one in summaries.listing(access).competitions if one.key not in earlier)
    ready = (one for one in found if one and one["champion"] and not one["year"] and one["name"] != competition.name)
    return {one["name"]: one["shown_title"] for one in ready}
