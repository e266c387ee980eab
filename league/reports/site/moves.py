"""Build the page of trades, releases and injuries."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.document import mark_followed
from league.reports.views.moves.move_list import NO_MOVES, moves_by_day, state_tables
from league.reports.views.moves.move_wording import move_label, move_text, totals_text


def moves_page(snapshot: Snapshot) -> Page:
    competition = snapshot.competition
    days = [
        (day, [(move_label(one), move_text(competition, one), totals_text(competition, one)) for one in moves[::-1]])
        for day, moves in reversed(moves_by_day(competition))
    ]
    tables = [mark_followed(table, snapshot.followed) for table in state_tables(snapshot.situation)]
    return Page("site/moves.html", "moves", {"days": days, "tables": tables, "nothing": NO_MOVES})
