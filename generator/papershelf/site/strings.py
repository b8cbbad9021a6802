"""The interface's words: one YAML file a language."""

import re
from pathlib import Path

from papershelf.core.errors import ShelfError
from papershelf.core.plain_yaml import load_documents
from papershelf.core.resources import TEMPLATES


class Strings:
    """English fills the gaps of any other language, and the publisher's file those of ours."""

    def __init__(self, language: str, own_templates: Path | None = None) -> None:
        self.texts: dict[str, str] = {}
        self.is_translated = False
        own_names = (re.split("[-_]", language)[0], language)
        for name in dict.fromkeys(("en", *own_names)):
            for folder in filter(None, (TEMPLATES, own_templates)):
                if (path := folder / "strings" / f"{name}.yml").is_file():
                    self.is_translated |= name in own_names
                    for texts in load_documents(path.read_text("utf-8-sig"), str(path)):
                        if not isinstance(texts, dict) or not all(isinstance(text, str) for text in texts.values()):
                            raise ShelfError(str(path), "this is not a file of strings", "Write `key: text` lines.")
                        self.texts |= texts

    def __call__(self, key: str, **values: object) -> str:
        """`one|many` is chosen by `n`. templates/browser/common/page.js does the same."""
        text = self.texts[key]
        if not values:
            return text
        if "|" in text:
            text = text.split("|")[0 if values.get("n") == 1 else -1]
        for name, value in values.items():
            text = text.replace(f"{{{name}}}", f"{value:,}" if isinstance(value, int) else str(value))
        return text
