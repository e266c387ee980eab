"""One game of Highlight Maker Basketball: dice, charts, matchup, rules, commentary and exact odds."""
