"""Tell the person who rolls what to roll next, and what the chart says about each roll."""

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
    """Return one sentence that says what to roll, on which chart and for which team."""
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
            return f"Roll two dice on Last Shot for {team}, {_describe_lead(state)}."
        case rulebook.FINAL_TICKS:
            coach = f", the coach's {'second' if state.held else 'first'} roll" if rulebook.coach_rolls(state) else ""
            possession = f"possession {state.possession} of {rulebook.POSSESSIONS}{coach}"
            return f"Roll two dice on Final Ticks for {team}, {_describe_lead(state)} ({possession})."
        case rulebook.EXPERIENCE_CHECK:
            return f"Roll one die for an experience check on the {_role_words(ROLES[active_role(state.highlight)])}s."
        case rulebook.REFEREE_CHECK:
            return f"Roll one die for a call by the {state.referee} referee."
        case rulebook.REFEREE_TOSS:
            visitor, home = (one.club for one in _names(state))
            return f"Roll one die for the call: 1 to 3 for {visitor}, 4 to 6 for {home}."
    return "The game is over."


def chart_result(state: State, roll: int) -> str:
    """Return what the chart says for this roll, without any commentary."""
    after, new_events = step(state, roll)
    result = " ".join(_describe_event(state, event) for event in new_events)
    return f"{result} Time remains for a last shot." if after.chart == rulebook.LAST_SHOT else result


def code_words(code: str) -> str:
    """Spell out a Final Ticks or Last Shot code. For example, "L+FT1" is "layup and one free throw"."""
    return " and ".join(CODE_WORDS[part] for part in code.split("+"))


def _describe_event(state: State, event: Event) -> str:
    visitor, home = names = [one.headline for one in _names(state)]
    team = "" if event.side is None else names[event.side]
    pace = f" (pace {event.shift:+})" if event.shift else ""
    both_gains = f"{visitor} +{event.visitor_gain}, {home} +{event.home_gain}{pace}."
    gain = event.visitor_gain + event.home_gain
    own_gain = f"{team} +{gain}." if gain else "No points."
    if not state.setup.three_point_line and event.play.startswith(("three", "3P", "HC")):
        own_gain += " With no three-point line, that is a basket and a foul."
    match event.kind:
        case events.REFERRAL if event.play == rulebook.REFEREE_TOSS:
            return "The call goes to the trailing team, but the score is tied."
        case events.REFERRAL:
            return f"{event.play[0].upper()}{event.play[1:]}."
        case events.HIGHLIGHT:
            return f"Advantage {team} ({event.play}). {both_gains}"
        case events.RARE_PLAY:
            return f"{event.play.capitalize()}. {both_gains}"
        case events.EXPERIENCE_CHECK:
            return f"{team}, {_role_words(event.role)}: {event.note or 'unrated'}. {both_gains}"
        case events.REFEREE_CHECK:
            return f"The {event.note} referee makes the call. {both_gains}"
        case events.BIG_PLAY | events.BONUS_PLAY if event.play != events.TURNOVER:
            bonus = " The heavy favorite earns a bonus play." if event.note == "HF" else ""
            return f"{event.play.capitalize()}. {own_gain}{bonus}"
    shot = code_words(event.play) + _MARK_WORDS[event.note]
    if event.kind == events.COACH_ROLL:
        return f"The coach's {'second' if state.held else 'first'} roll: {shot}."
    return f"Kept: {shot}. {own_gain}" if state.held else f"{shot.capitalize()}. {own_gain}"


def _names(state: State) -> list[TeamName]:
    return team_names([state.setup.visitor.name, state.setup.home.name])


def _describe_lead(state: State) -> str:
    lead = state.margin if state.side == HOME else -state.margin
    return "tied" if lead == 0 else f"up {lead}" if lead > 0 else f"down {-lead}"


def _role_words(role: str) -> str:
    return role.replace("_", " ")
