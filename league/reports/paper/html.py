"""Templates to HTML. Everything that a user typed is escaped, in the page and in its style sheet."""

from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from league.reports.graphics.drawing import heat_style
from league.reports.graphics.metrics import FONTS
from league.reports.paper import frame, sizes, tables
from league.reports.templating import template_environment


def html_of(template: str, context: dict[str, Any], *, self_contained: bool) -> str:
    """A template of templates/paper. A self-contained page carries its font; any other links to it."""
    font_url = _embedded_font if self_contained else _linked_font
    return _environment().get_template(template).render(context, font_url=font_url, self_contained=self_contained)


@cache
def _environment() -> Environment:
    environment = template_environment("paper")
    environment.filters |= {"css_string": _css_string, "n": lambda length: f"{length:.2f}".rstrip("0").rstrip(".")}
    environment.globals |= {
        "MARGIN": sizes.MARGIN,
        "FOOT": sizes.FOOT,
        "masthead": frame.masthead,
        "footer_text": frame.footer_text,
        "fit_table": tables.fit_table,
        "heat_style": heat_style,
    }
    return environment


def _css_string(text: str) -> Markup:
    # The space ends the escape, so that a space in the text is not swallowed in its place.
    escaped = "".join(char if char.isalnum() or char == " " else f"\\{ord(char):x} " for char in text)
    return Markup(f'"{escaped}"')


def _linked_font(weight: str) -> str:
    return (FONTS / f"SourceSans3-{weight}.ttf").as_uri()


def _embedded_font(weight: str) -> str:
    return "data:font/woff2;base64," + b64encode((FONTS / f"SourceSans3-{weight}.woff2").read_bytes()).decode()
