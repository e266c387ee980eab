"""Every area of the browser, and the links to them at the top of a page."""

from league.web import backups, club, desk, frame, franchise, joining, paper_scores, play, reading, shelf
from league.web.app_state import Tool
from league.web.dynasty import going_on, history, run
from league.web.sharing import views as sharing
from league.web.starting import views as starting
from league.web.table import rolling, single, watching

BLUEPRINTS = (
    frame.blueprint,
    joining.blueprint,
    reading.blueprint,
    rolling.blueprint,
    watching.blueprint,
    single.blueprint,
    play.blueprint,
    paper_scores.blueprint,
    club.blueprint,
    shelf.blueprint,
    starting.blueprint,
    desk.blueprint,
    history.blueprint,
    going_on.blueprint,
    run.blueprint,
    franchise.blueprint,
    backups.blueprint,
    sharing.blueprint,
    sharing.without_competition,
)

COMPETITION_TOOLS = (
    Tool("Watch", "watch.choose", "watch"),
    Tool("Club", "club.waiting", "club", is_for_clubs=True),
    Tool("Print & share", "sharing.reports", "share"),
    Tool("Desk", "desk.settings.desk", "desk"),
)

SHELF_TOOLS = (
    Tool("New", "starting.season", "new"),
    Tool("Print", "printing.reports", "share"),
    Tool("Backups", "backups.backups", "backups"),
)
