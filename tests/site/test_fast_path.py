"""The plugin's pages equal those that plain MkDocs makes from `papershelf generate`."""

import shutil

import html5lib
import pytest

from tests.support import EXAMPLE, digest, paper, run

THEME = """
site_url: https://example.org/digest/
repo_url: https://example.org/repo
theme: {name: material, custom_dir: overrides, logo: logo.svg, palette: {primary: red}, features: [navigation.footer]}
extra: {analytics: {provider: google, property: G-1}}
"""
HOOK = """
def on_page_markdown(markdown, page, **_):
    page.meta["size"] = str(len(page.file.src_uri))
    return markdown + "\\n\\n*Hooked*" if "wren" in page.url or "drax" in page.url else markdown
def on_page_content(html, page, **_):
    return html.replace("Abstract", "Summary") if "quill" in page.url else html
def on_page_context(context, page, **_):
    context["mood"] = "ada" in page.url
def on_post_page(output, page, **_):
    return output.replace("</body>", f"<i>{page.url} {page.markdown.count('](')}</i></body>")
"""
CASES = {
    "prints": ("{{ page.url }} {{ page.canonical_url }} {{ page.title }} {{ page.file.src_uri }}", "", False),
    "folders and permalinks": (
        "{{ page.url }}",
        "use_directory_urls: true\nmarkdown_extensions: [{toc: {permalink: true}}]",
        False,
    ),
    "branches": ("{{ 'Pruning' in page.title }} {{ page.url == 'authors/ada-authorz.html' }}", "", False),
    "hooks": ("{{ page.meta.size }} {{ mood }}", "hooks: [hook.py]", False),
    "computes": ("{{ page.title | upper }} {{ page.title | length }}", "", True),
}


def outline(path):
    tree = html5lib.parse(path.read_bytes(), transport_encoding="utf-8")
    return [(e.tag, e.attrib, len(e), (e.text or "").split(), (e.tail or "").split()) for e in tree.iter()]


@pytest.mark.parametrize("case", CASES)
def test_pages_equal_the_plain_build(tmp_path, case):
    printed, config, falls_back = CASES[case]
    digest(tmp_path, [paper(number) for number in range(26)], THEME + config)
    shutil.copytree(EXAMPLE, tmp_path / "papers" / "example")
    (tmp_path / "docs" / "logo.svg").write_text("<svg/>")
    (tmp_path / "hook.py").write_text(HOOK)
    (tmp_path / "overrides").mkdir()
    (tmp_path / "overrides" / "main.html").write_text(
        '{% extends "base.html" %}{% block announce %}{% if page %}' + printed + "{% endif %}{% endblock %}"
    )
    assert ("slower way" in run("build", "--strict", cwd=tmp_path, module="mkdocs").stderr) == falls_back
    run("generate", "-d", "plain", cwd=tmp_path)
    run("build", "--strict", cwd=tmp_path / "plain", module="mkdocs")

    fast, plain = tmp_path / "site", tmp_path / "plain" / "site"
    pages = sorted(path.relative_to(fast) for path in fast.rglob("*.html"))
    assert pages == sorted(path.relative_to(plain) for path in plain.rglob("*.html"))
    for page in pages:
        assert outline(fast / page) == outline(plain / page), page
    filled = sum((fast / page).stat().st_size < (plain / page).stat().st_size - 1000 for page in pages)
    assert (filled > 60) != falls_back
