"""Write JSON that a person can read too, with one game or team on each line."""

import json
from typing import Any


def json_text(value: Any) -> str:
    return _format(value, "") + "\n"


def _format(value: Any, indent: str) -> str:
    """Give a line to each top-level key, and to each item of a list that is long or holds objects."""
    inner = indent + "  "
    if isinstance(value, dict) and value and not indent:
        items, brackets = [f"{_compact(key)}: {_format(item, inner)}" for key, item in value.items()], "{}"
    elif isinstance(value, list) and value and (isinstance(value[0], dict) or len(value) > 40):
        items, brackets = [_compact(item) for item in value], "[]"
    else:
        return _compact(value)
    return f"{brackets[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{brackets[1]}"


_compact = json.JSONEncoder(ensure_ascii=False).encode
