"""Define the command that copies the built-in templates for the user to edit."""

from pathlib import Path
from typing import Annotated

import typer

from league.cli import console
from league.cli.shell import quote
from league.errors import OptionError

app = typer.Typer()

_FIRST_FILES = ("shared/theme.css", "paper/custom.css")


@app.command()
def templates(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Your folder of templates; it is made if needed.")],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="A template, such as paper/scoresheet.css.")
    ] = None,
) -> None:
    """Copy templates into a folder, to restyle the pages.

    With no FILE, it copies the colors and an empty style sheet. A file that is there already is kept.

    \b
    Example:
      hmb templates mine paper/scoresheet.css
    """
    from difflib import get_close_matches

    from league.files import write_atomically
    from league.resources import TEMPLATES

    known = sorted(path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*") if path.is_file())
    names = [name.replace("\\", "/") for name in files or _FIRST_FILES]
    for name in names:
        if name not in known:
            near = get_close_matches(name, known, 1)
            advice = f"did you mean {near[0]}?" if near else f"name one of those in {TEMPLATES}."
            raise OptionError(f"There is no template called {name!r}; {advice}")
    for name in names:
        if (folder / name).exists():
            console.say(f"Kept your {folder / name}.")
            continue
        write_atomically(folder / name, (TEMPLATES / name).read_bytes())
        console.say(f"Wrote {folder / name}.")
    console.say(f"Change what you like, then add --templates {quote(str(folder))} to a command that makes pages.")
