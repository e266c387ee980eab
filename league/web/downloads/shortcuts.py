"""Choose the three things that lead Print & share: this week's kit, tonight's post and the yearbook."""

from typing import NamedTuple

from league.competition.situation import Situation
from league.reports.views.selection import EVERYTHING
from league.reports.views.stories.posts import latest_game
from league.reports.views.stories.round_post import latest_round_game
from league.reports.views.wording import day_text
from league.web.downloads.printable import offered_format


class Shortcut(NamedTuple):
    """Describes a report that one click makes."""

    title: str
    about: str
    # The arguments of each link's URL, by its label. The first is the button. There are none if it cannot be made now.
    links: dict[str, dict[str, str]]


def shortcuts(situation: Situation) -> list[Shortcut]:
    return [_kit(situation), _post(situation), _yearbook(situation)]


def _kit(situation: Situation) -> Shortcut:
    title = "This week's kit"
    if situation.competition.is_drafting:
        return Shortcut(title, "It will be ready when the draft is over.", {})
    if not situation.unplayed:
        return Shortcut(title, "Every game has been played, so there are no scoresheets left to print.", {})
    followed = situation.competition.followed
    has_own_game = any(game.involves(team) for game in situation.unplayed for team in followed)
    kit = {"what": "kit"} | ({"everyone": "y"} if followed and not has_own_game else {})
    return Shortcut(
        title,
        f"Scoresheets for {'your' if has_own_game else 'the'} next games, with the team cards, charts and standings.",
        {
            "Make the kit": kit | {"format": offered_format("pdf")},
            "Large print": kit | {"format": offered_format("pdf"), "large": "y"},
            "Options": kit,
        },
    )


def _post(situation: Situation) -> Shortcut:
    title = "Tonight's post"
    if not situation.played:
        return Shortcut(title, "Play a game, and its story will be ready to paste into a forum or a chat.", {})
    if latest_round_game(situation):
        what, news = "round", "The latest round"
    else:
        what, news = "day", day_text(latest_game(situation, EVERYTHING))
    return Shortcut(
        title,
        f"{news}: the scores and stories, ready to paste into a forum or a chat.",
        {"Write the post": {"what": what}, "Newspaper page": {"what": "day", "format": offered_format("pdf")}},
    )


def _yearbook(situation: Situation) -> Shortcut:
    kind = situation.competition.kind
    story = f"The {kind} so far" if situation.champion is None else f"The whole {kind}"
    return Shortcut(
        "The yearbook",
        f"{story} as a book to keep, with a page for every team.",
        {"Make the yearbook": {"what": "yearbook", "format": offered_format("pdf")}, "Options": {"what": "yearbook"}},
    )
