"""The one Jinja2 set-up, so that paper and the site escape users' text alike."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from league.reports.views.document import Notes, Table
from league.resources import TEMPLATES


def template_environment(folder: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.tests |= {"table": lambda one: isinstance(one, Table), "notes": lambda one: isinstance(one, Notes)}
    return environment
