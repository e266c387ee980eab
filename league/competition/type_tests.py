"""Whether a record holds what its annotations say. Numbers must be whole and not negative, and text printable."""

import dataclasses
import datetime
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from league import limits
from league.text import is_printable

Test = Callable[[Any], bool]

_PLAIN: dict[Any, Test] = {
    int: lambda value: 0 <= value <= limits.SEED,
    str: lambda value: len(value) <= 4 * limits.NAME_LENGTH and all(map(is_printable, value)),
    datetime.date: lambda value: value.year in limits.YEARS,
}


@cache
def type_test(hint: Any) -> Test:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return lambda value: value in arguments
    tests = [type_test(argument) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        return lambda value: any(test(value) for test in tests)
    if origin is dict:
        return lambda value: type(value) is dict and all(map(tests[0], value)) and all(map(tests[1], value.values()))
    if origin is frozenset or ... in arguments:
        return lambda value: type(value) is origin and all(map(tests[0], value))
    if origin is tuple:
        return lambda value: type(value) is tuple and len(value) == len(tests) and all(map(_passes, tests, value))
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        fields = {name: type_test(field) for name, field in get_type_hints(hint).items()}
        return lambda value: type(value) is hint and all(test(getattr(value, name)) for name, test in fields.items())
    in_range = _PLAIN.get(hint, lambda _: True)
    return lambda value: type(value) is hint and in_range(value)


def _passes(test: Test, value: Any) -> bool:
    return test(value)
