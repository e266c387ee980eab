"""Compare whole games with readable files that list each prompt, roll, chart result and call.

The games, their rolls and their final scores are the specification's worked games. After a deliberate change of
wording, rewrite the files with `python -m tests.engine.test_playthroughs` and read the difference.
"""

from pathlib import Path

import pytest

from engine.commentary.call import commentary
from engine.commentary.prompts import chart_result, prompt
from engine.rules.dice import parse_rolls
from engine.rules.game import replay, turns
from engine.rules.periods import parse_line_score
from tests.engine.builders import game

FILES = sorted((Path(__file__).parent / "playthroughs").glob("*.txt"))


def read_heading(path):
    """Return a file's heading, and the setup, rolls and line score that the heading gives."""
    heading = path.read_text(encoding="utf-8").split("\n\n")[0]
    facts = {name: value.strip() for name, value in (line.split(":") for line in heading.splitlines())}
    setup = game(*map(int, facts["wins"].split()), facts["rules"], facts["referees"])
    return heading, setup, parse_rolls(facts["rolls"]), parse_line_score(facts["lines"])


def playthrough(heading, setup, rolls):
    calls, parts = commentary(setup, rolls), [heading.strip()]
    for position, turn in enumerate(turns(setup, rolls), 1):
        score = f"{turn.after.visitor_points}-{turn.after.home_points}"
        lines = [prompt(turn.before), f"  {turn.roll}: {chart_result(turn.before, turn.roll)} [{score}]"]
        parts.append("\n".join(lines + [f"  > {call.text}" for call in calls if call.position == position]))
    return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_playthrough(path):
    heading, setup, rolls, lines = read_heading(path)
    assert replay(setup, rolls).lines == lines
    assert playthrough(heading, setup, rolls) == path.read_text(encoding="utf-8")


if __name__ == "__main__":
    for file in FILES:
        file.write_text(playthrough(*read_heading(file)[:3]), encoding="utf-8")
