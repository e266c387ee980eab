"""Make the notices and errors that any change of results can cause."""

from collections.abc import Iterator, Sequence

from engine.errors import WayOut
from league.competition.facts import Competition
from league.competition.games.lookup import fixture_text
from league.competition.games.suspicious_scores import why_suspicious
from league.competition.situation import Situation
from league.errors import WouldClearError
from league.notices import Notice, notice, warning
from league.text import count_of, join_few

UNDO = WayOut("undo", "Undo")
_MOST_SCORE_WARNINGS = 5


def games_text(numbers: Sequence[int]) -> str:
    return f"{'game' if len(numbers) == 1 else 'games'} {join_few([str(number) for number in numbers])}"


def would_clear_error(situation: Situation, numbers: Sequence[int]) -> WouldClearError:
    """Return the error for a change that would clear these later games."""

    def describe(number: int) -> str:
        game = situation.by_number[number]
        title = situation.series[game.series].round.title if game.series else f"round {game.round}"
        return f"game {number} ({title}, {fixture_text(situation, game)})"

    return WouldClearError(
        f"That would change the teams, the home court or the need for {count_of(len(numbers), 'game')} already "
        f"played or begun: {join_few([describe(number) for number in numbers], 5)}; nothing was changed, so ",
        WayOut("force", "confirm"),
        f" to clear {'it' if len(numbers) == 1 else 'them'}.",
        games=numbers,
    )


def would_remove_notes_error(numbers: Sequence[int]) -> WouldClearError:
    return WouldClearError(
        f"That would remove your note on {games_text(numbers)}, where the same teams would no longer meet; "
        "nothing was changed, so ",
        WayOut("force", "confirm"),
        " to go ahead.",
        games=numbers,
    )


def lost_notes_warning(numbers: Sequence[int]) -> Notice:
    gone = f"Your note on {games_text(numbers)} was removed, since the same teams no longer meet there; "
    return warning("notes lost", gone, UNDO, " brings it back.", games=tuple(numbers))


def result_notices(
    old: Competition, new: Competition, touched: Sequence[int], cleared: Sequence[int]
) -> Iterator[Notice]:
    """Yield notices about cleared games, lost rolls and unlikely scores. `touched` lists the changed games."""
    if cleared:
        yield notice("cleared", f"Cleared {games_text(cleared)}; ", UNDO, " brings it all back.", games=tuple(cleared))
    typed = {
        number: result
        for number in touched
        if (result := new.results.get(number)) and result.status == "final" and not result.rolls
    }
    if lost := tuple(number for number in typed if number in old.results and old.results[number].rolls):
        gone = f"The rolls and commentary of {games_text(lost)} were removed with the old result; "
        yield notice("rolls lost", gone, UNDO, " brings them back.", games=lost)
    odd = [(number, why) for number, result in typed.items() if (why := why_suspicious(result))]
    for number, why in odd[:_MOST_SCORE_WARNINGS]:
        yield warning(
            "odd score", f"Game {number} is saved, but {why}; correct it if that is a mistake.", games=(number,)
        )
    if more := tuple(number for number, _ in odd[_MOST_SCORE_WARNINGS:]):
        yield warning("odd score", f"Check {games_text(more)} for such mistakes too.", games=more)
