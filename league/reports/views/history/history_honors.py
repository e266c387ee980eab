"""Gather the titles and headline figures that a dynasty's pages and record book show in large type."""

from league.reports.views.columns import Column, adjust, make_table, pick
from league.reports.views.document import Table
from league.reports.views.history.all_time_tables import totals_columns
from league.reports.views.history.dynasty_franchise import team_season_columns
from league.reports.views.history.history_wording import entry_cell
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTimeTotals, History


def most_titles(history: History) -> list[AllTimeTotals]:
    """Return the franchises that have won a title, the most titles first."""
    winners = (one for one in history.franchises.values() if one.titles)
    return sorted(winners, key=lambda one: (-one.titles, -one.second_places))


def titles_table(history: History) -> list[Table]:
    """Return the table of franchises with titles, or no table until one of them has won twice."""
    winners = most_titles(history)
    columns: list[Column[AllTimeTotals]] = [
        *adjust(pick(totals_columns(history), "name", "titles", "seconds"), "seconds", shown=True),
        Column(
            "won_in",
            "Won in",
            "The seasons of its titles",
            lambda row: ", ".join(entry.season.label for entry in row.entries if entry.is_champion),
            numeric=False,
        ),
    ]
    return [make_table("Most titles", columns, winners)] if winners and winners[0].titles > 1 else []


def franchise_figures(one: AllTimeTotals) -> list[tuple[str, str]]:
    """Return the headline figures of a franchise or an owner, each after its label."""
    figures = [("Title" if one.titles == 1 else "Titles", str(one.titles))]
    figures += [("Record", f"{one.wins:,}-{one.losses:,}"), ("Won", percentage_text(one.wins, one.losses))]
    if one.playoffs:
        figures.append(("In the playoffs", record_text(one.playoff_wins, one.playoff_losses)))
    return figures


def owner_seasons_table(history: History, owner: AllTimeTotals) -> Table:
    columns = pick(team_season_columns(history), "season", "name", "wins", "losses", "finish")
    columns = adjust(columns, "name", heading="Team", cell=lambda entry: entry_cell(history, entry), priority=0)
    return make_table("Season by season", columns, owner.entries)
