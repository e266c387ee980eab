"""The champion's road to the title, and who finished behind."""

from collections import defaultdict

from league.competition.facts import Game
from league.competition.placings import placings
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.reports.views.document import Cell, Column, Row, Table, marked, plain_row
from league.reports.views.standings import finish_text, place_text
from league.reports.views.wording import own_score, record_text, series_title, team_cell

_MOST_PLACES, _MOST_RIVALS, _MOST_SCORES = 8, 12, 7


def honours(situation: Situation) -> list[Table]:
    tables = [] if situation.champion is None else [_road(situation, situation.champion), _places(situation)]
    return [marked(table, situation.competition.followed) for table in tables]


def _road(situation: Situation, champion: int) -> Table:
    """Series by series, or without a bracket against each of the nearest rivals."""
    entrants = situation.competition.entrants
    met: dict[int, list[Game]] = defaultdict(list)
    for game in situation.played:
        if game.involves(champion):
            met[game.opponent(champion)].append(game)

    def row(label: str, games: list[Game]) -> Row:
        wins, rival = sum(game.winner == champion for game in games), entrants[games[0].opponent(champion)]
        scores = [own_score(game, champion) or "forfeit" for game in games]
        shown = scores if len(scores) <= _MOST_SCORES else ["…", *scores[1 - _MOST_SCORES :]]
        return plain_row(label, team_cell(rival), Cell(record_text(wins, len(games) - wins), True), ", ".join(shown))

    columns = [Column("Opponent", False), Column("W-L"), Column("Scores", False)]
    rows = [
        row(series_title(situation, key), state.games)
        for key, state in situation.series.items()
        if champion in state.teams and state.games
    ]
    if rows:
        return Table("The road to the title", [Column("Round", False), *columns], rows)
    rows = [row(place_text(placing), met[placing.team]) for placing in placings(situation) if placing.team in met]
    return Table("Against the nearest rivals", [Column("Place"), *columns], rows[:_MOST_RIVALS])


def _places(situation: Situation) -> Table:
    entrants = situation.competition.entrants
    tally = Tally(len(entrants), situation.games, situation.byes_won.values())
    rows = [
        plain_row(
            place_text(placing),
            team_cell(entrants[placing.team], placing.team == situation.champion),
            record_text(tally.wins[placing.team], tally.losses[placing.team]),
            finish_text(situation, placing),
        )
        for placing in placings(situation)[:_MOST_PLACES]
    ]
    columns = [Column("Place"), Column("Team", False), Column("In all games"), Column("Reached", False)]
    table = Table("The leading places", columns, rows)
    return table if situation.series else table.without({3})
