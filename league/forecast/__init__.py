"""Forecast each team's chances by playing out the rest of a competition many times.

Each such play-through is a run. A batch of runs is played at once, in NumPy arrays that have one column for each run.
"""
