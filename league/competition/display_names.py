"""Make the names that a league's members see for each other. A guest's name must never look like the host's."""

import unicodedata

from league.competition.naming import fold, name_key

HOST = "Host"

# Digits, Cyrillic letters and Greek letters that look like Latin letters, in the form that `name_key` returns.
_LOOK_ALIKES = str.maketrans("0аеһніјкморѕстухαβεηικμορτχ", "oaehhijkmopsctyxabehikmoptx")


def guest_name(who: str, host_name: str) -> str:
    """Return a guest's name, with "(guest)" added if it could be mistaken for the host's."""
    return f"{who} (guest)" if passes_for_host(who, host_name) else who


def passes_for_host(who: str, host_name: str) -> bool:
    """Check whether a name has the word "host" in it or looks like the host's own."""
    words = _words(who)
    return "host" in words or "".join(words) in ("host", "".join(_words(host_name)))


def is_same_name(one: str, other: str) -> bool:
    """Check whether two names differ only in case, accents, spacing and invisible marks."""
    return _visible_key(one).split() == _visible_key(other).split()


def _words(name: str) -> list[str]:
    return fold(_visible_key(name).translate(_LOOK_ALIKES)).split()


def _visible_key(name: str) -> str:
    # A name that is pasted from a chat can contain invisible characters.
    return name_key("".join(char for char in name if unicodedata.category(char) != "Cf"))
