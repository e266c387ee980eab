"""Chances from here to the title. Many runs are played at once, as NumPy arrays with one column for each run."""
