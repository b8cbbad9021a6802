"""`build` and `serve`: MkDocs' own commands, on a project that may have no config file or docs folder."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config
from mkdocs.exceptions import ConfigurationError, MkDocsException
from mkdocs.utils.yaml import yaml_load

from papershelf.core.config_file import bad_config
from papershelf.core.errors import Reported, ShelfError
from papershelf.core.project import Project


def read_config(path: Path) -> Any:
    """With the Python objects that its tags name."""
    try:
        with path.open("rb") as file:
            return yaml_load(file)
    except (ConfigurationError, TypeError, AttributeError) as error:
        raise bad_config(path, error) from None


def build(project: Project, folder: Path, *, strict: bool) -> None:
    with _arguments(project, logging.WARNING) as arguments:
        config = load_config(**arguments, site_dir=str(folder), strict=strict or None)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build.build(config)
        finally:
            config.plugins.on_shutdown()


def serve(project: Project, address: str | None, *, sources_given: bool) -> None:
    with _arguments(project, logging.INFO) as arguments:
        if not sources_given:
            del arguments["plugins"]  # so that edits to the plugin's block take effect
        mkdocs_serve.serve(**arguments, dev_addr=address)


@contextmanager
def _arguments(project: Project, level: int) -> Iterator[dict[str, Any]]:
    errors = _log_to_stderr(level)
    with tempfile.TemporaryDirectory(prefix="papershelf-") as scratch:
        config_file, docs_dir = project.path or Path(scratch, "mkdocs.yml"), Path(scratch, "docs")
        docs_dir.mkdir()
        if not project.path:
            config_file.write_text(f"site_name: {project.config['site_name']}\ntheme: material\n")
        arguments = {"config_file": str(config_file), "plugins": project.config["plugins"]}
        try:
            yield arguments | ({} if project.docs_dir else {"docs_dir": str(docs_dir)})
        except MkDocsException as error:
            if errors:
                raise Reported from None
            raise ShelfError("", error.format_message().rstrip("!."), "Mend what is reported above.") from None
        except jinja2.TemplateError as error:
            raise ShelfError(getattr(error, "filename", None) or "", f"a template fails: {error}", "Mend it.") from None


def _log_to_stderr(level: int) -> list[logging.LogRecord]:
    """Returns the list that collects the errors."""
    errors: list[logging.LogRecord] = []

    class Handler(logging.StreamHandler):  # type: ignore[type-arg]
        def format(self, record: logging.LogRecord) -> str:
            if record.levelno >= logging.ERROR:
                errors.append(record)
            return f"{record.levelname.lower()}: " * (record.levelno >= logging.WARNING) + record.getMessage()

    logger = logging.getLogger("mkdocs")
    logger.handlers, logger.propagate = [Handler()], False
    logger.setLevel(level)
    logging.getLogger("mkdocs.plugins.papershelf").setLevel(logging.INFO)
    return errors
