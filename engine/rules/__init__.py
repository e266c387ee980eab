"""Play one game by the rules: dice, charts, the matchup, and the step from one roll to the next."""
