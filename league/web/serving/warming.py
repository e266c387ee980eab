"""What the first pages would otherwise wait for, done while the browser is still opening."""

from engine.chance import win_chance
from engine.game import start
from engine.matchup import FAVORED_GAP, HEAVY_GAP, SEASON_GAMES, Setup, Team
from engine.odds import home_win_chance
from league.reports.graphics.metrics import ems
from league.reports.site.rendering import environment


def warm_up() -> None:
    """The odds of the printed game's five matchups, which share most of their work with any other's."""
    for gap in (0, FAVORED_GAP, -FAVORED_GAP, HEAVY_GAP, -HEAVY_GAP):
        visitor, home = (Team("", wins, SEASON_GAMES - wins) for wins in (SEASON_GAMES // 2, SEASON_GAMES // 2 + gap))
        setup = Setup(visitor, home)
        home_win_chance(setup)
        win_chance(start(setup))
    ems("", bold=True)
    built_in = environment(None)
    for name in built_in.list_templates(filter_func=lambda name: name.startswith(("site/", "web/table/"))):
        if name.endswith(".html"):
            built_in.get_template(name)
