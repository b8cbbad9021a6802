import pytest

from papershelf.analysis import index
from papershelf.analysis.corpus import analyse
from papershelf.analysis.expansions import find_expansions
from tests.support import EXAMPLE, shelf_of


@pytest.mark.parametrize("rows", [1, 7, 500])
def test_the_index_does_not_depend_on_where_its_batches_end(tmp_path, monkeypatch, rows):
    papers = shelf_of(tmp_path, sources=str(EXAMPLE)).catalog.papers
    corpus = analyse(papers)
    expansions = find_expansions(papers, corpus)
    whole = index.build_index(corpus, expansions)
    assert rows < len(corpus.word) < index._ROWS_A_BATCH
    monkeypatch.setattr(index, "_ROWS_A_BATCH", rows)
    assert index.build_index(corpus, expansions) == whole
