"""The theme's files that no page of this site loads."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from papershelf.core.resources import installed_file
from papershelf.mkdocs_adapter.frames import LIGHT


def unused_files(files: Files, config: MkDocsConfig) -> list[File]:
    folders = [] if "material/search" in config.plugins else ["assets/javascripts/lunr/", "assets/javascripts/workers/"]
    if all(file.page and file.page.meta.get("template") == LIGHT["template"] for file in files.documentation_pages()):
        folders += ["assets/javascripts/", "assets/stylesheets/"]
    theme = str(installed_file("material", "templates"))
    return [
        file
        for file in files
        if file.src_dir == theme and (file.src_uri.endswith(".map") or file.src_uri.startswith(tuple(folders)))
    ]
