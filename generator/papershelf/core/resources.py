"""Where the shipped templates and the dependencies' files are."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"
"""Inside the package in a wheel, and at the top of a checkout."""


def installed_file(package: str, path: str) -> Path:
    """A data file of a dependency, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent / path
