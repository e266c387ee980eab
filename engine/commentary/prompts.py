"""Plain words for someone rolling at the table: what to roll next, and what the chart made of it."""

from engine.commentary.team_names import TeamName, team_names
from engine.rules import events, rulebook
from engine.rules.events import Event
from engine.rules.matchup import HOME, ROLES, active_role
from engine.rules.rulebook import State, step

CODE_WORDS = {
    "3P": "three-pointer",
    "HC": "three from half court",
    "J": "jumper",
    "L": "layup",
    "D": "dunk",
    "tapG": "tap-in good",
    "tapM": "tap-in missed",
    "FT0": "no free throw made",
    "FT1": "one free throw",
    "FT2": "two free throws",
    "FT3": "three free throws",
    "M": "miss",
    "T": "turnover",
}
_MARK_WORDS = {"HF": " (heavy favorite)", "HU": " (heavy underdog)", "": ""}


def prompt(state: State) -> str:
    """What to roll, on which chart and for whom, in one sentence."""
    team = "" if state.side is None else _names(state)[state.side].club
    match state.chart:
        case rulebook.ACTION_LAUNCH if state.highlight > rulebook.HIGHLIGHTS:
            return "Roll two dice on Action Launch for the overtime's highlight."
        case rulebook.ACTION_LAUNCH:
            return f"Roll two dice on Action Launch for highlight {state.highlight} of {rulebook.HIGHLIGHTS}."
        case rulebook.RARE_PLAY:
            return "Roll two dice on Rare Plays."
        case rulebook.BIG_PLAY:
            return f"Roll two dice on Big Plays for {team}."
        case rulebook.BONUS_PLAY:
            return f"Roll two dice on Big Plays for {team}, a bonus play."
        case rulebook.HALFTIME_SHOT:
            return f"Roll two dice on Last Shot for {team}, to end the half."
        case rulebook.LAST_SHOT:
            return f"Roll two dice on Last Shot for {team}, {_standing(state)}."
        case rulebook.FINAL_TICKS:
            coach = f", the coach's {'second' if state.held else 'first'} roll" if rulebook.coach_rolls(state) else ""
            possession = f"possession {state.possession} of {rulebook.POSSESSIONS}{coach}"
            return f"Roll two dice on Final Ticks for {team}, {_standing(state)} ({possession})."
        case rulebook.EXPERIENCE_CHECK:
            return f"Roll one die for an experience check on the {_role_words(ROLES[active_role(state.highlight)])}s."
        case rulebook.REFEREE_CHECK:
            return f"Roll one die for a call by the {state.referee} referee."
        case rulebook.REFEREE_TOSS:
            visitor, home = (one.club for one in _names(state))
            return f"Roll one die for the call: 1 to 3 for {visitor}, 4 to 6 for {home}."
    return "The game is over."


def chart_result(state: State, roll: int) -> str:
    """What the chart says for this roll, without color."""
    after, happened = step(state, roll)
    result = " ".join(_result(state, event) for event in happened)
    return f"{result} Time remains for a last shot." if after.chart == rulebook.LAST_SHOT else result


def code_words(code: str) -> str:
    """A Final Ticks or Last Shot code in words: "L+FT1" is "layup and one free throw"."""
    return " and ".join(CODE_WORDS[part] for part in code.split("+"))


def _result(state: State, event: Event) -> str:
    visitor, home = names = [one.headline for one in _names(state)]
    team = "" if event.side is None else names[event.side]
    pace = f" (pace {event.shift:+})" if event.shift else ""
    both = f"{visitor} +{event.visitor_gain}, {home} +{event.home_gain}{pace}."
    gain = event.visitor_gain + event.home_gain
    one = f"{team} +{gain}." if gain else "No points."
    if not state.setup.three_point_line and event.play.startswith(("three", "3P", "HC")):
        one += " With no three-point line, that is a basket and a foul."
    match event.kind:
        case events.REFERRAL if event.play == rulebook.REFEREE_TOSS:
            return "The call goes to the trailing team, but the score is tied."
        case events.REFERRAL:
            return f"{event.play[0].upper()}{event.play[1:]}."
        case events.HIGHLIGHT:
            return f"Advantage {team} ({event.play}). {both}"
        case events.RARE_PLAY:
            return f"{event.play.capitalize()}. {both}"
        case events.EXPERIENCE_CHECK:
            return f"{team}, {_role_words(event.role)}: {event.note or 'unrated'}. {both}"
        case events.REFEREE_CHECK:
            return f"The {event.note} referee makes the call. {both}"
        case events.BIG_PLAY | events.BONUS_PLAY if event.play != events.TURNOVER:
            bonus = " The heavy favorite earns a bonus play." if event.note == "HF" else ""
            return f"{event.play.capitalize()}. {one}{bonus}"
    shot = code_words(event.play) + _MARK_WORDS[event.note]
    if event.kind == events.COACH_ROLL:
        return f"The coach's {'second' if state.held else 'first'} roll: {shot}."
    return f"Kept: {shot}. {one}" if state.held else f"{shot.capitalize()}. {one}"


def _names(state: State) -> list[TeamName]:
    return team_names([state.setup.visitor.name, state.setup.home.name])


def _standing(state: State) -> str:
    lead = state.margin if state.side == HOME else -state.margin
    return "tied" if lead == 0 else f"up {lead}" if lead > 0 else f"down {-lead}"


def _role_words(role: str) -> str:
    return role.replace("_", " ")
