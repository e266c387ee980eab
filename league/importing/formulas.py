"""The apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import re

# Text that already starts with apostrophes gets one more, or reading could not tell it from guarded text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard_formula(text: str) -> str:
    """The text as it is written to a CSV or TSV cell."""
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    """The inverse of `guard_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
