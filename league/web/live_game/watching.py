"""Replay a finished game roll by roll. No page here shows a result that the watcher has not reached."""

from typing import NamedTuple

from flask import abort, request

from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.competition.situation import SeriesState, Situation
from league.reports.site.links import day_key
from league.reports.views.bracket.series_standing import series_status_text
from league.reports.views.stories.game_story import story_opening
from league.web import current, polling
from league.web.live_game.stored_game import scene_after
from league.web.responses import page

blueprint = current.competition_blueprint("watch", __name__)


class _Round(NamedTuple):
    """Holds a Swiss or bracket round. Its pairings can reveal results, so it is listed only on request."""

    title: str
    games: list[Game]  # of a Swiss round
    series: list[SeriesState]


@blueprint.get("/watch")
def choose() -> str:
    """List the games of a team, a day or a round. The default list reveals no results."""
    snapshot = current.snapshot()
    scheduled = [game for game in snapshot.situation.played if game.rolls and _is_scheduled(snapshot.situation, game)]
    days, rounds = {day_key(game): game for game in scheduled}, _rounds(snapshot.situation)
    team, day, number = request.args.get("team", type=int), request.args.get("day"), request.args.get("round", type=int)
    if team is None and day is None and number is None:
        if not snapshot.competition.fixtures:
            number = 1
        elif snapshot.followed:
            team = snapshot.followed[0] + 1
        else:
            day = next(reversed(days), "")
    if number is not None:
        title, games, series = rounds[number - 1] if 1 <= number <= len(rounds) else abort(404)
    elif team is not None:
        entrant = current.entrant(team)
        title, games, series = entrant.name, [game for game in reversed(scheduled) if game.involves(entrant.id)], []
    else:
        title, games, series = "", [game for game in scheduled if day_key(game) == day], []
    return page(
        "web/table/choose.html",
        "watch",
        title=title,
        games=games,
        series=series,
        team=team,
        day=day,
        days=days,
        round=number,
        rounds=[one.title for one in rounds],
        poll=polling.poll_for_results(),
    )


@blueprint.get("/games/<int:number>/watch")
def game(number: int) -> str | tuple[str, int]:
    situation = current.situation()
    if not 1 <= number <= situation.last_number:
        find_game(situation, number)  # this raises an error that gives the valid numbers
    found = situation.by_number.get(number)
    if not (found and found.score and found.rolls):
        return page("web/table/nothing_to_watch.html", "watch", game=found, poll=polling.poll_for_results()), 404
    scene = scene_after(found, found.rolls[: max(0, request.args.get("roll", 0, type=int))])
    is_over = scene.state.finished
    return page(
        "web/table/watching.html",
        "watch",
        game=found,
        scene=scene,
        poll=polling.poll_for_results(),
        stakes=series_status_text(situation, found) if is_over else "",
        story=story_opening(situation, found) if is_over else None,
        following=_next_in_series(situation, found) if is_over else None,
    )


def _is_scheduled(situation: Situation, game: Game) -> bool:
    return game.number <= len(situation.competition.fixtures)


def _rounds(situation: Situation) -> list[_Round]:
    """Return every round of the format, reached or not, with its games and series that were rolled."""
    format_ = situation.competition.format
    swiss = [game for game in situation.played if game.rolls and game.stage == "swiss"]
    begun = [state for state in situation.series.values() if any(game.rolls for game in state.played)]
    return [
        *(
            _Round(f"Round {number}", [game for game in swiss if game.round == number], [])
            for number in range(1, format_.swiss_rounds + 1)
        ),
        *(_Round(one.title, [], [state for state in begun if state.round == one]) for one in format_.rounds),
    ]


def _next_in_series(situation: Situation, game: Game) -> Game | None:
    later = situation.series[game.series].games[game.index :] if game.series else []
    return later[0] if later and later[0].score and later[0].rolls else None
