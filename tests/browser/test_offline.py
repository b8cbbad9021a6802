from playwright.sync_api import expect

from benchmarks.browser import serving
from tests.browser.steps import headings, open_search
from tests.support import digest, paper, run


def test_save_use_update_and_remove(new_page, tmp_path):
    run("build", cwd=digest(tmp_path, [paper(1, title="Old glaciers"), paper(2, track="Other")]))
    page = new_page(may_fail_to_load=True)
    with serving(tmp_path) as server:
        base = f"{server.url}site/"
        open_search(page, base)
        page.evaluate("caches.open('another digest').then(() => null)")
        page.get_by_role("button", name="Save for offline").click()
        expect(page.locator("#ps-offline")).to_contain_text("Saved for offline")

        server.is_reachable = False
        open_search(page, base, '"old glaciers" track:theory')
        assert headings(page) == ["Old glaciers"]
        page.click("#ps-results h3 a")
        expect(page.locator("#ps-stored .ps-card details p")).to_have_text(paper(1)["abstract"])
        assert "/papers/" in page.url
        page.click("#ps-stored .ps-by a")
        expect(page.locator("#ps-results h3").first).to_have_text("Old glaciers")

        # An update that breaks off leaves the old copy in use.
        run("build", cwd=digest(tmp_path, [paper(3, title="New glaciers")]))
        [missing] = tmp_path.glob("site/assets/papershelf/data/citations-0.*")
        missing.rename(tmp_path / "aside")
        for expected, heading in (("Saving stopped", "Old glaciers"), ("Saved for offline", "New glaciers")):
            server.is_reachable = True
            open_search(page, base)
            expect(page.locator("#ps-offline")).to_contain_text(expected)
            server.is_reachable = False
            open_search(page, base, "glaciers")
            assert headings(page) == [heading]
            missing.write_bytes((tmp_path / "aside").read_bytes())

        assert len(page.evaluate("caches.keys()")) == 2
        page.get_by_role("button", name="Remove the saved copy").click()
        expect(page.get_by_role("button", name="Save for offline")).to_be_visible()
        assert page.evaluate("caches.keys()") == ["another digest"]
