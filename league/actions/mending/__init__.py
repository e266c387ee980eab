"""Save what is left of a damaged database.

This is the last resort when there is no good backup, and no other action depends on it.
"""
