"""List the commands and build the app. A run loads only its own command, so a new command slows no other."""

from importlib import import_module
from typing import Annotated

import typer
from typer.main import get_command_name

from league.cli import console
from league.cli.parameters import DEFAULT_DB

# The commands that each module of `commands` holds, in the order in which the help lists them.
COMMANDS = {
    "serving": "serve",
    "inviting": "invite invites revoke host",
    "club": "dice waiting",
    "creating": "replay new",
    "drafting": "draft queue",
    "playing": "sim score clear postpone team settle",
    "rolling": "roll",
    "importing": "import",
    "log": "undo redo log",
    "personal": "follow title note",
    "rules": "rules",
    "showing": "list status games box standings bracket recap reality forecast",
    "players": "stats leaders awards player roster",
    "offers": "offer offers answer deadline",
    "moves": "trade sign release injure moves",
    "dynasty": "next history off-season",
    "exporting": "export site",
    "printing": "print",
    "templates": "templates",
    "player_search": "players",
    "single_game": "teams play odds",
    "backups": "rename delete backup backups recover restore check mend",
}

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
    ] = DEFAULT_DB,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Declare the global options, which commands read from the root context."""


def build_app(command: str | None = None) -> typer.Typer:
    """Build the app from the one module that holds `command`, or from all the modules if none does."""
    app = _new_app()
    matching = [module for module, names in COMMANDS.items() if command in names.split()]
    for module in matching or COMMANDS:
        app.add_typer(_app_of(module))
    return app


def build_outline() -> typer.Typer:
    """Build an app for the main help alone. Its commands have no parameters, which are slow to build and not listed."""
    outline = _new_app()
    for module in COMMANDS:
        app, names = _app_of(module), typer.Typer()
        for command in app.registered_commands:
            assert command.callback
            name = command.name or get_command_name(command.callback.__name__)
            names.command(name, help=command.help or command.callback.__doc__)(lambda: None)
        for group in app.registered_groups:
            assert group.typer_instance
            names.add_typer(typer.Typer(help=group.typer_instance.info.help), name=group.name)
        outline.add_typer(names)
    return outline


def _new_app() -> typer.Typer:
    return typer.Typer(
        help=_HELP,
        callback=_options,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )


def _app_of(module: str) -> typer.Typer:
    app: typer.Typer = import_module(f"league.cli.commands.{module}").app
    return app
