"""Add and remove the apostrophe that stops a spreadsheet from running a CSV cell as a formula."""

import re

# A formula that already has apostrophes in front gets one more, so that `unguard_formula` can restore it exactly.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard_formula(text: str) -> str:
    """Return the text for a CSV or TSV cell, with an apostrophe in front if it looks like a formula."""
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    """Remove the apostrophe that `guard_formula` added, if any."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
