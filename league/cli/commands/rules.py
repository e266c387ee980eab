"""Define the command that shows or changes a competition's rules."""

from typing import Annotated

import typer

from league.cli import console, messages
from league.cli.parameters import ABSENCES_HELP, RULES_HELP, AbsencesChoice, Name, access, load_situation

app = typer.Typer()


@app.command()
def rules(
    context: typer.Context,
    name: Name,
    options: Annotated[
        str | None, typer.Argument(metavar="LIST", help=f'{RULES_HELP} Give "" for the printed game.')
    ] = None,
    absences: Annotated[AbsencesChoice | None, typer.Option(case_sensitive=False, help=ABSENCES_HELP)] = None,
) -> None:
    """Show the rules, or change them before the first game.

    The list replaces all the rules that were chosen before.

    \b
    Example:
      hmb rules bulls
    """
    from league import parsing
    from league.actions.competitions.rules import RulesRequest, change_rules, describe_rules

    if options is None and absences is None:
        console.say(describe_rules(load_situation(context, name).competition))
    else:
        chosen = None if options is None else parsing.parse_rules(options)
        request = RulesRequest(competition=name, rules=chosen, absences=absences)
        messages.show_notices(change_rules(access(context), request).notices)
