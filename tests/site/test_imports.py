import pytest

from tests.support import digest, paper, run


@pytest.mark.parametrize("command", ["export", "check"])
def test_commands_that_render_nothing_start_without_mkdocs(tmp_path, command):
    tagged = "markdown_extensions: [{pymdownx.emoji: {emoji_index: !!python/name:material.extensions.emoji.twemoji }}]"
    digest(tmp_path, [paper(1)], tagged, "{sources: !ENV [UNSET_FOR_THIS_TEST, papers]}")
    (tmp_path / "mkdocs.yml").rename(tmp_path / "base.yml")
    (tmp_path / "mkdocs.yml").write_text("INHERIT: base.yml")
    done = run(command, cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "papershelf.catalog" in imported
    assert not {"mkdocs", "material"} & imported
