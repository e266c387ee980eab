"""The games that matter most to one team."""

from collections.abc import Callable

from league.competition.situation import Situation
from league.forecast.result import Chance, Forecast, KeyGame, Swing
from league.reports.views.document import Block, Cell, Column, Notes, Table, plain_row
from league.reports.views.forecast_wording import forecast_chance_text, margin_text
from league.reports.views.wording import day_text


def key_games_blocks(situation: Situation, forecast: Forecast, team: int) -> list[Block]:
    entrants, outlook = situation.competition.entrants, forecast.teams[team]
    title = f"Games that matter most to {entrants[team].name}"
    if outlook.title.certain:
        return [Notes(title, ["None: it has the title." if outlook.title.share else "None: it cannot win the title."])]
    if not forecast.key_games:
        return [
            Notes(title, ["No one game moves its chances by more than the sampling error. More runs may find one."])
        ]
    goals: dict[str, Callable[[KeyGame], Swing]] = {"Title": lambda one: one.title}
    if not outlook.playoffs.certain:
        goals = {
            "Advance" if situation.competition.format.opening == "group" else "Playoffs": lambda one: one.playoffs
        } | goals
    rows = []
    for one in forecast.key_games:
        game = situation.by_number[one.number]
        swings = [swing_of(one) for swing_of in goals.values()]
        wanted = entrants[game.home if one.home_is_best else game.visitor]
        texts = [
            forecast_chance_text(Chance(share), forecast.runs)
            for swing in swings
            for share in (swing[1::-1] if one.home_is_best else swing[:2])
        ]
        number = Cell(str(game.number), game=game.number)
        teams = f"{entrants[game.visitor].code} at {entrants[game.home].code}"
        rows.append(plain_row(number, day_text(game), teams, Cell(wanted.code, True, wanted.id), *texts))
    columns = [Column("Game"), Column("When", False, True), Column("Teams", False), Column("Root for", False)]
    columns += [Column(heading) for goal in goals for heading in (goal, "or else")]
    error = max(swing_of(one).error for one in forecast.key_games for swing_of in goals.values())
    note = "Each pair of figures is its chance if the team to root for wins, and if not. "
    note += f"The gap between them is good to ±{margin_text(error)} percentage points."
    return [Table(title, columns, rows), Notes("", [note])]
