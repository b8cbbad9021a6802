"""Expected failures and warnings. Each names a place, a cause and a remedy."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from papershelf.core.model import Place


class Problem(NamedTuple):
    place: Place | str
    cause: str
    remedy: str

    def __str__(self) -> str:
        prefix = f"{self.place}: " if self.place else ""
        return f"{prefix}{self.cause}. {self.remedy}".strip()


class ShelfError(Exception):
    """A failure that the user can mend: one message, exit status 1, no traceback."""

    def __init__(self, place: Place | str, cause: str, remedy: str) -> None:
        self.problem = Problem(place, cause, remedy)
        super().__init__(str(self.problem))

    def __reduce__(self) -> tuple[type["ShelfError"], tuple[object, ...]]:
        """So that it can come from another process."""
        return ShelfError, tuple(self.problem)


class Reported(Exception):
    """A failure whose message has been printed."""


def did_you_mean(wrong: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest choice, or nothing."""
    nearest = get_close_matches(wrong, list(choices), n=1, cutoff=cutoff)
    return f'Did you mean "{nearest[0]}"? ' if nearest else ""


def shorten(text: str, length: int = 60) -> str:
    text = " ".join(text[: length * 2].split())
    return text if len(text) <= length else text[: length - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
