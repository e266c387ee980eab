"""A finished game again, roll by roll. Nothing here shows a result that its watcher has not come to."""

from flask import request

from league.competition.lookup import find_game
from league.errors import GameError
from league.reports.site.links import day_key
from league.reports.views.game_story import story_opening
from league.reports.views.series_standing import series_news
from league.web import current, stamps
from league.web.responses import page
from league.web.table.stored_game import scene_after

blueprint = current.competition_blueprint("watch", __name__)


@blueprint.get("/watch")
def choose() -> str:
    """A team's games or a day's: by default the followed team's, or else the last day's."""
    edition = current.edition()
    watchable = [game for game in edition.situation.played if game.rolls]
    days = {day_key(game): game for game in watchable}
    team, day = request.args.get("team", type=int), request.args.get("day")
    if team is None and day is None and edition.followed:
        team = edition.followed[0] + 1
    if team is None:
        day = day or next(reversed(days), "")
        games = [game for game in watchable if day_key(game) == day]
    else:
        entrant = current.entrant(team)
        games = [game for game in reversed(watchable) if game.involves(entrant.id)]
    return page(
        "web/table/choose.html", "watch", games=games, team=team, day=day, days=days, poll=stamps.poll_for_results()
    )


@blueprint.get("/games/<int:number>/watch")
def game(number: int) -> str:
    situation = current.situation()
    found = find_game(situation, number)
    if not (found.score and found.rolls):
        why = "was entered without its rolls" if found.score else "has not been played"
        raise GameError(f"Game {number} {why}, so there is nothing to watch.")
    scene = scene_after(found, found.rolls[: max(0, request.args.get("roll", 0, type=int))])
    is_over = scene.state.finished
    return page(
        "web/table/watching.html",
        "watch",
        game=found,
        scene=scene,
        poll=stamps.poll_for_results(),
        stakes=series_news(situation, found) if is_over else "",
        story=story_opening(situation, found) if is_over else None,
    )
