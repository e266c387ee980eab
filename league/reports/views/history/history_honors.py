"""What a dynasty's pages and its record book set in large type."""

from league.reports.views.columns import Column, changed, make_table, pick
from league.reports.views.document import Table
from league.reports.views.history.all_time_tables import sums_columns
from league.reports.views.history.dynasty_franchise import team_season_columns
from league.reports.views.history.history_wording import entry_cell
from league.reports.views.wording import percentage_text, record_text
from league.stats.all_time import AllTime, History


def most_titles(history: History) -> list[AllTime]:
    winners = (one for one in history.franchises.values() if one.titles)
    return sorted(winners, key=lambda one: (-one.titles, -one.seconds))


def titles_table(history: History) -> list[Table]:
    """Return the franchises with titles, or nothing until somebody has won twice."""
    titled = most_titles(history)
    columns: list[Column[AllTime]] = [
        *changed(pick(sums_columns(history), "name", "titles", "seconds"), "seconds", shown=True),
        Column(
            "won_in",
            "Won in",
            "The seasons of its titles",
            lambda one: ", ".join(entry.season.label for entry in one.entries if entry.is_champion),
            numeric=False,
        ),
    ]
    return [make_table("Most titles", columns, titled)] if titled and titled[0].titles > 1 else []


def franchise_figures(one: AllTime) -> list[tuple[str, str]]:
    """Or an owner's."""
    figures = [("Title" if one.titles == 1 else "Titles", str(one.titles))]
    figures += [("Record", f"{one.wins:,}-{one.losses:,}"), ("Won", percentage_text(one.wins, one.losses))]
    if one.playoffs:
        figures.append(("In the playoffs", record_text(one.playoff_wins, one.playoff_losses)))
    return figures


def owner_seasons_table(history: History, owner: AllTime) -> Table:
    columns = pick(team_season_columns(history), "season", "name", "wins", "losses", "finish")
    columns = changed(columns, "name", heading="Team", cell=lambda entry: entry_cell(history, entry), worth=0)
    return make_table("Season by season", columns, owner.entries)
