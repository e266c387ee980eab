"""Show a draft: whose turn it is, the picks so far, the best players left, and each team's roster."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from engine.players.cards import POSITIONS
from league.competition.facts import Entrant
from league.competition.moves import PlayerDraft
from league.competition.situation import Situation
from league.errors import OptionError
from league.market import drafting
from league.market.player_search import POSITION_NAMES
from league.market.real_players import RealPlayer
from league.real_leagues.leagues import leagues_named
from league.real_leagues.seasons import real_seasons
from league.reports.views.columns import (
    JSON,
    SHEET,
    Column,
    always,
    make_json,
    make_sheet,
    make_table,
    omit,
    pick,
    read_from,
)
from league.reports.views.document import Block, Document, Notes, Table, Worksheet, mark_followed
from league.reports.views.wording import make_document, rounded, team_cell
from league.text import count_of, join_all

WORTH_NOTE = (
    "Worth is what a player adds to a team in a game. The order also allows for the games that each one misses."
)
PLAYS_AS_NOTE = "Plays as: the wins of 82 that a team's players are worth, compared with those of the other teams."

_BEST_SHOWN, _LATEST_SHOWN = 15, 10


class MadePick(NamedTuple):
    """Holds a pick that has been made. A player who was kept from the season before has no number and no round."""

    number: int | None
    round: int | None
    team: Entrant
    player: RealPlayer
    by_computer: bool


class Roster(NamedTuple):
    """Holds one team's side of a draft."""

    team: Entrant
    picks: list[MadePick]
    needs: list[str]  # a position for each place in the lineup that is still empty
    plays_as: int  # in wins of 82, if the draft ended now
    next_pick: int | None  # the number of its next pick, if it has one


class Board:
    """Holds all that there is to show about one competition's draft, under way or finished."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.competition = competition = situation.competition
        if competition.draft is None:
            raise OptionError(f"{competition.name} has no draft; a draft is chosen when a league is started.")
        self.draft = competition.draft
        turn = self.draft.next_turn
        self.on_the_clock = competition.entrants[turn.team] if turn else None
        self.pool_text = pool_text(self.draft)
        self.has_many_seasons = self.draft.first_season < self.draft.last_season

    @property
    def turn_text(self) -> str:
        """Say whose turn it is, or that the draft is over."""
        turn, made, total = self.draft.next_turn, len(self.draft.picks), len(self.draft.turns)
        if turn is None:
            return f"The draft is over, after {count_of(total, 'pick')}."
        team = self.competition.entrants[turn.team].name
        return f"On the clock: {team}, with pick {made + 1:,} of {total:,}, in round {turn.round}."

    @cached_property
    def picks(self) -> list[MadePick]:
        """Return the picks so far, in order."""
        draft, teams = self.draft, self.competition.entrants
        return [
            MadePick(number, turn.round, teams[one.team], drafting.player_of(draft, one), one.by_computer)
            for number, (turn, one) in enumerate(zip(draft.turns, draft.picks, strict=False), 1)
        ]

    @cached_property
    def kept(self) -> list[MadePick]:
        teams = self.competition.entrants
        return [
            MadePick(None, None, teams[one.team], drafting.player_of(self.draft, one), False) for one in self.draft.kept
        ]

    @cached_property
    def rosters(self) -> dict[int, Roster]:
        """Return the rosters by team id, in the order of the teams' first picks."""
        draft, teams = self.draft, self.competition.entrants
        totals = drafting.win_totals(self.competition, draft)
        next_picks: dict[int, int] = {}
        for number, turn in enumerate(draft.turns[len(draft.picks) :], len(draft.picks) + 1):
            next_picks.setdefault(turn.team, number)
        order = dict.fromkeys([*(turn.team for turn in draft.turns), *range(len(teams))])
        rosters = {
            team: Roster(teams[team], [], [*drafting.needs(draft, team).elements()], totals[team], next_picks.get(team))
            for team in order
        }
        for one in (*self.kept, *self.picks):
            rosters[one.team.id].picks.append(one)
        return rosters

    def best_available(self, position: str | None = None, most: int | None = _BEST_SHOWN) -> list[RealPlayer]:
        """Return the best players who have not been taken, at one position (G, F or C) or at any."""
        return [one for one in drafting.available(self.draft) if position in (None, one.card.position)][:most]

    @property
    def player_columns(self) -> list[Column[RealPlayer]]:
        def average(key: str, heading: str, priority: int, field: str = "") -> Column[RealPlayer]:
            description = f"Real {key} per game"
            return Column(
                key, heading, description, lambda one: getattr(one.card, field or key), _figure, priority=priority
            )

        return [
            Column("player", "Player", "The player's name", lambda one: one.card.name, numeric=False, strong=always),
            Column("season", "Season", "The season of the card", lambda one: one.season, shown=self.has_many_seasons),
            Column("person", "Person", "The real player's number", lambda one: one.person, outputs=JSON | SHEET),
            Column("position", "Pos", "Guard, forward or center", lambda one: one.card.position, numeric=False),
            Column("real_team", "From", "The player's real team", lambda one: one.teams[0], numeric=False, priority=2),
            average("points", "PTS", 4, "average"),
            average("rebounds", "REB", 1),
            average("assists", "AST", 1),
            Column("plays", "Plays %", "The share of games played", lambda one: one.card.plays, priority=3),
            Column("worth", "Worth", "What the player adds in a game", lambda one: one.card.worth, _figure),
        ]

    @property
    def pick_columns(self) -> list[Column[MadePick]]:
        data = JSON | SHEET
        return [
            Column(
                "pick",
                "Pick",
                "The pick's number",
                lambda one: one.number,
                lambda number: str(number or "Kept"),
                order="lowest",
            ),
            Column("round", "Round", "The pick's round", lambda one: one.round, outputs=data),
            Column("team", "Code", "The team's code", lambda one: one.team.code, outputs=data),
            Column(
                "team_name",
                "Team",
                "The team that picked",
                lambda one: team_cell(one.team),
                numeric=False,
                squeezes=True,
            ),
            *read_from(self.player_columns, lambda one: one.player),
            Column("by_computer", "Computer", "Whether the computer chose", lambda one: one.by_computer, outputs=JSON),
        ]

    def available_table(self, position: str | None = None, most: int | None = _BEST_SHOWN) -> Table:
        title = f"Best available {POSITION_NAMES[position]}s" if position else "Best available"
        return make_table(title, self.player_columns, self.best_available(position, most))

    def picks_table(self, title: str, picks: Sequence[MadePick]) -> Table:
        columns = pick(self.pick_columns, "pick", "team_name", "player", "season", "position", "points", "worth")
        return mark_followed(make_table(title, columns, picks), self.competition.followed)

    def latest_table(self, most: int = _LATEST_SHOWN) -> Table:
        return self.picks_table("Latest picks", self.picks[-most:])

    def round_tables(self) -> list[Table]:
        """Return a table of the picks of each round so far."""
        rounds = dict.fromkeys(one.round for one in self.picks)
        return [self.picks_table(f"Round {at}", [one for one in self.picks if one.round == at]) for at in rounds]

    def teams_table(self) -> Table:
        """Return a row for each team: in the order of picking, or the strongest first once the draft is over."""
        is_on = self.on_the_clock is not None
        rosters = sorted(self.rosters.values(), key=lambda one: 0 if is_on else -one.plays_as)
        columns: list[Column[Roster]] = [
            Column(
                "team_name", "Team", "The team's name", lambda one: team_cell(one.team), numeric=False, squeezes=True
            ),
            Column("best", "Best player", "Its player of most worth", _best_name, numeric=False, priority=1),
            Column("players", "Players", "Its players so far", lambda one: len(one.picks), shown=is_on, priority=2),
            Column(
                "needs", "Needs", "What its lineup lacks", lambda one: " ".join(one.needs), numeric=False, shown=is_on
            ),
            Column(
                "next_pick", "Next", "Its next pick", lambda one: one.next_pick, shown=is_on, priority=3, order="lowest"
            ),
            Column("plays_as", "Plays as", "Its wins of 82", lambda one: one.plays_as, strong=always),
        ]
        return mark_followed(make_table("The teams", columns, rosters), self.competition.followed)

    def roster_table(self, team: int) -> Table:
        roster = self.rosters[team]
        return make_table(roster.team.name, omit(self.pick_columns, "team_name"), roster.picks)

    def roster_text(self, team: int) -> str:
        """Say what a team would play as, and what its lineup still lacks."""
        roster = self.rosters[team]
        if not self.on_the_clock:
            return f"The draft made it a team of {count_of(roster.plays_as, 'win')} in 82."
        lacking = [count_of(roster.needs.count(one), POSITION_NAMES[one]) for one in POSITIONS if one in roster.needs]
        needs = f"Needs {join_all(lacking)}." if lacking else "Has a full lineup."
        return f"{needs} Would play as a team of {count_of(roster.plays_as, 'win')} in 82."


def pool_text(draft: PlayerDraft) -> str:
    """Name a draft's pool, as in "NBA players of 1980 to 1989"."""
    first, last = draft.first_season, draft.last_season
    chosen = [
        one for one in leagues_named(draft.league) if any(first <= year <= last for year in real_seasons(one.key))
    ]
    seasons = f"{first} to {last}" if first < last else chosen[0].label(first)
    return f"{join_all([league.name for league in chosen])} players of {seasons}"


def draft_view(board: Board, team: int | None = None, position: str | None = None, brief: bool = False) -> Document:
    """Return the board of a draft that is under way, or the result of a finished one.

    The roster of `team` is shown in full. The default is the team on the clock. `brief` leaves out the other teams
    while the draft is under way, and the rounds when it is over.
    """
    blocks: list[Block] = [Notes("", [f"{board.pool_text}. {board.turn_text}"])]
    if board.on_the_clock:
        blocks += [board.latest_table()] if brief else [board.teams_table(), board.latest_table()]
        blocks += _roster_blocks(board, board.on_the_clock.id if team is None else team)
        blocks += [board.available_table(position), Notes("", [WORTH_NOTE])]
    elif team is not None:
        blocks += _roster_blocks(board, team)
    else:
        blocks += [board.teams_table(), Notes("", [PLAYS_AS_NOTE]), *([] if brief else board.round_tables())]
    shown = [block for block in blocks if not isinstance(block, Table) or block.rows]
    return make_document(board.situation, "the draft", shown)


def draft_json(board: Board, position: str | None = None) -> dict[str, Any]:
    return {
        "picks": make_json(board.pick_columns, board.picks),
        "on_the_clock": board.on_the_clock.code if board.on_the_clock else None,
        "kept": make_json(board.pick_columns, board.kept),
        "teams": [
            {"team": one.team.code, "needs": one.needs, "next_pick": one.next_pick, "plays_as": one.plays_as}
            for one in board.rosters.values()
        ],
        "available": make_json(board.player_columns, board.best_available(position) if board.on_the_clock else []),
    }


def draft_sheet(board: Board, teams: Sequence[int] = ()) -> Worksheet:
    picks = [one for one in board.picks if one.team.id in teams or not teams]
    return make_sheet("Draft", board.pick_columns, picks, "pick round team")


def _roster_blocks(board: Board, team: int) -> list[Block]:
    table = board.roster_table(team)
    return [table, Notes("" if table.rows else table.title, [board.roster_text(team)])]


def _best_name(roster: Roster) -> str:
    return max(roster.picks, key=lambda one: one.player.season_worth).player.card.name if roster.picks else ""


def _figure(value: float | None) -> str:
    return "–" if value is None else str(rounded(value))
