"""The off-season report: who came, who went, and how each team's strength changed."""

from typing import Any

from engine.matchup import SEASON_GAMES
from league.competition import off_season as rule
from league.competition.facts import Competition, Entrant
from league.competition.off_season import Departure, OffSeason, Rerating, off_season_to_data
from league.competition.situation import Situation
from league.history.teams import team_by_origin
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, marked, plain_row
from league.reports.views.wording import team_cell
from league.text import listed, ordinal

RULE = (
    f"Pull: a quarter of the way back to {rule.AVERAGE}. "
    f"Finish: from +{rule.BEST_FINISH} for the champion to -{rule.BEST_FINISH} for last place. "
    f"Luck: {rule.DICE_WORTH} wins for each pip that two dice show above or below 7. "
    f"No rating drifts under {rule.LOWEST} or over {rule.HIGHEST}."
)


def off_season_view(situation: Situation) -> Document:
    return Document(
        f"{situation.competition.shown_title}: the off-season", "", off_season_blocks(situation.competition)
    )


def off_season_json(situation: Situation) -> dict[str, Any] | None:
    return off_season_to_data(_record(situation.competition))


def off_season_blocks(competition: Competition) -> list[Block]:
    """A draft's competition will do, for a preview."""
    record = _record(competition)
    news = _news(record) if competition.off_season else ["No season came before this one."]
    blocks: list[Block] = [Notes("", news)] if news else []
    blocks.append(marked(_ratings(competition, record), competition.followed))
    if competition.year and competition.off_season:
        blocks.append(Notes("", ["Ratings follow the real records, whatever happened in the replay."]))
    return blocks + [Notes("", [RULE])] * any(team.drift for team in record.teams)


def _record(competition: Competition) -> OffSeason:
    """Return the off-season with any team that was replaced since as gone, and its replacement as new."""
    record = competition.off_season
    if record is None:  # in a first season every team is new
        entrants = competition.entrants
        return OffSeason(teams=tuple(Rerating(name=team.name, rating=team.entered_rating) for team in entrants))
    teams, departures = [], list(record.departures)
    for entrant, entered in zip(competition.entrants, record.teams, strict=True):
        is_replaced = _is_replaced(competition, entrant, entered)
        teams.append(Rerating(name=entrant.name, rating=entrant.entered_rating) if is_replaced else entered)
        if is_replaced and entered.was is not None:
            departures.append(Departure(name=entered.formerly or entered.name))
    return record._replace(teams=tuple(teams), departures=tuple(departures))


def _is_replaced(competition: Competition, entrant: Entrant, entered: Rerating) -> bool:
    """Tell whether an entrant is another club than the one that came into the season in its place."""
    if competition.year:
        real = team_by_origin(entrant.origin)
        return real is None or (real.season, real.name) != (competition.year, entered.name)
    if entered.was is None and not entered.came:
        return entrant.name != entered.name  # a newcomer has no past to tell it by
    return entrant.franchise is None


def _news(record: OffSeason) -> list[str]:
    teams, gone = record.teams, record.departures
    groups = {
        "Up from the league below": [one.name for one in teams if one.came == "promoted"],
        "Down from the league above": [one.name for one in teams if one.came == "relegated"],
        f"Promoted to {record.above and record.above.name}": [one.name for one in gone if one.went == "promoted"],
        f"Relegated to {record.below and record.below.name}": [one.name for one in gone if one.went == "relegated"],
        "New": [one.name for one in teams if one.was is None and not one.came],
        "Back": [one.name for one in teams if one.came == "back"],
        "Gone": [one.name for one in gone if one.went is None],
        "Renamed": [f"{one.formerly} to {one.name}" for one in teams if one.formerly],
    }
    lines = [f"{heading}: {listed(names)}." for heading, names in groups.items() if names]
    changes = sorted(((one.rating - one.was, one) for one in teams if one.was is not None), key=lambda pair: pair[0])
    for title, (change, one) in (("rise", changes[-1]), ("fall", changes[0])) if changes else ():
        if change and (change > 0) == (title == "rise"):
            lines.append(f"The biggest {title}: {one.name}, from {one.was} wins to {one.rating}.")
    return lines


def _ratings(competition: Competition, record: OffSeason) -> Table:
    columns = [Column("Team", False), Column("Owner", False, True, 1), Column("Placed", True, True, 2), Column("Was")]
    columns += [*(Column(text, True, True, 3) for text in ("Pull", "Finish", "Dice", "Luck"))]
    columns += [Column("Rating"), Column("Change"), Column("Set to")]
    rows = []
    for entrant, one in sorted(zip(competition.entrants, record.teams, strict=True), key=lambda pair: -pair[1].rating):
        drift, present = one.drift, entrant.rating
        steps = (
            [_signed(drift.pull), _signed(drift.finish), "{} {}".format(*drift.dice), _signed(drift.luck)]
            if drift
            else [""] * 4
        )
        rows.append(
            plain_row(
                team_cell(entrant),
                entrant.owner or "",
                ordinal(one.place) if one.place else "",
                "" if one.was is None else one.was,
                *steps,
                Cell(str(one.rating), True),
                (one.came or "new" if competition.off_season else "")
                if one.was is None
                else _signed(one.rating - one.was),
                "" if present == one.rating else Cell(str(present), True),
            )
        )
    return Table(f"Ratings, in wins of {SEASON_GAMES}", columns, rows).without_blanks()


def _signed(wins: int) -> str:
    return f"{wins:+d}" if wins else "0"
