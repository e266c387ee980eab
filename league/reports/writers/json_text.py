"""JSON that a person can read too: one game or team to a line."""

import json
from typing import Any


def json_text(value: Any) -> str:
    return _spread(value, "") + "\n"


def _spread(value: Any, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value and not indent:
        items, ends = [f"{_compact(key)}: {_spread(item, inner)}" for key, item in value.items()], "{}"
    elif isinstance(value, list) and value and (isinstance(value[0], dict) or len(value) > 40):
        items, ends = [_compact(item) for item in value], "[]"
    else:
        return _compact(value)
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{ends[1]}"


_compact = json.JSONEncoder(ensure_ascii=False).encode
