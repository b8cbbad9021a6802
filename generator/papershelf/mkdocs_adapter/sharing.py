"""The theme's own frame takes milliseconds a page, so a second process has MkDocs write every other one."""

import operator
from collections.abc import Callable, Sequence

import jinja2
from mkdocs.commands.build import _build_page
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation

from papershelf.core.aside import Aside
from papershelf.mkdocs_adapter.pages import ShelfPage

_EVENTS = ("page_context", "post_page")
_HARMLESS = ("papershelf", "material/search")  # the search leaves generated pages out


def can_share(config: MkDocsConfig) -> bool:
    """What another plugin or a hook noted of a page would be lost with the process."""
    others = [plugin for name, plugin in config.plugins.items() if name not in _HARMLESS]
    return not any(hasattr(plugin, f"on_{event}") for plugin in others for event in _EVENTS)


class Sharing:
    def __init__(
        self, config: MkDocsConfig, files: Files, nav: Navigation, env: jinja2.Environment, begin: Callable[[], None]
    ) -> None:
        """`begin` is called in the second process."""
        self.everything: Sequence[File] = files.documentation_pages()
        ours = (file.page for file in self.everything if isinstance(file.page, ShelfPage))
        # MkDocs checks the anchors that a rich page links to, but only if it writes that page itself.
        self.pages = [page for page in ours if "is_rich" not in page.meta][::2]

        def write() -> None:
            begin()
            for page in self.pages:
                _build_page(page, config, self.everything, nav, env)

        self._aside = Aside(write, is_worthwhile=True)
        self.wait = self._aside.start(operator.call)
        for page in self.pages:
            page.file.is_wanted = False

    def stop(self) -> None:
        self._aside.stop()
        for page in self.pages:
            page.file.is_wanted = True
