"""What is worth telling about where an import's rows went."""

from collections.abc import Iterator, Sequence

from engine.errors import Part, Way
from league.actions.result_notices import UNDO, games_text
from league.competition.facts import Competition
from league.competition.oddities import oddity
from league.competition.row_matching import Matcher, Placed
from league.competition.situation import Situation
from league.notices import Notice, notice, warning
from league.reports.views.games import game_text
from league.text import a_few, counted

_FAR = 14  # days between a row's date and its game's
_MOST_NAMED = 4
_MOST_CORRECTIONS = 20


def placing_notices(matcher: Matcher, after: Situation, dry_run: bool) -> Iterator[Notice]:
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
            [placed.game for placed in scheduled if _days_off(placed)],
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
    way_back: tuple[Part, ...] = ("check the file first.",) if dry_run else (UNDO, " takes it back.")
    if far := [placed for placed in new if _days_off(placed) >= _FAR and not placed.entry.number]:
        moves = [f"row {row.row} ({row.result.date}) to game {game.number} ({game.date})" for row, game, _ in far]
        told = f"{counted(len(far), 'row')} {'would go' if dry_run else 'went'} weeks from the date given: "
        yield warning(
            "far date", f"{told}{a_few(moves, _MOST_NAMED)}; if that is wrong, ", *way_back, games=_numbers(far)
        )
    if corrected := [placed for placed in new if placed.effect == "corrected"]:
        yield from _corrections(corrected, after, "Would correct" if dry_run else "Corrected")
        told = f"The file {'would replace' if dry_run else 'replaced'} {counted(len(corrected), 'stored result')}; "
        yield warning("replaced", f"{told}if it may be out of date, ", *way_back, games=_numbers(corrected))


def dry_run_notices(entered: str, matcher: Matcher, cleared: Sequence[int], forced: bool) -> Iterator[Notice]:
    """In place of what saving would tell."""
    yield notice("dry run", f"Would enter {entered}; nothing was stored.")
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


def _days_off(placed: Placed) -> int:
    given, due = placed.entry.result.date, placed.game.date
    return abs((given - due).days) if given and due else 0


def _numbers(rows: list[Placed]) -> tuple[int, ...]:
    return tuple(placed.game.number for placed in rows)
