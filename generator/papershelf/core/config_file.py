"""mkdocs.yml for the commands that don't render, which need not wait for MkDocs to be imported."""

from pathlib import Path
from typing import Any

import mergedeep
import yaml
from yaml_env_tag import construct_env_tag

from papershelf.core.errors import ShelfError


class _Loader(yaml.SafeLoader):
    """Knows `!ENV`. Other tags name Python objects for the theme and its extensions, and are passed over."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda *_: None)


def read_config(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            config = yaml.load(file, _Loader)
    except yaml.YAMLError as error:
        raise bad_config(path, error) from None
    if isinstance(config, dict) and "INHERIT" in config:
        return mergedeep.merge(read_config(path.parent / str(config.pop("INHERIT"))), config)
    return config


def bad_config(path: Path, error: Exception) -> ShelfError:
    return ShelfError(str(path), " ".join(str(error).split()), "Mend its YAML.")
