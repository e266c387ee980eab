"""Print standings, brackets, scoresheets, schedules, charts, cards and documents, as PDF, HTML or PNG."""

from collections.abc import Sequence
from typing import Any

from engine.rules.house_rules import RULES
from league.colors import WHITE
from league.competition.facts import Entrant, Game
from league.competition.situation import Situation
from league.errors import OptionError
from league.progress import Progress, silent
from league.reports.graphics.badges import badge_letters
from league.reports.graphics.bracket import bracket_drawings
from league.reports.graphics.drawing import Drawing
from league.reports.graphics.team_looks import Look, look_of, opposing_looks
from league.reports.paper.assembly.forms import Form, FormCard, Paint, Value, as_marked
from league.reports.paper.assembly.stamping import print_form
from league.reports.paper.masthead import CREDIT, GAME, MASTHEAD_HEIGHT, Heading, heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in, print_template
from league.reports.paper.schedule import rows_per_column, schedule_cards
from league.reports.paper.sizes import PaperSize
from league.reports.paper.standings import Group, standings_blocks
from league.reports.paper.tables import fits
from league.reports.paper.type_size import table_size
from league.reports.views.bracket.bracket_trees import bracket_to_show
from league.reports.views.document import Block, Document, Notes, StyledText, Table
from league.reports.views.games import charts
from league.reports.views.games.schedule import league_schedule, team_schedule
from league.reports.views.games.scoresheet import BLANK_SHEET, scoresheet
from league.reports.views.games.team_cards import BENCH_ROWS, team_card
from league.reports.views.selection import ALL_DAYS, EVERYTHING, Selection, period_text

_COMFORTABLE_SIZE = 7.0  # a table that would need smaller type is printed in landscape
_CHARTS_HEADING = Heading(GAME, "Charts", GAME, f"{CREDIT} · House rules by Michael Owens")


def print_standings(situation: Situation, options: PrintOptions, selection: Selection = EVERYTHING) -> Printed:
    heading = heading_of(situation, f"Standings {period_text(selection._replace(until=None))}".strip())
    return _print_blocks(situation, heading, standings_blocks(situation, selection), options.size, options)


def bracket_pages(situation: Situation, paper: PaperSize) -> list[Drawing]:
    """Return drawings that each fill a landscape page below its masthead, or none if there is no bracket."""
    return bracket_drawings(situation, paper.landscape.inner_width, paper.landscape.inner_height - MASTHEAD_HEIGHT)


def print_bracket(situation: Situation, options: PrintOptions) -> Printed:
    paper = options.size.landscape
    shown, assumption = bracket_to_show(situation)
    pages = bracket_pages(shown, paper)
    if not pages:
        raise OptionError(
            f"{situation.competition.name} has no bracket, because the standings decide it; print those instead."
        )
    heading = heading_of(situation, f"Bracket {assumption}".strip())
    return print_template("bracket.html", heading, paper, options, names_in(situation), pages=pages)


def print_scoresheets(
    situation: Situation,
    games: Sequence[Game | None],
    options: PrintOptions,
    progress: Progress = silent,
    roomy: bool = False,
) -> Printed:
    """Print the games in the order given, four per page, or one per page if `roomy`.

    None among the games ends a page. Progress is counted in pages.
    """
    heading = heading_of(situation, "Scoresheet" if roomy else "Scoresheets")
    if not games:
        return _print_blocks(situation, heading, [Notes("", ["No games to print."])], options.size, options)
    form, placed = _sheet_form(heading, options, roomy), list[Game | None]()
    for game in games:
        placed += [game] if game else [None] * (-len(placed) % form.places)
    cards = (game and sheet_card(situation, game, roomy) for game in placed)
    return print_form(form, cards, len(placed), options, names_in(situation), progress)


def sheet_card(situation: Situation, game: Game, roomy: bool) -> FormCard:
    """Return a game's scoresheet. A roomy one also has the two teams' colors."""
    shape, values = scoresheet(situation, game)
    colors: dict[str, Value] = {}
    if roomy:
        teams = [situation.competition.entrants[team] for team in (game.visitor, game.home)]
        for side, team, look in zip(("visitor", "home"), teams, opposing_looks(*teams), strict=True):
            colors |= {f"{side}.{slot}": value for slot, value in _color_slots(team, look).items()}
    return FormCard(shape, {**values, **colors})


def _color_slots(team: Entrant, look: Look) -> dict[str, Value]:
    paints = {"fill": Paint(look.fill), "trim": Paint(look.trim), "ink": Paint(look.ink)}
    return {**paints, "letters": _on_fill(badge_letters(team), look)}


def _on_fill(text: str, look: Look) -> StyledText:
    return StyledText(text, "on-dark" if look.ink == WHITE else "on-light")


def _sheet_form(heading: Heading, options: PrintOptions, roomy: bool) -> Form:
    return Form("roomy_scoresheet" if roomy else "scoresheet", heading, options)


def print_schedule(situation: Situation, team: int | None, options: PrintOptions, days: range = ALL_DAYS) -> Printed:
    """Print the games whose teams are known, for one team or for all."""
    paper = options.size
    entrant = None if team is None else situation.competition.entrants[team]
    heading = heading_of(situation, f"{entrant.name} schedule" if entrant else "Schedule")._replace(team=entrant)
    sections = league_schedule(situation) if team is None else team_schedule(situation, team)
    sections = [
        section._replace(entries=entries)
        for section in sections
        if (entries := [entry for entry in section.entries if situation.by_number[entry.number].day in days])
    ]
    if not sections:
        return _print_blocks(situation, heading, [Notes("", ["No games are scheduled yet."])], paper, options)
    rows = rows_per_column(sections, team is not None, paper.inner_height - MASTHEAD_HEIGHT - 15)
    form = Form("schedule", heading, options, rows=rows, for_team=team is not None)
    cards = list(schedule_cards(sections, rows))
    return print_form(form, cards, len(cards), options, names_in(situation))


def print_charts(options: PrintOptions, large: bool = False) -> Printed:
    """Print the charts with every house rule, on the two sides of one sheet or in large print."""
    heading = _CHARTS_HEADING._replace(date="") if large else _CHARTS_HEADING
    return print_template("charts.html", heading, options.size, options, **charts_context(None, large))


def charts_context(rules: frozenset[str] | None, large: bool) -> dict[str, Any]:
    """Return what chart_pages.html needs. Without a league's `rules`, it explains every house rule as an option."""
    context = {"charts": charts, "charts_heading": _CHARTS_HEADING, "large": large}
    return context | {"rules": frozenset(RULES) if rules is None else rules, "rules_are_optional": rules is None}


def print_rulebook(options: PrintOptions) -> Printed:
    heading = _CHARTS_HEADING._replace(what="Rulebook")
    return print_template("rulebook.html", heading, options.size, options, charts=charts)


def print_blank(options: PrintOptions, roomy: bool = False) -> Printed:
    form = _sheet_form(Heading(name="Scoresheet", what="", about=GAME, date=CREDIT), options, roomy)
    return print_form(form, [FormCard(*BLANK_SHEET)] * form.places, form.places, options)


def print_cards(situation: Situation, teams: Sequence[int], options: PrintOptions) -> Printed:
    """Print the cards of these teams in order of name, or of all teams if `teams` is empty."""
    competition = situation.competition
    entrants = sorted((one for one in competition.entrants if one.id in teams or not teams), key=lambda one: one.name)
    cards = [team_form_card(situation, one) for one in entrants]
    return print_form(cards_form(situation, cards, options), cards, len(cards), options, names_in(situation))


def team_form_card(situation: Situation, entrant: Entrant) -> FormCard:
    """Return a team's card in its colors."""
    values, look = team_card(situation, entrant), look_of(entrant)
    heading = {slot: _on_fill(as_marked(values[slot]).text, look) for slot in ("league", "name")}
    shape = "with-bench" if "player.1" in values else "without-bench"
    return FormCard(shape, {**values, **heading, **_color_slots(entrant, look)})


def cards_form(situation: Situation, cards: Sequence[FormCard], options: PrintOptions) -> Form:
    explains = any(card.text("why") for card in cards)
    return Form("cards", heading_of(situation, "Team cards"), options, bench_rows=BENCH_ROWS, explains=explains)


def print_document(situation: Situation, document: Document, options: PrintOptions) -> Printed:
    """Print any document of tables and notes about a competition."""
    paper = options.size
    if not all(fits(one, paper.inner_width, _COMFORTABLE_SIZE) for one in document.blocks if isinstance(one, Table)):
        paper = paper.landscape
    what = document.title.removeprefix(f"{situation.competition.shown_title}: ")
    heading = heading_of(situation, what[:1].upper() + what[1:])
    lede = [part for part in document.subtitle.split(" · ") if part not in (heading.about, heading.date)]
    return _print_blocks(situation, heading, document.blocks, paper, options, " · ".join(lede))


def _print_blocks(
    situation: Situation,
    heading: Heading,
    blocks: Sequence[Block | Group],
    paper: PaperSize,
    options: PrintOptions,
    lede: str = "",
) -> Printed:
    size, names, teams = table_size(blocks, paper), names_in(situation), situation.competition.entrants
    return print_template(
        "document.html", heading, paper, options, names, blocks=blocks, size=size, lede=lede, teams=teams
    )
