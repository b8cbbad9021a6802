"""A table split by key into small files."""

import json
import re
from collections.abc import Mapping
from typing import NamedTuple

SHARD_CHARACTERS = 12_000
_HEAD = re.compile("[^!/]*")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Table(NamedTuple):
    bounds: list[str]
    """For each shard, the shortest text that sorts after all keys of the shard before."""
    shards: list[bytes]


def as_json(value: object) -> bytes:
    return _encode(value).encode()


def split_table(table: Mapping[str, object], characters: int = SHARD_CHARACTERS) -> Table:
    """Keys are sorted as JavaScript compares them. A large entry gets a shard to itself.

    Keys that are the same up to a `!` or `/` are asked for together, and so stay together.
    """
    bounds: list[str] = [""]
    groups: list[list[tuple[str, object]]] = [[]]
    size, previous = 0, ""
    for key in sorted(table, key=lambda key: key.encode("utf-16-be")):
        length = len(key) + len(str(table[key]))
        if size and size + length > characters and _HEAD.findall(key)[0] != _HEAD.findall(previous)[0]:
            bounds.append(next(key[:end] for end in range(1, len(key) + 1) if not previous.startswith(key[:end])))
            groups.append([])
            size = 0
        groups[-1].append((key, table[key]))
        size, previous = size + length, key
    return Table(bounds, [as_json(group) for group in groups])
