"""Keep text text. MkDocs escapes nothing, and its extensions and plugins give meaning to most punctuation."""

import re

_MEANINGFUL = re.compile(r"""[\\`*_{}\[\]!#$~^=|"'@+]|(?<=\S)[:/](?=\S)|(?<= ):|-(?=-)|\.(?=\.)|(?<=www)\.""")
_LIST_MARKER = re.compile(r"^(\d*)([-.):])")
_TAG_OR_ENTITY = re.compile(r"(<[^<>]*>|&#?\w+;)")


def text(value: object) -> str:
    """For HTML text and attributes. Braces go too, since some plugins run a page through Jinja."""
    escaped = str(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    return block(escaped)


def block(html: str) -> str:
    """Safe HTML, for a place where Markdown leaves HTML alone."""
    return html.replace("{", "&#123;").replace("}", "&#125;").replace("\n", " ")


def inline(html: str) -> str:
    """Safe HTML, for a heading or a link's text, where Markdown is read between the tags."""
    parts = _TAG_OR_ENTITY.split(html) if "<" in html or "&" in html else [html]
    parts[::2] = (_MEANINGFUL.sub(_entity, part) for part in parts[::2])
    return _LIST_MARKER.sub(lambda match: f"{match[1]}&#{ord(match[2])};", "".join(parts))


def markdown(value: object) -> str:
    if isinstance(value, str) and value.replace(" ", "").isalpha():
        return value
    return inline(text(value))


def destination(url: str) -> str:
    """An address that `links.safe_url` made, for a Markdown link."""
    return url.replace("(", "%28").replace(")", "%29")


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
