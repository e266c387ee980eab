"""Compare two versions of a competition, and convert what a change replaced to and from the log's JSON."""

from typing import Any, NamedTuple

from league.competition.facts import Competition, Result
from league.store import rows

_CHANGEABLE = {*rows.PLAIN_FACTS, "entrants", "fixtures", "results"}


class Difference(NamedTuple):
    facts: list[str]  # keys of PLAIN_FACTS
    entrants: list[int]  # by id
    fixtures: list[int]  # by game number
    results: list[int]


def between(old: Competition, new: Competition) -> Difference:
    for fact in set(Competition._fields) - _CHANGEABLE:
        if getattr(old, fact) != getattr(new, fact):
            raise NotImplementedError(f"hmb cannot change a league's {fact}.")
    return Difference(
        facts=[fact for fact in rows.PLAIN_FACTS if getattr(old, fact) != getattr(new, fact)],
        entrants=_changed_positions(old.entrants, new.entrants, first=0),
        fixtures=_changed_positions(old.fixtures, new.fixtures, first=1),
        results=_changed_games(old.results, new.results),
    )


def replaced_values(old: Competition, difference: Difference) -> rows.Values:
    """Return the old values of everything in `difference`, as the JSON for the log's `before` column."""
    parts = {
        "entrants": [rows.entrant_values(old.entrants[team]) for team in difference.entrants],
        "fixtures": {str(n): rows.as_json(rows.fixture_values(n, old.fixtures[n - 1])) for n in difference.fixtures},
        "results": {
            str(n): rows.as_json(rows.result_values(n, old.results[n])) if n in old.results else None
            for n in difference.results
        },
    }
    return rows.plain_values(old, difference.facts) | {key: part for key, part in parts.items() if part}


def revert(competition: Competition, before: rows.Values) -> Competition:
    """Return the competition as it was before a change, given the `before` column of that change's log row."""
    if unknown := before.keys() - _CHANGEABLE:
        raise KeyError(*unknown)
    facts = rows.plain_facts(before)
    if "entrants" in before:
        entrants = list(competition.entrants)
        for entrant in map(rows.entrant_from, before["entrants"]):
            entrants[entrant.id] = entrant
        facts["entrants"] = tuple(entrants)
    if "fixtures" in before:
        fixtures = list(competition.fixtures)
        for number, data in before["fixtures"].items():
            fixtures[int(number) - 1] = rows.fixture_from(rows.row_from(int(number), data, rows.FIXTURE_COLUMNS))
        facts["fixtures"] = tuple(fixtures)
    results = dict(competition.results)
    for number, data in before.get("results", {}).items():
        if data is None:
            results.pop(int(number), None)
        else:
            results[int(number)] = rows.result_from(rows.row_from(int(number), data, rows.RESULT_COLUMNS))
    return competition._replace(results=results, **facts)


def _changed_games(old: dict[int, Result], new: dict[int, Result]) -> list[int]:
    changed = [number for number, now in new.items() if (was := old.get(number)) is not now and was != now]
    return sorted([*changed, *old.keys() - new.keys()])


def _changed_positions(old: tuple[Any, ...], new: tuple[Any, ...], first: int) -> list[int]:
    if old is new:
        return []
    return [place for place, (was, now) in enumerate(zip(old, new, strict=True), first) if was != now]
