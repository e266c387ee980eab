"""What is worth telling about where an import's rows went."""

from collections.abc import Iterator

from league.actions.result_notices import UNDO
from league.competition.situation import Situation
from league.importing.matching import Matcher, Placed
from league.notices import Notice, notice, warning
from league.reports.views.games import game_text
from league.text import a_few, counted

_FAR = 14  # days between a row's date and its game's
_MOST_NAMED = 4


def placing_notices(matcher: Matcher, after: Situation) -> Iterator[Notice]:
    new = [placed for placed in matcher.placed if placed.effect in ("entered", "corrected")]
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
            [placed.game for placed in scheduled if _days_off(placed)],
        ),
        (
            "other host",
            "For {} the file had the other team at home; the schedule's host stands.",
            [placed.game for placed in scheduled if placed.entry.result.home != placed.game.home],
        ),
        ("dropped", "Dropped {} of a round robin that could not change who advances.", matcher.dropped),
    ):
        if games:
            yield notice(kind, sentence.format(counted(len(games), "game")), games=tuple(game.number for game in games))
    yield from _date_notices([placed for placed in matcher.placed if placed.effect == "redated"], new)
    yield from _corrections([placed for placed in new if placed.effect == "corrected"], after)


def _date_notices(redated: list[Placed], new: list[Placed]) -> Iterator[Notice]:
    if redated:
        rows = a_few([f"row {placed.entry.row} as game {placed.game.number}" for placed in redated], _MOST_NAMED)
        told = f"Took {rows}: the same score on nearly the same day. If it is another game, give it its game's number."
        yield notice("repeated", told, games=_numbers(redated))
    if far := [placed for placed in new if _days_off(placed) >= _FAR and not placed.entry.number]:
        moves = [f"row {row.row} ({row.result.date}) to game {game.number} ({game.date})" for row, game, _ in far]
        told = f"{counted(len(far), 'row')} went weeks from the date given: {a_few(moves, _MOST_NAMED)}; "
        yield warning("far date", told, "if that is wrong, ", UNDO, " takes it back.", games=_numbers(far))


def _corrections(corrected: list[Placed], after: Situation) -> Iterator[Notice]:
    for _, old, _ in corrected:
        if (new := after.by_number.get(old.number)) and old.score:
            was = f"{old.score.visitor_points}-{old.score.home_points}"
            told = f"Corrected game {old.number} from {was}: {game_text(after, new)}."
            yield notice("corrected", told, games=(old.number,))
    if corrected:
        told = f"The file replaced {counted(len(corrected), 'stored result')}; if it was out of date, "
        yield warning("replaced", told, UNDO, " takes it back.", games=_numbers(corrected))


def _days_off(placed: Placed) -> int:
    given, due = placed.entry.result.date, placed.game.date
    return abs((given - due).days) if given and due else 0


def _numbers(rows: list[Placed]) -> tuple[int, ...]:
    return tuple(placed.game.number for placed in rows)
