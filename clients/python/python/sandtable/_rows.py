"""Rows of features as JSON."""

import json
from functools import cache
from typing import Any

BASE = 32


def plain(value: Any) -> Any:
    """An array or one of NumPy's numbers as Python's own."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a state may hold numbers, lists and arrays, and holds {value!r:.80}")
    return value.tolist()


to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=plain).encode


@cache
def code_names(count: int) -> list[str]:
    """The features of `code`."""
    names, unit = [], 1
    while unit == 1 or unit < count:
        names += [f"action {digit} x {unit}" for digit in range(min(BASE, -(-count // unit)))]
        unit *= BASE
    return names


@cache
def code(action: int, count: int) -> list[int]:
    """One of `count` numbered actions as features: a 1 among zeros, for each of its digits in base 32."""
    row = [0] * len(code_names(count))
    for start in range(0, len(row), BASE):
        action, digit = divmod(action, BASE)
        row[start + digit] = 1
    return row
