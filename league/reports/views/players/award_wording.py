"""Name the honors, state their formulas, and tell who really won them."""

from collections.abc import Mapping, Sequence

from engine.commentary.team_names import full_team_name
from league.competition.facts import Competition
from league.real_leagues import honors as keys
from league.real_leagues.honors import RealWinner
from league.reports.views.wording import rounded
from league.stats.awards import Awards, Coach
from league.stats.nightly_awards import WINNING_WEIGHT
from league.stats.players import PlayerSeason, has_opening_stage
from league.text import count_of, join_all

SINGLE_HONORS = (keys.MVP, keys.FINALS_MVP, keys.ROOKIE, keys.DEFENDER, keys.SIXTH_PLAYER)
TITLES = {
    keys.MVP: "MVP",
    keys.FINALS_MVP: "Finals MVP",
    keys.ROOKIE: "Rookie",
    keys.DEFENDER: "Defender",
    keys.SIXTH_PLAYER: "Sixth player",
    keys.COACH: "Coach",
    keys.FIRST_TEAM: "All-league first team",
    keys.SECOND_TEAM: "All-league second team",
    keys.ALL_STAR: "All-Star",
}
REAL_HONORS = {keys.FIRST_TEAM: "First", keys.SECOND_TEAM: "Second", keys.ALL_STAR: "All-Star"}

_IMPACT = (
    "Impact is points, assists, steals, blocks and half of the rebounds, minus turnovers and half of the missed field "
    "goals."
)
_VALUE = "Value is impact a game times the team's winning percentage."
_NIGHTLY_VALUE = (
    "Value is points a game, plus a quarter of the card's boards and passes, "
    f"plus {WINNING_WEIGHT} times the team's winning percentage. A missed game counts as zero."
)


def value_note(awards: Awards) -> str:
    """Explain the figure that decides the MVP race."""
    return _NIGHTLY_VALUE if awards.is_nightly else f"{_VALUE} {_IMPACT}"


def formula_notes(awards: Awards) -> list[str]:
    """State how each honor is chosen."""
    has_final = bool(awards.competition.format.rounds)
    if awards.is_nightly:
        mvp = f"The MVP has the highest value. {_NIGHTLY_VALUE} For the first team, winning counts half as much."
        mvp += " The Finals MVP is the champion's most valuable player in the final alone." * has_final
        mvp += " An earlier version of hmb began this league, so these honors keep its formula."
        teams = "the second all-league team"
    else:
        mvp = f"The MVP has the highest value. {_VALUE}"
        mvp += " The Finals MVP is the champion's player with the most impact in the final." * has_final
        teams = "each all-league team"
    minimum = f"A player needs {count_of(awards.minimum_games, 'game')}{'' if awards.is_decided else ' so far'}."
    notes = [
        f"{_IMPACT} A figure that was not kept counts as zero. {minimum}",
        mvp,
        "Merit is impact a game times one plus the team's winning percentage. It chooses two guards, two forwards and "
        f"a center for {teams}, and the sixth player from those who started fewer than half of their games. The "
        "rookie has the most impact a game among first-year players.",
        "The defender has the highest sum of steals, twice the blocks and a quarter of the rebounds a game, plus "
        "half of the points a game that the team allowed below the average. There is none if rebounds were not kept.",
        "The coach's team won the most games above what its chances predicted, among teams without a losing record.",
    ]
    if awards.first_half:
        notes.append(
            "The All-Stars have the most merit in the first half of the schedule, and are shown with their figures "
            "from then. The first five start, and are chosen by position."
        )
    return notes


def figures_text(season: PlayerSeason) -> str:
    """Return a player's main averages, without those that were not kept."""
    averages = {key: season.per_game(key) for key in ("points", "rebounds", "assists")}
    return (
        join_all([f"{rounded(average)} {key}" for key, average in averages.items() if average is not None]) + " a game"
    )


def still_to_come(awards: Awards, real: Mapping[str, Sequence[RealWinner]]) -> list[str]:
    """Say when the honors will be named, and who the real MVP was."""
    competition = awards.competition
    if not has_opening_stage(competition):
        when = "there is a champion"
    else:
        when = "the regular season ends" if competition.kind == "season" else "the group or Swiss games end"
    note = f"The winners are named when {when}."
    if games_left := sum(not game.result for game in awards.first_half):
        note = f"The All-Stars are named at mid-season, {count_of(games_left, 'game')} from now. {note}"
    return [note, *real_mvp_note(real)]


def real_mvp_note(real: Mapping[str, Sequence[RealWinner]]) -> list[str]:
    return [f"The real MVP was {one.card.name}, {one.team_name}." for one in real.get(keys.MVP, ())]


def real_team_note(key: str, real: Mapping[str, Sequence[RealWinner]]) -> list[str]:
    return [f"The real {REAL_HONORS[key].lower()} team was {names_of(real[key])}."] if key in real else []


def left_out_note(winners: Sequence[RealWinner]) -> list[str]:
    return [f"Real All-Stars who were not chosen here: {names_of(winners)}."] if winners else []


def names_of(winners: Sequence[RealWinner]) -> str:
    return join_all([one.card.name for one in winners])


def coach_name(competition: Competition, coach: Coach) -> str:
    """Return the coach's name, or else say whose coach it is."""
    return coach.name or f"The coach of {full_team_name(competition.entrants[coach.team].name)}"


def coach_note(competition: Competition, coach: Coach) -> str:
    team = competition.entrants[coach.team].name
    subject = f"{coach.name} ({team})" if coach.name else "The coach's team"
    return f"{subject} went {coach.wins}-{coach.losses}, where {rounded(coach.expected_wins)} wins were expected."
