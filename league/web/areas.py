"""Every area of the browser, and the links to them at the top of a page."""

from league.web import frame, reading, shelf
from league.web.shared import Tool

BLUEPRINTS = (
    frame.blueprint,
    reading.blueprint,
    shelf.blueprint,
)

COMPETITION_TOOLS: tuple[Tool, ...] = ()

SHELF_TOOLS: tuple[Tool, ...] = ()
