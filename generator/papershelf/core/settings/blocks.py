"""A mapping from mkdocs.yml to a dataclass. Each field of the class is a setting, and its type says what it takes."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from datetime import date
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from papershelf.core.errors import ShelfError, did_you_mean

T = TypeVar("T")
_KIND_NAMES = {str: "text", int: "a whole number above 0", bool: "true or false", date: "a day, as 2026-01-31"}


class Invalid(Exception):
    """Takes a cause and a remedy. A block's `__post_init__` raises it, and `read_block` adds the place."""


def read_block(kind: type[T], values: object, place: str, root: Path = Path(), /, **given: object) -> T:
    """`given` are fields that are no settings. Paths, and their defaults, are relative to `root`.

    A class's `SHORTHAND` names the setting that a bare value stands for. A field's metadata may hold `parse`, a
    function that reads the value instead. A trailing underscore, as in `not_`, is not written.
    """
    declared = {field.name.rstrip("_"): field for field in fields(kind) if field.name not in given}  # type: ignore[arg-type]
    if isinstance(values, str) and hasattr(kind, "SHORTHAND"):
        values = {kind.SHORTHAND: values}  # type: ignore[attr-defined]
    if not isinstance(values, Mapping):
        raise ShelfError(place, f"expected settings, found {values!r}", f"Use these keys: {', '.join(declared)}.")
    for key in values:
        if key not in declared:
            remedy = f"{did_you_mean(str(key), declared)}The settings here are: {', '.join(declared)}."
            raise ShelfError(place, f'unknown setting "{key}"', remedy)
    try:
        return kind(**{f.name: _setting(key, f, values.get(key), place, root) for key, f in declared.items()}, **given)
    except Invalid as invalid:
        raise ShelfError(place, *invalid.args) from None


def _setting(key: str, field: Field[Any], value: object, place: str, root: Path) -> object:
    if value is not None:
        parse = field.metadata.get("parse")
        return parse(value) if parse else _read(field.type, value, key, place, root)
    if field.default_factory is not MISSING:
        return field.default_factory()
    if field.default is MISSING:
        raise Invalid(f"an entry has no {key}", f"Add `{key}:`.")
    return root / field.default if isinstance(field.default, Path) else field.default


def _read(kind: Any, value: Any, key: str, place: str, root: Path) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # `false` turns a file off
        [inner] = set(arguments) - {NoneType}
        return None if value in (False, "") and inner is Path else _read(inner, value, key, place, root)
    if origin is tuple:
        items = value if isinstance(value, list) else [value]
        return tuple(_read(arguments[0], item, key, place, root) for item in items)
    if origin is Mapping:
        if not isinstance(value, Mapping):
            raise Invalid(f"{key} is {value!r}", "Make it a mapping.")
        if arguments[1] is str:
            return {str(name): str(item) for name, item in value.items()}
        return {str(name): _read(arguments[1], item, f"{key}, {name}", place, root) for name, item in value.items()}
    if origin is Literal:
        if value not in arguments:
            remedy = f"{did_you_mean(str(value), arguments)}Choose one of: {', '.join(arguments)}."
            raise Invalid(f"{key} is {value!r}", remedy)
        return value
    if isinstance(kind, type) and is_dataclass(kind):
        return read_block(kind, {} if value is None else value, f"{place}, {key}", root)
    return root / _scalar(str, value, key) if kind is Path else _scalar(kind, value, key)


def _scalar(kind: type, value: Any, key: str) -> Any:
    if kind is int and isinstance(value, str) and value.isdecimal():
        value = int(value)
    if kind is date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            pass
    elif (kind is not int or (isinstance(value, int) and value > 0)) and type(value) is kind:
        return value
    raise Invalid(f"{key} is {value!r}", f"Make it {_KIND_NAMES[kind]}.")
