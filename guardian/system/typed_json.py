"""Typed values to JSON and back, by their annotations. It is how they pass between processes.

A quoted annotation is not looked into: its value must be plain JSON, and its module stays unloaded.
What is stored for good has a `Form` instead, because these names follow the code.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, is_typeddict

Result = TypeVar("Result")


def to_json(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list | tuple):
        return [to_json(each) for each in value]
    if isinstance(value, Mapping):
        return {key: to_json(each) for key, each in value.items()}
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, date | Path):
        return str(value)
    return {field.name: to_json(getattr(value, field.name)) for field in fields(value)}


def from_json(kind: Any, data: Any) -> Any:
    """Raises TypeError, ValueError or KeyError if it does not fit. Unknown fields are left out."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return from_json(next((each for each in parts if _fits(each, data)), parts[0]), data)
    if not _fits(kind, data):
        raise TypeError(f"{kind} was expected")
    if origin in (list, tuple):
        return origin(from_json(parts[0], each) for each in data)
    if is_typeddict(kind):
        return _by_name(kind.__annotations__, data)
    if isinstance(kind, type) and is_dataclass(kind):
        known = (field for field in fields(kind) if field.name in data)
        return kind(**{field.name: from_json(field.type, data[field.name]) for field in known})
    if hasattr(kind, "_make"):  # a named tuple
        return kind._make(map(from_json, kind.__annotations__.values(), data))
    if kind in (date, datetime):
        return kind.fromisoformat(data)
    return Path(data) if kind is Path else data


def call_with_json(function: Callable[..., Result], arguments: Mapping[str, Any]) -> Result:
    return function(**_by_name(function.__annotations__, arguments))


def arguments_to_json(
    function: Callable[..., object], values: tuple[object, ...], named: Mapping[str, object]
) -> dict[str, Any]:
    """By name, as `call_with_json` takes them."""
    names = [name for name in function.__annotations__ if name != "return"]
    return dict(to_json({**dict(zip(names, values, strict=False)), **named}))


def _by_name(kinds: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: from_json(kinds[name], each) for name, each in data.items()}


def _fits(kind: Any, data: Any) -> bool:
    if isinstance(kind, type) and is_dataclass(kind):
        needed = (each for each in fields(kind) if each.default is each.default_factory is MISSING)
        return isinstance(data, dict) and all(each.name in data for each in needed)
    if kind in (str, date, datetime, Path):
        return isinstance(data, str)
    if kind in (int, float):
        return isinstance(data, int | float)
    if kind is type(None):
        return data is None
    return isinstance(data, list) if get_origin(kind) in (list, tuple) else True
