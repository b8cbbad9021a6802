"""An issue to be sent: as Markdown, as plain text, as HTML for mail, and as JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from papershelf.analysis.issues import Entry, Issue
from papershelf.catalog.model import Paper
from papershelf.core.errors import shorten
from papershelf.site import addresses
from papershelf.site.writer import Writer
from papershelf.text.gists import gist

ARXIV_THANKS = "Thank you to arXiv for use of its open access interoperability."
"""In the words that arXiv asks for."""
Item = dict[str, Any]
_NAMES = 3
_WITHOUT_INTERESTS = 30
_SUMMARY_LENGTH = 200
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~$|]|&(?=#?\w+;)|^[-+#=]|(?<=\d)[.)](?= )")


class Digests:
    def __init__(self, writer: Writer, base: str) -> None:
        """`base` is the site's address. Without one, a paper's link leads to its source."""
        self._writer, self._t = writer, writer.strings
        self._base = base and base.rstrip("/") + "/"

    def as_json(self, issue: Issue) -> str:
        return json.dumps(self._values(issue), ensure_ascii=False, indent=1) + "\n"

    def render(self, issue: Issue, kind: str, length: int | None = None) -> str:
        """Too long an issue loses its lowest-ranked papers, down to one for each interest; then its summaries, and
        then more papers. HTML shows what the plain text has room for. The result may still be too long."""
        values = self._values(issue)
        parts = [{"name": self._t("issue_picks"), "papers": values["picks"]}] * bool(issue.picks) + values["sections"]
        order = [paper.id for paper in issue.leading]
        if not issue.sections:
            others = [paper for papers in issue.rest.values() for paper in papers][:_WITHOUT_INTERESTS]
            listed = [self._item(Entry(paper)) for paper in others]
            parts += [{"name": self._t("issue_papers"), "papers": listed}] * bool(others)
            order += [paper.id for paper in others]

        def written(kind: str, size: int, is_brief: bool) -> str:
            kept = set(order[:size])
            cut = (part | {"shown": [item for item in part["papers"] if item["id"] in kept]} for part in parts)
            shown = [part for part in cut if part["shown"] or not (part["papers"] or is_brief)]
            given = {"parts": shown, "brief": is_brief, "more": len(issue.papers) - size, "safe": _markdown}
            return self._writer.render(f"issue/{kind}.jinja", issue=values, **given).strip() + "\n"

        def fitting(most: int, is_brief: bool) -> int:
            measured = "text" if kind == "html" else kind
            return bisect_right(range(1, most + 1), length or 0, key=lambda n: len(written(measured, n, is_brief)))

        if length is None:
            return written(kind, len(order), False)
        fewest = len(issue.picks) + sum(bool(part["papers"]) for part in parts[bool(issue.picks) :])
        size = fitting(len(order), False)
        return written(kind, size, False) if size >= max(fewest, 1) else written(kind, fitting(fewest, True), True)

    def title(self, issue: Issue) -> str:
        return self._t("issue_title", site=self._writer.site.name, day=str(issue.day))

    def reason(self, entry: Entry) -> str:
        if entry.by != "example":
            return entry.by and self._t(f"reason_{entry.by}", words=entry.phrase)
        if not entry.example:
            return self._t("reason_some_example")
        return self._t("reason_example", paper=short_name(entry.example))

    def _values(self, issue: Issue) -> Item:
        site = self._writer.site
        sections = [{"name": name, "papers": list(map(self._item, own))} for name, own in issue.sections.items()]
        return {
            "day": str(issue.day),
            "title": self.title(issue),
            "url": self._url(addresses.of_day(issue.day)),
            "language": site.language,
            "total": len(issue.papers),
            "picks": [self._item(Entry(paper)) for paper in issue.picks],
            "sections": sections,
            "rest": [
                {"name": label or self._t("issue_others"), "count": len(own)} for label, own in issue.rest.items()
            ],
            "acknowledgement": ARXIV_THANKS * any(map(is_from_arxiv, issue.papers)),
        }

    def _item(self, entry: Entry) -> Item:
        paper, markup = entry.paper, self._writer.markup
        names = [person.name.text for person in paper.authors]
        is_cut = paper.authors_truncated or len(names) > _NAMES
        texts, note = list(self._texts(paper)), markup.abstract(paper.note)
        stand_ins = (text for role in ("gist", "abstract") for text in texts if text["role"] == role)
        own: Item = {
            "text": markup.quotation(gist(paper.abstract, paper.method), paper.abstract).plain,
            "machine_written": False,
        }
        summary = next(stand_ins, own)
        if summary.get("role") == "abstract":
            summary = summary | {"text": shorten(summary["text"], _SUMMARY_LENGTH)}
        return {
            "id": paper.id,
            "title": paper.title.plain if paper.title else None,
            "heading": paper.heading.plain if paper.title else f"“{paper.heading.plain}”",
            "url": self._url(addresses.of_paper(paper)) or next((link.url for link in paper.links), ""),
            "authors": names,
            "byline": ", ".join(names[:_NAMES]) + f" {self._t('et_al')}" * (is_cut and bool(names)),
            "reason": self.reason(entry),
            "note": " ".join([*note.plain.split(), *(url for url in note.urls if url not in note.plain)]),
            "note_markdown": paper.note.strip() if paper.note_is_own else _markdown(" ".join(note.plain.split())),
            "summary": {"text": summary["text"], "machine_written": summary["machine_written"]},
            "fields": texts,
        }

    def _texts(self, paper: Paper) -> Iterator[Item]:
        for field in self._writer.catalog.fields:
            if field.form == "text" and (text := paper.fields.get(field.name)):
                yield {
                    "name": field.name,
                    "label": field.label,
                    "role": field.role,
                    "lang": field.lang,
                    "text": " ".join(self._writer.markup.abstract(str(text)).plain.split()),
                    "machine_written": field.name in paper.machine_written,
                }

    def _url(self, page: str) -> str:
        return self._base and self._base + self._writer.addresses.url(page)


def is_from_arxiv(paper: Paper) -> bool:
    return paper.venue == "arXiv"


def short_name(paper: Paper) -> str:
    return paper.method or shorten(paper.heading.plain, 50)


def _markdown(text: str) -> str:
    """With backslashes, since chats don't decode entities."""
    return _MARKDOWN.sub(r"\\\g<0>", text)
