"""Report on an off-season: which teams joined or left, and how each team's strength changed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.rules.matchup import SEASON_GAMES
from league.competition import off_season as rule
from league.competition.facts import Competition, Entrant
from league.competition.off_season import Departure, Drift, OffSeason, Rerating, off_season_to_data
from league.competition.situation import Situation
from league.market.drafting import win_totals
from league.real_leagues.teams import team_by_origin
from league.reports.views.columns import TABLE, Column, always, make_json, make_table
from league.reports.views.document import Block, Cell, Document, Notes, Table, mark_followed
from league.reports.views.history.keeper_news import keeper_blocks, keeper_headlines, keeper_json
from league.reports.views.wording import team_cell
from league.text import join_all, ordinal

_DRIFT_NOTE = (
    f"Pull: a quarter of the way back to {rule.AVERAGE}. "
    f"Finish: from +{rule.BEST_FINISH} for the champion to -{rule.BEST_FINISH} for last place. "
    f"Luck: {rule.WINS_PER_PIP} wins for each pip that two dice show above or below 7. "
    f"No rating goes below {rule.LOWEST} or above {rule.HIGHEST}."
)


class _Team(NamedTuple):
    entrant: Entrant
    rerating: Rerating


def off_season_view(situation: Situation) -> Document:
    return Document(
        f"{situation.competition.shown_title}: the off-season", "", off_season_blocks(situation.competition)
    )


def off_season_json(situation: Situation) -> dict[str, Any]:
    competition = situation.competition
    record = _updated_off_season(competition)
    stored = off_season_to_data(record) or {}
    added_keys = make_json(_columns(competition), _teams(competition, record))
    stored |= {"players": stored.get("players", []), **keeper_json(competition)} if _has_keepers(competition) else {}
    return stored | {"teams": [team | more for team, more in zip(stored["teams"], added_keys, strict=True)]}


def off_season_blocks(competition: Competition) -> list[Block]:
    """Return the blocks of the off-season report. For a preview, the competition may be an unsaved draft."""
    record = _updated_off_season(competition)
    news = _news(record) if competition.off_season else ["No season came before this one."]
    news += [] if competition.is_drafting else _biggest_changes(record)
    news += keeper_headlines(competition) if _has_keepers(competition) else []
    blocks: list[Block] = [Notes("", news)] if news else []
    blocks.append(mark_followed(_ratings_table(competition, record), competition.followed))
    if _has_keepers(competition):
        so_far = ", and will change with each pick" if competition.is_drafting else ""
        blocks += [Notes("", [f"Ratings come from the teams' players{so_far}."]), *keeper_blocks(competition)]
    elif competition.year and competition.off_season:
        blocks.append(Notes("", ["Ratings follow the real records, whatever happened in the replay."]))
    if any(team.drift for team in record.teams):
        blocks.append(Notes("", [_DRIFT_NOTE]))
    return blocks


def _has_keepers(competition: Competition) -> bool:
    """Check whether a season continues a keeper league. No other season after a dynasty's first has a draft."""
    return competition.draft is not None and competition.off_season is not None


def _updated_off_season(competition: Competition) -> OffSeason:
    """Return the off-season, updated for the picks of its draft, and for teams that have been replaced since.

    A replaced team is listed as gone, and its replacement as new.
    """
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
    if competition.draft:
        totals = win_totals(competition, competition.draft)
        teams = [team._replace(rating=total) for team, total in zip(teams, totals, strict=True)]
    return record._replace(teams=tuple(teams), departures=tuple(departures))


def _is_replaced(competition: Competition, entrant: Entrant, entered: Rerating) -> bool:
    """Check whether an entrant is a different club from the one that started the season in its place."""
    if competition.year:
        real = team_by_origin(entrant.origin)
        return real is None or (real.season, real.name) != (competition.year, entered.name)
    if entered.was is None and not entered.came:
        return entrant.name != entered.name  # a new team has no franchise history, so only its name can identify it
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
    return [f"{heading}: {join_all(names)}." for heading, names in groups.items() if names]


def _biggest_changes(record: OffSeason) -> list[str]:
    teams, lines = record.teams, []
    changes = sorted(((one.rating - one.was, one) for one in teams if one.was is not None), key=lambda pair: pair[0])
    for title, (change, one) in (("rise", changes[-1]), ("fall", changes[0])) if changes else ():
        if change and (change > 0) == (title == "rise"):
            lines.append(f"The biggest {title}: {one.name}, from {one.was} wins to {one.rating}.")
    return lines


def _teams(competition: Competition, record: OffSeason) -> list[_Team]:
    return [_Team(*pair) for pair in zip(competition.entrants, record.teams, strict=True)]


def _ratings_table(competition: Competition, record: OffSeason) -> Table:
    teams = sorted(_teams(competition, record), key=lambda one: -one.rerating.rating)
    return make_table(f"Ratings, in wins of {SEASON_GAMES}", _columns(competition), teams).without_blanks()


def _columns(competition: Competition) -> list[Column[_Team]]:
    def drift_column(key: str, description: str, text: Callable[[Drift], str]) -> Column[_Team]:
        def value(one: _Team) -> str:
            return text(one.rerating.drift) if one.rerating.drift else ""

        return Column(key, key.capitalize(), description, value, outputs=TABLE, priority=3)

    def change(one: _Team) -> str:
        if one.rerating.was is None:
            return (one.rerating.came or "new") if competition.off_season else ""
        return _signed(one.rerating.rating - one.rerating.was)

    def set_to(one: _Team) -> Cell | None:
        is_unchanged = competition.is_drafting or one.entrant.rating == one.rerating.rating
        return None if is_unchanged else Cell(str(one.entrant.rating), True)

    return [
        Column(
            "name",
            "Team",
            "The team's name",
            lambda row: row.rerating.name,
            cell=lambda row: team_cell(row.entrant),
            numeric=False,
        ),
        Column(
            "owner",
            "Owner",
            "The team's owner",
            lambda row: row.entrant.owner,
            outputs=TABLE,
            numeric=False,
            priority=1,
        ),
        Column(
            "place",
            "Placed",
            "Its place last season",
            lambda row: row.rerating.place,
            lambda place: ordinal(place) if place else "",
            priority=2,
            order="lowest",
        ),
        Column("was", "Was", "Its rating last season", lambda row: row.rerating.was),
        drift_column("pull", f"A quarter of the way back to {rule.AVERAGE}", lambda drift: _signed(drift.pull)),
        drift_column("finish", "The change that came from its place", lambda drift: _signed(drift.finish)),
        drift_column("dice", "The two dice that it rolled", lambda drift: "{} {}".format(*drift.dice)),
        drift_column("luck", "The change that came from the dice", lambda drift: _signed(drift.luck)),
        Column("rating", "Rating", "Its rating for this season", lambda row: row.rerating.rating, strong=always),
        Column("change", "Change", "The new rating minus the old", change, outputs=TABLE),
        Column("set_to", "Set to", "The rating that it was given later", set_to, outputs=TABLE),
    ]


def _signed(wins: int) -> str:
    return f"{wins:+d}" if wins else "0"
