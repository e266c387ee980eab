"""What is worth telling about where an import's rows went."""

from collections.abc import Iterator, Sequence

from engine.errors import Field, Part, Way
from league.actions.result_notices import UNDO, games_text
from league.competition.facts import Competition
from league.competition.oddities import oddity
from league.competition.row_matching import Matcher, Placed
from league.competition.situation import Situation
from league.errors import OtherScheduleError, WouldClearError
from league.notices import Notice, notice, warning
from league.reports.views.games import game_text
from league.text import a_few, counted

_MOST_NAMED = 4
_MOST_CORRECTIONS = 20


def placing_notices(matcher: Matcher, after: Situation, dry_run: bool, keep_schedule: bool) -> Iterator[Notice]:
    new = [placed for placed in matcher.placed if placed.is_news]
    scheduled = [placed for placed in new if not placed.game.series]
    for kind, sentence, games in (
        (
            "matched",
            "{} matched what was stored already.",
            [placed.game for placed in matcher.placed if placed.effect == "unchanged"],
        ),
        (
            "other date",
            "For {} the file had another date; the schedule's stands.",
            [placed.game for placed in scheduled if placed.days_off],
        ),
        (
            "other host",
            "For {} the file had the other team at home; the schedule's host stands.",
            [placed.game for placed in scheduled if placed.entry.result.home != placed.game.home],
        ),
        ("dropped", "A round robin does without {} that could not change who advances.", matcher.dropped),
    ):
        if games:
            yield notice(kind, sentence.format(counted(len(games), "game")), games=tuple(game.number for game in games))
    yield from _repeats([placed for placed in matcher.placed if placed.effect == "redated"])
    way_back: tuple[Part, ...] = ("check the file and the schedule first.",) if dry_run else (UNDO, " takes it back.")
    if not keep_schedule and (far := [placed for placed in new if placed.is_far]):
        moves = [f"row {row.row} ({row.result.date}) to game {game.number} ({game.date})" for row, game, _ in far]
        told = f"{counted(len(far), 'row')} {'would go' if dry_run else 'went'} weeks from the date given: "
        yield warning(
            "far date", f"{told}{a_few(moves, _MOST_NAMED)}; if that is wrong, ", *way_back, games=_numbers(far)
        )
    if corrected := [placed for placed in new if placed.effect == "corrected"]:
        yield from _corrections(corrected, after, "Would correct" if dry_run else "Corrected")
    if kept := _numbers([placed for placed in matcher.placed if placed.effect == "kept"]):
        yield notice("kept", f"The file has another score for {games_text(kept)}; what was stored stands.", games=kept)


def would_overwrite(overwriting: Sequence[Placed], cleared: Sequence[int]) -> WouldClearError:
    """Return the refusal of a file that would replace stored results, as one that is out of date does."""

    def described(placed: Placed) -> str:
        game, given = placed.game, placed.entry.result
        stored = f"{game.score.visitor_points}-{game.score.home_points}" if game.score else "under way"
        in_file = f"{given.points_of(game.visitor)}-{given.points_of(game.home)}"
        difference = "other lines" if in_file == stored else in_file
        return f"game {game.number} ({stored} here, {difference} in row {placed.entry.row})"

    told = f"The file would replace {a_few(list(map(described, overwriting)), _MOST_NAMED)}"
    told += f", and clear {games_text(cleared)}" if cleared else ""
    ways: list[Part] = [Way("force", "confirm"), " to take the file's word"]
    if not any(placed.game.begun for placed in overwriting):
        ways += [", or give ", Field("keep_stored"), " to enter only its new results"]
    games = [*(placed.game.number for placed in overwriting), *cleared]
    return WouldClearError(f"{told}; nothing was changed, so ", *ways, ".", games=games)


def other_schedule(competition: Competition) -> OtherScheduleError:
    """Return the refusal of results that were not played on this season's schedule."""
    return OtherScheduleError(
        f"The schedule of {competition.name} has these games on other days, so nothing was stored; "
        "start a season from the file's own schedule with ",
        Field("start_as"),
        " and a name for it, or enter the scores on this schedule's days with ",
        Field("keep_schedule"),
        ".",
    )


def dry_run_notices(entered: str, matcher: Matcher, cleared: Sequence[int], forced: bool) -> Iterator[Notice]:
    """In place of what saving would tell."""
    yield notice("dry run", f"Would enter {entered}; nothing was stored.")
    if not forced and (overwritten := _numbers([placed for placed in matcher.placed if placed.overwrites])):
        told = f"That replaces what is stored for {games_text(overwritten)}; to go ahead, "
        yield warning(
            "replaced", told, Way("force", "confirm"), ", or give ", Field("keep_stored"), ".", games=overwritten
        )
    if cleared:
        way: tuple[Part, ...] = () if forced else ("; to go ahead, ", Way("force", "confirm"))
        yield warning("cleared", f"Would clear {games_text(cleared)}", *way, ".", games=tuple(cleared))
    if odd := _numbers([placed for placed in matcher.placed if placed.is_news and oddity(placed.entry.result)]):
        yield warning("odd score", f"Check {games_text(odd)} for a slip in the score.", games=odd)


def tiebreaker_notices(old: Competition, new: Competition) -> Iterator[Notice]:
    for game in new.tiebreakers:
        if game not in old.tiebreakers:
            sides = (f"{new.entrants[team].name} {game.points_of(team)}" for team in (game.visitor, game.home))
            yield notice("tiebreaker", f"Tiebreaker game: {' at '.join(sides)}. It counts in no record.")


def _repeats(redated: list[Placed]) -> Iterator[Notice]:
    if redated:
        rows = a_few([f"row {placed.entry.row} as game {placed.game.number}" for placed in redated], _MOST_NAMED)
        told = f"Took {rows}: the same score on nearly the same day. If it is another game, give it its game's number."
        yield notice("repeated", told, games=_numbers(redated))


def _corrections(corrected: list[Placed], after: Situation, verb: str) -> Iterator[Notice]:
    for _, old, _ in corrected[:_MOST_CORRECTIONS]:
        if (new := after.by_number.get(old.number)) and old.score:
            was = f"{old.score.visitor_points}-{old.score.home_points}"
            yield notice(
                "corrected", f"{verb} game {old.number} from {was}: {game_text(after, new)}.", games=(old.number,)
            )
    if more := _numbers(corrected[_MOST_CORRECTIONS:]):
        yield notice("corrected", f"{verb} {games_text(more)} too.", games=more)


def _numbers(rows: list[Placed]) -> tuple[int, ...]:
    return tuple(placed.game.number for placed in rows)
