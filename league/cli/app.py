"""Every command, in the order in which help lists them."""

from typing import Annotated

import typer

from league.cli import backups, console, creating, playing, printing, rolling, showing, single_game

_HELP = """Run leagues and tournaments of Highlight Maker Basketball.

Add --help to any command to learn about it.

\b
Example:
  hmb replay 2024 --out out
"""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.say(f"hmb {version('highlight-maker-basketball')}")
        raise typer.Exit


def _options(
    db: Annotated[
        str, typer.Option(envvar="HMB_DB", metavar="PATH|URL", help="The database: a file, or a PostgreSQL URL.")
    ] = "hmb.db",
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Commands read these from the root context."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        callback=_options,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    for module in (creating, playing, rolling, showing, printing, single_game, backups):
        app.add_typer(module.app)
    return app
