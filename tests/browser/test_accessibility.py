import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.steps import open_search

PAGES = (
    *("index", "papers/index", "tracks/index", "tracks/theory", "tracks/deep-learning/efficiency", "authors/index"),
    *("authors/a-z/q", "authors/tobiah-quill", "new/index", "new/2026-11-16", "venues/index", "reading-list"),
)


def visit_all(page, hosted):
    open_search(page, hosted, "quantization memory Lanshu")
    page.click("#ps-results .ps-star")
    page.click("#ps-results summary")
    yield "search"
    page.click("#ps-results h3 a")
    page.click(".ps-menu summary")
    yield "paper"
    for name in PAGES:
        page.goto(f"{hosted}{name}.html")
        page.wait_for_selector("#ps-saved .ps-card" if name == "reading-list" else "h1")
        yield name


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_page, hosted, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    faults = [
        (name, fault["id"], fault["nodes"][0]["html"][:120], fault["nodes"][0]["failureSummary"][:200])
        for name in visit_all(page, hosted)
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
    assert page.get_attribute("body", "data-md-color-scheme") == {"light": "default", "dark": "slate"}[scheme]
    assert faults == []


def test_nothing_is_wider_than_a_small_phone(new_page, hosted):
    page = new_page(viewport={"width": 360, "height": 740})
    assert [
        name for name in visit_all(page, hosted) if page.evaluate("document.documentElement.scrollWidth") > 360
    ] == []


def test_papers_can_be_read_without_javascript(new_page, hosted):
    page = new_page(java_script_enabled=False)
    page.goto(f"{hosted}authors/tobiah-quill.html")
    page.click(".ps-card summary")
    assert page.locator(".ps-card details p").first.is_visible()
    assert page.locator(".ps-card button").count() == 0
