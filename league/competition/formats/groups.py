"""Assign teams to groups, and place the teams that advance in the knockout bracket."""

from collections.abc import Sequence
from string import ascii_uppercase

from league.competition.formats.format import Pool, RankAmong, Seed, Slot
from league.competition.formats.knockouts import Bracket, rounds_for, single_elimination, standard_order


def group_name(index: int) -> str:
    """Return a group's name: A to Z, then AA and so on, as a spreadsheet names its columns."""
    earlier, letter = divmod(index, 26)
    return (group_name(earlier - 1) if earlier else "") + ascii_uppercase[letter]


def snake_group(seed: int, groups: int) -> str:
    """Return the group of a seed, counted from 0. Seeds are dealt across the groups and then back again."""
    lap, place = divmod(seed, groups)
    return group_name(groups - 1 - place if lap % 2 else place)


def group_knockout(groups: int, advance: int, best_of: Sequence[int], *, third_place: bool = False) -> Bracket:
    """Build the knockout bracket that follows the groups.

    If only some of the teams in one finishing place can have a bye, those with the best records get it. The groups then
    take their positions in the bracket in the order of those records, so teams from one group still stay apart.
    """
    seeds = knockout_seeds(groups, advance)
    places_with_byes, extra_byes = divmod(2 ** rounds_for(len(seeds)) - len(seeds), groups)
    if not extra_byes:
        return single_elimination(seeds, best_of, third_place=third_place)
    deciding_place = places_with_byes + 1
    deciding_seeds = [seed for seed in seeds if seed.place == deciding_place]
    rank_of_group = {seed.table: rank for rank, seed in enumerate(deciding_seeds, 1)}
    slots: list[Slot] = [RankAmong(f"place-{seed.place}", rank_of_group[seed.table]) for seed in seeds]
    pools = {
        f"place-{place}": Pool(
            tuple(Seed(group_name(group), place) for group in range(groups)),
            by="record",
            like="" if place == deciding_place else f"place-{deciding_place}",
        )
        for place in range(1, advance + 1)
    }
    return single_elimination(slots, best_of, third_place=third_place)[0], pools


def knockout_seeds(groups: int, advance: int) -> list[Seed]:
    """Return the knockout's seeds: the group winners first, then the runners-up and so on.

    Each group's teams go into different parts of the bracket. So every seed links a finishing place to a part of the
    bracket, and needs a group that neither of them has yet. That is edge coloring of a bipartite graph, which can
    always be completed by swapping two groups along one chain of seeds.
    """
    order = standard_order(groups * advance)
    part_size = len(order) >> rounds_for(advance)
    ends = {seed: (("place", seed // groups), ("part", at // part_size)) for at, seed in enumerate(order)}
    group_of: dict[int, int] = {}
    seed_at: dict[tuple[tuple[str, int], int], int] = {}

    def assign(seed: int, group: int) -> None:
        group_of[seed] = group
        seed_at.update({(end, group): seed for end in ends[seed]})

    for seed in range(groups * advance):
        place, part = ends[seed]
        free = [group for group in range(groups) if (place, group) not in seed_at]
        wanted = next((group for group in free if (part, group) not in seed_at), free[0])
        spare = next(group for group in range(groups) if (part, group) not in seed_at)
        swap = {wanted: spare, spare: wanted}
        chain, end, group = [], part, wanted
        while (end, group) in seed_at:
            chain.append(seed_at[end, group])
            end, group = next(other for other in ends[chain[-1]] if other != end), swap[group]
        for link in chain:
            for end in ends[link]:
                del seed_at[end, group_of[link]]
        for link in chain:
            assign(link, swap[group_of[link]])
        assign(seed, wanted)
    return [Seed(group_name(group_of[seed]), seed // groups + 1) for seed in range(groups * advance)]
