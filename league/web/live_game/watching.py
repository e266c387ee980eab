"""A finished game again, roll by roll. Nothing here shows a result that its watcher has not come to."""

from typing import NamedTuple

from flask import abort, request

from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.competition.situation import SeriesState, Situation
from league.reports.site.links import day_key
from league.reports.views.bracket.series_standing import series_news
from league.reports.views.stories.game_story import story_opening
from league.web import current, polling
from league.web.live_game.stored_game import scene_after
from league.web.responses import page

blueprint = current.competition_blueprint("watch", __name__)


class _Round(NamedTuple):
    """A round whose pairings follow from earlier results, or begin a bracket. It is listed only when asked for."""

    title: str
    games: list[Game]  # of a Swiss round
    series: list[SeriesState]


@blueprint.get("/watch")
def choose() -> str:
    """List a team's or a day's scheduled games, or one round's: by default only what no result has decided."""
    edition = current.edition()
    scheduled = [game for game in edition.situation.played if game.rolls and _is_scheduled(edition.situation, game)]
    days, rounds = {day_key(game): game for game in scheduled}, _rounds(edition.situation)
    team, day, number = request.args.get("team", type=int), request.args.get("day"), request.args.get("round", type=int)
    if team is None and day is None and number is None:
        if not edition.competition.fixtures:
            number = 1
        elif edition.followed:
            team = edition.followed[0] + 1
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
        find_game(situation, number)  # it says which numbers there are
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
        stakes=series_news(situation, found) if is_over else "",
        story=story_opening(situation, found) if is_over else None,
        following=_next_in_series(situation, found) if is_over else None,
    )


def _is_scheduled(situation: Situation, game: Game) -> bool:
    return game.number <= len(situation.competition.fixtures)


def _rounds(situation: Situation) -> list[_Round]:
    """Return every round that the format has, reached or not, with those of its games and series that were rolled."""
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
