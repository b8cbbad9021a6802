"""The one table of column names that serves every format."""

import re
from collections.abc import Mapping
from functools import lru_cache

from papershelf.core.errors import ShelfError, did_you_mean

# Each field's names, the most trusted first. Case, spaces and punctuation don't count.
ALIASES = {
    "title": "title_source,title,paper title,article title,document title,submission title,paper name,name,"
    "display_name,titel,titre,标题,题目,论文标题,论文题目,论文名称,题名,篇名",
    "abstract": "abstract,abstract note,paper abstract,abstract_text,summary,description,résumé,摘要,论文摘要",
    "authors": "author_names,author full names,authors,author,author(s),authorships.author.display_name,"
    "authorships.raw_author_name,authorships,author list,author name,authors_and_affil,creators,autoren,auteurs,"
    "作者,作者列表,论文作者",
    "truncated": "authors_truncated",
    "track": "primary_area,primary subject area,primary_subject,subject area,area,track name,track,category,"
    "primary_category,领域,方向,研究方向,分类,类别,赛道",
    "topic": "topic,subtopic,primary_topic.display_name,主题",
    "venue": "venue,conference,booktitle,container-title,journal,journaltitle,source title,publication title,"
    "journal/book,publication,conference name,event-title,primary_location.source.display_name,会议,期刊,来源,文献来源",
    "year": "year,publication year,issued,publication date,published,date,年份,年,发表年份,发表时间",
    "keywords": "keywords,keyword,author keywords,key words,manual tags,tags,keywords.display_name,关键词,关键字",
    "status": "decision,status,venueid,presentation,presentation type,eventtype,状态,录用结果",
    "entry_type": "entry_type,item type,document type,publication type,type",
    "doi": "doi,ids.doi",
    "arxiv": "arxiv,arxiv_id,eprint",
    "openreview": "openreview,openreview_id,openreview_url,forum",
    "url": "url,paper_url,link,site,href,paper link,full text link,primary_location.landing_page_url,virtualsite_url,"
    "链接,网址",
    "pdf": "pdf,pdf_url,pdf link,pdf_path,primary_location.pdf_url",
    "code": "code,code_url,code link,github,repository,software,代码",
    "project": "project,project_url,project page,website",
    "links": "links",
    "first_seen": "first_seen",
    "featured": "featured",
}
_IGNORE = "ignore"


def normalise(column: str) -> str:
    return re.sub(r"[\W_]+", "", column.lower())


_FIELDS = {
    normalise(name): (field, rank) for field, names in ALIASES.items() for rank, name in enumerate(names.split(","))
}


class Columns:
    """Maps column names to fields, with the publisher's `columns:` setting first."""

    def __init__(self, setting: Mapping[str, str], place: str) -> None:
        self._own: dict[str, tuple[str, int]] = {}
        for column, field in setting.items():
            if field not in ALIASES and field != _IGNORE:
                if column not in ALIASES:
                    remedy = f"{did_you_mean(field, ALIASES)}The fields are: {', '.join(ALIASES)}, {_IGNORE}."
                    raise ShelfError(place, f'columns: "{field}" is not a field', remedy)
                column, field = field, column  # written the other way round
            self._own[normalise(column)] = (field, -1)
        self.plan = lru_cache(maxsize=64)(self._plan)

    def _plan(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        """For each field, the columns that may hold it, the most trusted first."""
        found = [(meaning, name) for name in names if (meaning := self._meaning(name))]
        plan: dict[str, list[str]] = {}
        for (field, _), name in sorted(found, key=lambda pair: pair[0]):
            if field != _IGNORE:
                plan.setdefault(field, []).append(name)
        return plan

    def _meaning(self, name: str) -> tuple[str, int] | None:
        key = normalise(name)
        if meaning := self._own.get(key) or _FIELDS.get(key):
            return meaning
        if re.fullmatch(r"(?:author|作者)\d{1,3}(?:name)?", key):
            return "author_n", 0
        # "Title (English)", and the bilingual "Title-题名"
        for part in re.split(r"[(（\[]|[-/ ](?=[\u4e00-\u9fff])", name[:200])[:2]:
            if (meaning := _FIELDS.get(normalise(part))) and meaning[0] in ("title", "abstract", "authors", "keywords"):
                return meaning[0], 100
        return None
