"""Arrange a competition's rounds as trees, which any writer can draw."""

from collections import Counter
from collections.abc import Collection

from league.competition.formats.format import LoserOf, Pool, RankAmong, Seed, Slot, WinnerOf
from league.competition.resolver import if_it_ended_today
from league.competition.situation import SeriesState, Situation
from league.reports.views.document import Block, Document, Node, Notes, Side, Tree, mark_followed
from league.reports.views.wording import make_document
from league.text import ordinal

_TITLES = {
    "play-in": "Play-in",
    "winners": "Winners' bracket",
    "losers": "Losers' bracket",
    "final": "Final",
    "third-place": "Third place",
}
_POOL_PLAY = "pool"  # the single games of a round robin inside the playoffs


def bracket_view(situation: Situation, teams: Collection[int] = ()) -> Document:
    layout = situation.competition.format
    shown, projection = bracket_to_show(situation)
    blocks: list[Block] = [*bracket_trees(shown)]
    notes = []
    if not layout.rounds:
        notes.append("This league has no bracket. The standings decide the champion.")
    if any(pool.by == "seed" for pool in layout.pools.values()):
        notes.append("After each round, the best remaining seed plays the worst.")
    if situation.champion is not None:
        notes.append(f"Champion: {situation.competition.entrants[situation.champion].name}")
    what = f"bracket {projection}".strip()
    return make_document(situation, what, [*blocks, Notes("", notes)] if notes else blocks, teams)


def bracket_to_show(situation: Situation) -> tuple[Situation, str]:
    """Return the situation to draw a bracket from, and words for its title.

    During the opening stage the bracket is only a projection, and the words say so. Otherwise they are empty.
    """
    competition = situation.competition
    if situation.opening_over or not situation.played or not competition.format.rounds:
        return situation, ""
    stage = "season" if competition.kind == "season" else "early rounds"
    return if_it_ended_today(competition), f"if the {stage} ended today"


def bracket_trees(situation: Situation) -> list[Tree]:
    """Return a tree for each stage. A series that turned out not to be needed is left out."""
    pool_games = situation.competition.format.pool_games
    parts: dict[str, list[SeriesState]] = {}
    for key, state in situation.series.items():
        if not state.needless:
            parts.setdefault(_POOL_PLAY if key in pool_games else state.round.stage, []).append(state)
    builder = _TreeBuilder(situation, parts)
    return [mark_followed(builder.tree(part, states), situation.competition.followed) for part, states in parts.items()]


class _TreeBuilder:
    """Builds the tree for each part of a bracket. A part is a stage, or the games of a round robin."""

    def __init__(self, situation: Situation, parts: dict[str, list[SeriesState]]) -> None:
        self.situation = situation
        self.part_of = {state.series.key: part for part, states in parts.items() for state in states}
        self.last_key = next(reversed([key for key in situation.series if key in self.part_of]), None)
        self.labels: dict[str, str] = {}
        # A series needs a label if an empty slot waits for its loser, or waits in another tree for its winner.
        needing_labels = {
            slot.series
            for key, part in self.part_of.items()
            for slot, team in zip(situation.series[key].series.slots, situation.series[key].teams, strict=True)
            if team is None
            and (isinstance(slot, LoserOf) or (isinstance(slot, WinnerOf) and self.part_of.get(slot.series) != part))
        }
        counts: Counter[str] = Counter()
        for key, part in self.part_of.items():
            counts[part] += 1
            if key in needing_labels:
                self.labels[key] = f"{'S' if part == 'playoffs' else part[0].upper()}{counts[part]}"

    def tree(self, part: str, states: list[SeriesState]) -> Tree:
        rounds = {state.round.number: state.round for state in states}
        columns = {number: column for column, number in enumerate(rounds)}
        unclaimed: dict[str, Node] = {}
        for state in states:
            first, second = (unclaimed.pop(self._feeder(state, side, unclaimed), None) for side in (0, 1))
            series = state.series
            unclaimed[series.key] = Node(
                series.key,
                self.labels.get(series.key, ""),
                columns[state.round.number],
                series.section,
                (self._side(state, 0), self._side(state, 1)),
                (first, second),
                range(state.first_number, state.first_number + len(series.hosts)),
                self._second_chance_of(state),
            )
        lengths = [
            " or ".join(map(str, sorted({len(one.hosts) for one in round_.series if not one.head_start} - {1})))
            for round_ in rounds.values()
        ]
        default_title = "Playoffs" if self.situation.competition.kind == "season" else "Knockout"
        return Tree(
            states[0].round.title if part == _POOL_PLAY else _TITLES.get(part, default_title),
            part,
            [round_.title for round_ in rounds.values()],
            [length and f"Best of {length}" for length in lengths],
            sorted(unclaimed.values(), key=lambda node: node.section),
            self.last_key in unclaimed,
        )

    def _second_chance_of(self, state: SeriesState) -> str:
        """Return the key of the play-in series whose loser plays in this one, or an empty text."""
        earlier = (slot.series for slot in state.series.slots if isinstance(slot, LoserOf))
        return next((key for key in earlier if self.part_of.get(key) == state.round.stage == "play-in"), "")

    def _feeder(self, state: SeriesState, side: int, unclaimed: dict[str, Node]) -> str:
        """Return the key of the series that a side's team won to get here, or an empty text.

        Until a pool is ranked, any unclaimed series of that pool is used as a placeholder.
        """
        slot, team = state.series.slots[side], state.teams[side]
        if not isinstance(slot, RankAmong):
            return slot.series if isinstance(slot, WinnerOf) else ""
        members = self.situation.competition.format.pools[slot.pool].slots
        keys = (member.series for member in members if isinstance(member, WinnerOf) and member.series in unclaimed)
        return next((key for key in keys if team is None or self.situation.series[key].winner == team), "")

    def _side(self, state: SeriesState, side: int) -> Side:
        slot, team = state.series.slots[side], state.teams[side]
        if team is None:
            seed = str(slot.place) if isinstance(slot, Seed) and not slot.division else ""
            return Side(None, seed, self._origin(slot), "", "", False)
        entrant = self.situation.competition.entrants[team]
        played = state.played
        figure = str(state.games_won(team)) if played else ""
        if state.series.is_single_game and played:
            score = played[0].score
            points = score and score.points_of(team)
            figure = str(points) if score else "W" if team == state.winner else "F"
        seed = f"{entrant.group or ''}{state.seeds[side]}"
        return Side(team, seed, entrant.name, entrant.code, figure, team == state.winner)

    def _origin(self, slot: Slot) -> str:
        """Say where the team for an empty slot will come from."""
        match slot:
            case Seed(table, place, division):
                where = f"Group {table}" if self.situation.competition.format.opening == "group" else division or table
                return f"{where} {ordinal(place)}" if where else f"Seed {place}"
            case RankAmong(pool, place) if self.situation.competition.format.opening == "group":
                return _group_finisher(self.situation.competition.format.pools[pool], place)
            case RankAmong(pool, place) if _reseeds_two_teams(self.situation.competition.format.pools[pool]):
                return "Higher seed left" if place == 1 else "Lower seed left"
            case RankAmong(pool, place):
                by = {"seed": "by seed", "record": "by record", "wins": "in the round robin"}
                return f"{ordinal(place)} {by[self.situation.competition.format.pools[pool].by]}"
            case _:
                label = self.labels.get(slot.series)
                return f"{'Winner' if isinstance(slot, WinnerOf) else 'Loser'} of {label}" if label else ""


def _reseeds_two_teams(pool: Pool) -> bool:
    """Check whether a pool only reseeds two teams."""
    return pool.by == "seed" and len(pool.slots) == 2


def _group_finisher(pool: Pool, rank: int) -> str:
    """Describe one of the teams that finish in the same place in their groups, as in `Best runner-up`."""
    place = next((slot.place for slot in pool.slots if isinstance(slot, Seed)), 1)
    finisher = {1: "group winner", 2: "runner-up"}.get(place, f"{ordinal(place)}-placed team")
    if pool.like:
        return f"A {finisher}"
    return f"Best {finisher}" if rank == 1 else f"{ordinal(rank)}-best {finisher}"
