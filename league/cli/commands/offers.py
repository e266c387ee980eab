"""Define the commands for trades between owners."""

from typing import Annotated, Literal

import typer

from league.cli import console, messages
from league.cli.parameters import AsJson, Name, access, load_situation

app = typer.Typer()


@app.command()
def offer(
    context: typer.Context,
    name: Name,
    give: Annotated[list[str] | None, typer.Option(metavar="PLAYER", help="A player to give; repeat for more.")] = None,
    get: Annotated[list[str] | None, typer.Option(metavar="PLAYER", help="A player to get; repeat for more.")] = None,
    sender: Annotated[
        str | None, typer.Option("--from", metavar="TEAM", help="The team that offers, if it gives nobody.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="TEAM", help="The other team, if you get nobody.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what it would do, and send nothing.")] = False,
) -> None:
    """Offer another team a trade.

    A computer team answers at once, and accepts a trade that does not weaken it.

    \b
    Example:
      hmb offer bulls --give Kukoc --get Hornacek --dry-run
    """
    from league.actions.teams.offers import OfferRequest, make_offer, plan_offer

    request = OfferRequest(competition=name, give=give or (), get=get or (), sender=sender, to=to)
    if not dry_run:
        messages.show_notices(make_offer(access(context), request).notices)
        return
    from league.reports.views.moves.offer_preview import offer_preview

    console.show(offer_preview(load_situation(context, name), plan_offer(access(context), request)))
    console.say("Nothing was sent.")


@app.command()
def offers(context: typer.Context, name: Name, as_json: AsJson = False) -> None:
    """List the offers of trades, newest first.

    \b
    Example:
      hmb offers bulls
    """
    from league.actions.teams.offers import list_offers
    from league.reports.views.moves.offers import deadline_text, offers_json

    situation, found = load_situation(context, name), list_offers(access(context), name)
    if as_json:
        console.show_json(offers_json(situation.competition, found))
        return
    lines = [f"Offer {one.offer.number}. {one.terms} {one.outcome}" for one in found] or ["There are no offers."]
    console.narrate("\n".join([*lines, deadline_text(situation)]))
    if waiting := [one.offer.number for one in found if one.state == "waiting"]:
        console.say(f"Next: {messages.command_line(context, 'answer', name, str(waiting[-1]))}")


@app.command()
def answer(
    context: typer.Context,
    name: Name,
    number: Annotated[int, typer.Argument(metavar="OFFER", help="The offer's number, as listed.")],
    choice: Annotated[
        Literal["accept", "decline", "withdraw"] | None,
        typer.Argument(metavar="accept|decline|withdraw", help="Omit it to see what the trade would do."),
    ] = None,
) -> None:
    """Accept, decline or withdraw an offer of a trade.

    \b
    Example:
      hmb answer bulls 1 decline
    """
    from league.actions.teams.offers import AnswerRequest, answer_offer, find_offer

    if choice:
        request = AnswerRequest(competition=name, number=number, answer=choice)
        messages.show_notices(answer_offer(access(context), request).notices)
        return
    from league.reports.views.moves.offer_preview import offer_preview

    found = find_offer(access(context), name, number)
    if found.state == "waiting":
        console.show(offer_preview(load_situation(context, name), found.offer))
        console.say(f"Next: {messages.command_line(context, 'answer', name, f'{number} accept')}")
    else:
        console.narrate(f"{found.terms} {found.outcome}")


@app.command()
def deadline(
    context: typer.Context,
    name: Name,
    day: Annotated[
        str | None, typer.Argument(metavar="DATE|open|off", help="The last day for trades. Omit it to see the setting.")
    ] = None,
) -> None:
    """Set a deadline for trades between owners, or turn them off.

    The commissioner's own moves have no deadline.

    \b
    Example:
      hmb deadline bulls open
    """
    from league.actions.teams.offers import DeadlineRequest, set_deadline
    from league.parsing import parse_deadline
    from league.reports.views.moves.offers import deadline_text

    if day is None:
        console.say(deadline_text(load_situation(context, name)))
    else:
        request = DeadlineRequest(competition=name, deadline=parse_deadline(day))
        messages.show_notices(set_deadline(access(context), request).notices)
