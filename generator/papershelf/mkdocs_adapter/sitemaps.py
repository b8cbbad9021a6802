"""Search engines read at most 50,000 addresses a sitemap."""

import re
from html import escape

LIMIT = 50_000
_HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<{0} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{1}\n</{0}>\n'
)


def split_sitemap(xml: str, site_url: str, limit: int = LIMIT) -> dict[str, str]:
    """The files by name. Past the limit, sitemap.xml lists the parts."""
    if xml.count("<url>") <= limit:
        return {"sitemap.xml": xml}
    urls = re.findall(r"<url>.*?</url>", xml, re.S)
    parts = {
        f"sitemap-{number}.xml": _HEAD.format("urlset", "\n".join(urls[start : start + limit]))
        for number, start in enumerate(range(0, len(urls), limit), 1)
    }
    links = (f"<sitemap><loc>{escape(site_url.rstrip('/'))}/{name}</loc></sitemap>" for name in parts)
    return parts | {"sitemap.xml": _HEAD.format("sitemapindex", "\n".join(links))}
