"""Render the templates in templates/paper as HTML. Users' text is escaped, in both the page and its styles."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from engine.errors import quote_input
from engine.rules.matchup import SIDE_NAMES
from league.colors import channels, css_color, from_channels
from league.errors import TemplateError
from league.reports.graphics import metrics, ornaments
from league.reports.graphics.charts import line_drawing
from league.reports.graphics.drawing import light_color
from league.reports.graphics.game_charts import chance_drawing, lead_drawing
from league.reports.paper import masthead, sizes, tables
from league.reports.templating import TemplateEnvironment, template_environment, template_file
from league.reports.views.games.scoresheet import SHEET_ROLES
from league.reports.views.wording import rounded

_DECLARATION = re.compile(r"--([\w-]+)\s*:\s*([^;}]+)")
_REFERENCE = re.compile(r"var\(--([\w-]+)\)")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


class Templates:
    """Renders the paper templates. HTML for a browser embeds its fonts, and HTML for a PDF links to them."""

    def __init__(self, folder: Path | None, for_browser: bool) -> None:
        self.folder = folder
        self.environment, theme_values = _environment(folder, for_browser)
        # The built-in theme comes first, so that a user's theme needs to list only what it changes.
        built_in = template_file("shared/theme.css").read_text(encoding="utf-8")
        theme = built_in + self.render("theme.css") if folder else built_in
        theme_values.update((name, value.strip()) for name, value in _DECLARATION.findall(_COMMENT.sub("", theme)))
        theme_values["css"] = Markup(theme)

    def render(self, template: str, /, **context: Any) -> str:
        return self.environment.get_template(template).render(context)

    def macros(self, template: str, /, **context: Any) -> Callable[..., Markup]:
        """Return a function that calls any macro of the template, given the macro's name and its arguments."""
        # Jinja gives an error its file and line only inside `render`, so everything goes through that.
        source = self.environment.get_template(template)
        source.render(context)
        module = source.make_module(context)
        caller = self.environment.from_string("{{ macro(*arguments) }}")

        def call(name: str, *arguments: object) -> Markup:
            try:
                return Markup(caller.render(macro=getattr(module, name, None), arguments=arguments))
            except TypeError as error:
                if not self.folder:
                    raise
                raise TemplateError(
                    f"The template {source.filename} needs a macro `{name}` that takes what the built-in one takes.",
                    field="templates",
                ) from error

        return call


@lru_cache(maxsize=8)
def _environment(folder: Path | None, for_browser: bool) -> tuple[TemplateEnvironment, dict[str, str]]:
    """Return the Jinja environment and the dict of theme values that it reads. Each report updates that dict."""
    environment, theme = template_environment("paper", folder), dict[str, str]()
    environment.filters |= {
        "css_string": _css_string,
        "rounded": rounded,
        "n": lambda length: f"{length:.2f}".rstrip("0").rstrip("."),
        # In WeasyPrint an SVG cannot read the page's CSS variables, so they are replaced with their values.
        "color": lambda color: _REFERENCE.sub(lambda found: theme[found[1]], light_color(color)),
    }
    environment.globals |= {
        "THEME": theme,
        "MARGIN": sizes.MARGIN,
        "FOOT": sizes.FOOT,
        "GUTTER": sizes.GUTTER,
        "CREDIT": masthead.CREDIT,
        "line_drawing": line_drawing,
        "ROLES": SHEET_ROLES,
        "SIDES": SIDE_NAMES,
        "lead_drawing": lead_drawing,
        "chance_drawing": chance_drawing,
        "MASTHEAD": masthead.MASTHEAD_HEIGHT,
        "GAME": masthead.GAME,
        "for_browser": for_browser,
        "font_url": partial(_font_url, folder, for_browser),
        "embedded": partial(_embedded, folder),
        "masthead": masthead.masthead,
        "footer_text": masthead.footer_text,
        "fit_size": metrics.fit_size,
        "shortened": metrics.shorten,
        "fit_table": tables.fit_table,
        "heat_style": lambda heat: _heat_style(heat, theme["heat"]),
        "ornaments": ornaments,
    }
    return environment, theme


def _css_string(text: str) -> Markup:
    # A space ends each escape. Without it, CSS would drop a space that follows in the text.
    escaped = "".join(char if char.isalnum() or char == " " else f"\\{ord(char):x} " for char in text)
    return Markup(f'"{escaped}"')


def _heat_style(heat: float, darkest: str) -> str:
    """Return the CSS background of a heat map's cell. One hue darkens, so the order survives in black and white."""
    strength = min(1.0, max(0.0, heat)) ** 0.7
    color = css_color(darkest)
    if color is None:
        raise TemplateError(
            f"The theme's heat color {quote_input(darkest)} cannot be read; write it like #e28c60.", field="templates"
        )
    return "background:" + from_channels(*(1 - (1 - channel) * strength for channel in channels(color)))


def _font_url(folder: Path | None, for_browser: bool, weight: str) -> Markup:
    font = template_file(f"fonts/SourceSans3-{weight}.ttf", folder)
    if not font.is_relative_to(metrics.FONTS):
        return _data_url(font)
    return _embedded(folder, f"fonts/SourceSans3-{weight}.woff2") if for_browser else Markup(font.as_uri())


def _embedded(folder: Path | None, name: str) -> Markup:
    """Return a picture or font from the templates folder as a `data:` URL, since a page may not fetch files."""
    return _data_url(template_file(name, folder))


def _data_url(file: Path) -> Markup:
    kind = f"font/{file.suffix[1:]}" if file.suffix in (".ttf", ".otf", ".woff2") else mimetypes.guess_type(file)[0]
    return Markup(f"data:{kind or ''};base64,{b64encode(file.read_bytes()).decode()}")
