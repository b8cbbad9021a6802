from contextlib import ExitStack

import pytest

from benchmarks.node import searching, write_data
from papershelf.catalog.loading import load
from papershelf.core.settings import parse_settings
from tests.support import write_papers


@pytest.fixture(scope="module")
def engine_for(tmp_path_factory):
    """From papers to their search, run in Node. A glossary is given as the file's bytes."""
    with ExitStack() as stack:

        def make(papers=(), glossary=None, **settings):
            root = tmp_path_factory.mktemp("search")
            if papers:
                write_papers(root / "papers" / "list.jsonl", papers)
            if glossary:
                (root / "glossary.csv").write_bytes(glossary)
                settings["glossary"] = "glossary.csv"
            parsed = parse_settings(settings, root, "mkdocs.yml")
            write_data(load(parsed), parsed, root / "site")
            return stack.enter_context(searching(root / "site"))

        yield make
