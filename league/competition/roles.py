"""Choose the players who hold a team's roles. `deal_roles`, in the engine, finds their stand-ins for one game."""

from collections.abc import Callable, Iterable, Mapping

from engine.players.cards import POSITION_OF_ROLE
from engine.players.lineup import NEXT_POSITION


def assign_roles(
    roles: Iterable[str], positions: Mapping[int, str | None], claim: Callable[[int, str], tuple[float, ...]]
) -> dict[int, str]:
    """Give each role to a free player of its position, or else of the nearest, or else of any. Return them by player.

    `positions` has each free player's position, or None for a player who can play any. Of the players who fit, the one
    with the highest `claim(player, role)` gets the role, and in a tie the first.
    """
    assigned: dict[int, str] = {}
    open_roles = list(roles)
    for distance in range(3):
        for role in open_roles[:]:
            position = POSITION_OF_ROLE[role]
            fitting = ((position, None), (NEXT_POSITION[position],), POSITION_OF_ROLE.values())[distance]
            if free := [player for player in positions if player not in assigned and positions[player] in fitting]:
                assigned[max(free, key=lambda player: claim(player, role))] = role
                open_roles.remove(role)
    return assigned
