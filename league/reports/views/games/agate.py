"""Write a box score as agate, the small print of a newspaper's sports page."""

from collections.abc import Sequence

from engine.players.cards import Cards
from engine.players.scorers import PlayerLine, TeamLines
from league.competition.facts import Competition, Game
from league.reports.views.games.box_scores import brief_out_text, starters_first
from league.reports.views.players.player_wording import agate_names
from league.stats.box_scores import best_first, game_lines
from league.stats.player_statistics import add_up

_FOUL_LIMIT = 6
# These are the figures that follow the teams' paragraphs, each with whether its leader is named.
_SUMMARY = (
    ("rebounds", "Rebounds", True),
    ("assists", "Assists", True),
    ("steals", "Steals", False),
    ("blocks", "Blocks", False),
    ("turnovers", "Turnovers", False),
    ("fouls", "Fouls", False),
)


class Agate:
    """Writes the small print of one game. Each paragraph opens with its label and a colon."""

    def __init__(self, competition: Competition, game: Game) -> None:
        self._out = brief_out_text(competition, game)
        self._teams = {
            competition.entrants[team].code: _with_surnames(competition.team_in(game, team).cards, lines)
            for team, lines in zip((game.visitor, game.home), game_lines(competition, game), strict=True)
            if lines
        }

    def scoring(self) -> list[str]:
        """Return a paragraph for each team, with every player's field goals, free throws and points."""
        return [_team_paragraph(code, lines) for code, lines in self._teams.items()]

    def points(self) -> list[str]:
        """Return a paragraph for each team, with only the points of those who scored."""
        return [
            f"{code}: {', '.join(f'{line.name} {line.points}' for line in best_first(lines) if line.points)}."
            for code, lines in self._teams.items()
        ]

    def summary(self, labels: Sequence[str] = ()) -> list[str]:
        """Return the threes, the other figures of the teams, and who fouled out or was out.

        With `labels`, return only those paragraphs. A figure that was not kept is left out.
        """
        totals = {code: add_up(lines).totals for code, lines in self._teams.items()}
        parts = {
            "Threes": [
                f"{code} {own['threes']}-{own['three_attempts']}{_makers_of_threes(self._teams[code])}"
                for code, own in totals.items()
                if own["three_attempts"]
            ]
        }
        for key, label, names_leader in _SUMMARY:
            parts[label] = [
                f"{code} {own[key]}{_leaders(self._teams[code], key) if names_leader else ''}"
                for code, own in totals.items()
                if own[key] is not None
            ]
        everyone = [line for lines in self._teams.values() for line in _named(lines)]
        parts["Fouled out"] = [line.name for line in everyone if line.fouls >= _FOUL_LIMIT]
        parts["Out"] = [self._out] if self._out else []
        return [f"{label}: {', '.join(items)}." for label in labels or parts if (items := parts[label])]

    def top_scorers(self) -> str:
        """Return each team's three best scorers, for a page that has no room for more."""
        tops = (best_first(lines)[:3] for lines in self._teams.values())
        return "; ".join(", ".join(f"{line.name} {line.points}" for line in top) for top in tops)


def _with_surnames(cards: Cards, lines: TeamLines) -> TeamLines:
    names = agate_names(cards)
    return tuple(
        line if line.player is None else line._replace(name=names[line.player]) for line in starters_first(cards, lines)
    )


def _named(lines: TeamLines) -> list[PlayerLine]:
    return [line for line in lines if line.player is not None]


def _team_paragraph(code: str, lines: TeamLines) -> str:
    def shots(own: TeamLines) -> str:
        return "{field_goals}-{field_goal_attempts} {free_throws}-{free_throw_attempts} {points}".format_map(
            add_up(own).totals
        )

    players = ", ".join(f"{line.name} {shots((line,))}" for line in lines)
    return f"{code} ({sum(line.points for line in lines)}): {players}. Totals {shots(lines)}."


def _makers_of_threes(lines: TeamLines) -> str:
    makers = sorted((line for line in lines if line.threes), key=lambda line: (line.player is None, -line.threes))
    return _in_brackets([line.name + f" {line.threes}" * (line.threes > 1) for line in makers])


def _leaders(lines: TeamLines, key: str) -> str:
    """Name the players who had the most of a figure, as in ` (Bird, Parish 12)`."""
    most = max((getattr(line, key) for line in _named(lines)), default=0)
    names = ", ".join(line.name for line in _named(lines) if getattr(line, key) == most)
    return _in_brackets([f"{names} {most}"] if most else [])


def _in_brackets(items: Sequence[str]) -> str:
    return f" ({', '.join(items)})" if items else ""
