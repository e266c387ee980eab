"""Build the page of the actual or projected bracket, and the page of each series."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.bracket.bracket_trees import bracket_to_show, bracket_trees
from league.reports.views.bracket.series_standing import series_status_text
from league.reports.views.document import Node, Tree, all_nodes
from league.reports.views.wording import series_title


def bracket_page(snapshot: Snapshot) -> Page:
    shown, projected = bracket_to_show(snapshot.situation)
    trees = bracket_trees(shown)
    trees.sort(
        key=lambda tree: tree.stage == "play-in" and _round_in_play(tree) is None
    )  # a finished play-in goes last
    facts = {"trees": [(tree, _rounds(tree), _round_in_play(tree)) for tree in trees], "projected": projected}
    return Page("site/bracket.html", "bracket", facts)


def _rounds(tree: Tree) -> list[list[Node]]:
    nodes = all_nodes(tree.roots)
    return [[node for node in nodes if node.column == column] for column in range(len(tree.rounds))]


def _round_in_play(tree: Tree) -> int | None:
    undecided = (node.column for node in all_nodes(tree.roots) if not any(side.won for side in node.sides))
    return min(undecided, default=None)


def series_page(snapshot: Snapshot, key: str) -> Page | None:
    if key not in snapshot.series:
        return None
    situation, state = snapshot.situation, snapshot.series[key]
    first = state.games[0]
    latest = next((game for game in reversed(state.games) if game.result), first)
    meetings = [game for game in snapshot.games_of[first.home] if game.involves(first.visitor) and game.result]
    facts = {
        "state": state,
        "title": series_title(situation, state.series.key),
        "stakes": series_status_text(situation, latest),
        "meetings": [game for game in meetings if game.number < state.first_number],
    }
    return Page("site/series.html", "bracket", facts)
