"""Papershelf: a searchable digest of research papers.

The public interface is the `papershelf` command and the MkDocs plugin. Every module here is private.
"""

from importlib.metadata import version

__all__ = ["__version__"]
__version__ = version("mkdocs-papershelf")
