"""What a dynasty's pages and its record book set in large type."""

from league.reports.views.document import Cell, Column, Table, plain_row
from league.reports.views.history_wording import entry_cell, finish_text, franchise_cell, season_cell
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTime, History


def most_titles(history: History) -> list[AllTime]:
    winners = (one for one in history.franchises.values() if one.titles)
    return sorted(winners, key=lambda one: (-one.titles, -one.seconds))


def titles_table(history: History) -> list[Table]:
    """Empty until somebody has won twice."""
    titled = most_titles(history)
    rows = [
        plain_row(
            franchise_cell(history, one),
            Cell(str(one.titles), True),
            one.seconds or "",
            ", ".join(entry.season.label for entry in one.entries if entry.is_champion),
        )
        for one in titled
    ]
    columns = [Column("Franchise", False), Column("Titles"), Column("Runner-up"), Column("Won in", False)]
    return [Table("Most titles", columns, rows)] if titled and titled[0].titles > 1 else []


def franchise_figures(one: AllTime) -> list[tuple[str, str]]:
    """Or an owner's."""
    figures = [("Title" if one.titles == 1 else "Titles", str(one.titles))]
    figures += [("Record", f"{one.wins:,}-{one.losses:,}"), ("Won", percentage_text(one.wins, one.losses))]
    if one.playoffs:
        figures.append(("In the playoffs", record_text(one.playoff_wins, one.playoff_losses)))
    return figures


def owner_seasons_table(history: History, owner: AllTime) -> Table:
    columns = [Column("Season", False), Column("Team", False), Column("W"), Column("L"), Column("Finish", False)]
    rows = [
        plain_row(
            season_cell(entry.season),
            entry_cell(history, entry),
            entry.year.wins,
            entry.year.losses,
            Cell(finish_text(entry), entry.is_champion),
        )
        for entry in owner.entries
    ]
    return Table("Season by season", columns, rows)
