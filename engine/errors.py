"""Mistakes in what a user gave us. Each message is one sentence: the cause, the place and the way out."""


class InputError(Exception):
    """The base of every refusal. Nothing has been changed when one is raised."""
