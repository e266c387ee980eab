"""Define an offer of a trade between two teams. Offers are stored outside a competition's facts and log."""

from typing import Literal, NamedTuple

OfferStatus = Literal["waiting", "accepted", "declined", "withdrawn"]


class OfferedPlayer(NamedTuple):
    """Holds one player of an offer, as things stood when the offer was made."""

    id: str
    name: str
    moves: int  # how many trades, releases and injuries the player had been in


class Offer(NamedTuple):
    """Holds what one team offers another, and the answer if there is one."""

    sender: int
    receiver: int
    gives: tuple[OfferedPlayer, ...]  # these leave the sender
    gets: tuple[OfferedPlayer, ...]
    sender_links: str = ""  # identifies the private links that played the sender's team; empty if none did
    number: int = 0  # from 1 in each competition, once it is stored
    status: OfferStatus = "waiting"
    reason: str = ""  # why a computer team declined

    @property
    def routes(self) -> list[tuple[OfferedPlayer, int, int]]:
        """Return each player, with the team that the player would leave and the team that the player would join."""
        return [
            *((one, self.sender, self.receiver) for one in self.gives),
            *((one, self.receiver, self.sender) for one in self.gets),
        ]
