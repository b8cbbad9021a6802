"""Papershelf removes and overwrites only what it wrote."""

import errno
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from papershelf.core import files, folders, ownership
from papershelf.core.errors import ShelfError
from tests.support import digest, files_of, paper, run

RELEASED_MARKER = "Papershelf wrote this folder, and replaces all of it on the next run.\n"
RELEASED_PAGE = '<head><meta name="generator" content="mkdocs-1.6.1, mkdocs-material-9.7.0">'


def put(folder, texts):
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def write(folder, texts):
    told = []
    with folders.replacing(folder, "site", told.append) as draft:
        put(draft, texts)
    return told


def held(folder):
    return {path: content.decode() for path, content in files_of(folder).items() if path != ownership.RECORD}


@pytest.fixture
def site(tmp_path):
    write(tmp_path / "site", {"index.html": "one", "papers/a.html": "a", "tracks/old/b.html": "b"})
    return tmp_path / "site"


def test_added_files_stay_and_stale_pages_go(site):
    mine = {"CNAME": "example.org", "papers/a.pdf": "PDF", "papers/mine.html": "mine", "tracks/old/x/.keep": ""}
    put(site, mine | {".git/HEAD": "main"})
    (site / "slides").mkdir()
    (site / "linked").symlink_to(site.parent)
    for _ in range(2):
        [told] = write(site, {"index.html": "two", "papers/c.html": "c"})
        assert "CNAME" in told
        assert (site / "slides").is_dir() and (site / "linked").is_symlink() and (site / ".git/HEAD").exists()
    (site / "linked").unlink()
    assert held(site) == mine | {"index.html": "two", "papers/c.html": "c"}


@pytest.mark.parametrize("mine", ["new.html", "index.html", "authors", "new.html/notes.txt"])
def test_a_file_in_the_way_stops_the_build(site, mine):
    put(site, {mine: "written by hand"})
    before = files_of(site.parent)
    with pytest.raises(ShelfError, match=mine):
        write(site, {"index.html": "two", "new.html": "new", "authors/a.html": "a"})
    assert files_of(site.parent) == before


def test_the_same_file_is_not_in_the_way(site):
    put(site, {"CNAME": "example.org"})
    assert write(site, {"CNAME": "example.org"}) == []


def test_a_folder_of_the_first_release(tmp_path):
    site = tmp_path / "site"
    put(site, {"index.html": RELEASED_PAGE, "papers/gone.html": RELEASED_PAGE, "logo.svg": "from docs/"})
    put(site, {"assets/papershelf/data/cards-0.ddc6b4c5b75a.js": "", ".papershelf": RELEASED_MARKER})
    mine = {"CNAME": "example.org", "papers/mine.html": "<p>mine", "assets/talk.pdf": "PDF", "news.xml": "<feed/>"}
    put(site, mine)
    os.utime(site / "CNAME", (2**32, 2**32))
    with pytest.raises(ShelfError, match="CNAME"):
        write(site, {"CNAME": "example.com"})
    write(site, {"index.html": "new", "logo.svg": "changed in docs/"})
    assert held(site) == mine | {"index.html": "new", "logo.svg": "changed in docs/"}


def test_the_record_of_a_large_site_is_small():
    assert len(ownership.record("site", {f"authors/name-{n}.html": n for n in range(100_000)})) < 700_000


@pytest.mark.parametrize("failing", range(5))
def test_a_failure_among_the_moves_is_undone(site, monkeypatch, failing):
    before, rename, calls = held(site), Path.rename, iter(range(-1, 100))

    def unreliable(source, target):
        if next(calls) == failing:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(KeyboardInterrupt):
        write(site, {"index.html": "second", "papers/c.html": "c"})
    assert held(site) == before
    write(site, {"index.html": "the third"})
    assert held(site) == {"index.html": "the third"}


def test_leftovers_of_killed_builds_go_but_not_a_running_builds_or_a_strangers(site):
    kept = {".site.backup/new/a": "", ".site.abcdefgh/notes": "", ".site.12345678/old/thesis.tex": ""}
    put(site.parent, kept | {".site.k1lled_0/new/index.html": ""})
    with folders.replacing(site, "site", print) as running:
        put(running, {"index.html": "slow"})
        write(site, {"index.html": "quick"})
    assert held(site.parent).keys() == {*kept, "site/index.html", "site/.papershelf"}
    assert held(site) == {"index.html": "slow"}


def test_a_mount_point(tmp_path, monkeypatch):
    mount, rename = tmp_path / "mount", Path.rename
    (mount / "lost+found").mkdir(parents=True)

    def within_one_disk(source, target):
        if (mount in source.parents) != (mount in target.parents) or source == mount:
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", within_one_disk)
    for text in ("one", "another"):
        folders.check_unused(mount)
        assert write(mount, {"index.html": text}) == []
    assert sorted(path.name for path in mount.iterdir()) == [".papershelf", "index.html", "lost+found"]


def test_a_full_disk_blames_the_output(site):
    full = (errno.ENOSPC, os.strerror(errno.ENOSPC))
    for error, place in [
        (lambda draft: OSError(*full, "theme/logo.png", None, str(draft / "logo.png")), site / "logo.png"),
        (lambda draft: shutil.Error([("docs/a.md", str(draft / "a.md"), str(OSError(*full)))]), site / "a.md"),
        (lambda draft: OSError(*full), site),
    ]:
        with pytest.raises(ShelfError) as raised, folders.replacing(site, "site", print) as draft:
            raise error(draft)
        assert str(raised.value).startswith(f"{place}: there is no room")
    with pytest.raises(ShelfError, match=r"site\.zip: there is no room"), files.drafting(site.with_suffix(".zip")):
        raise OSError(*full)


def test_the_commands_spare_sources_projects_and_other_zips(tmp_path, cli):
    digest(tmp_path, [paper(1)])
    cli("generate", "-d", "plain")
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("a.jpg", "")
    before = files_of(tmp_path)
    assert "papershelf generate" in cli("build", "-d", "plain", status=1).err
    for target in ("papers/list.jsonl", "mkdocs.yml", "photos.zip", "papers/site.zip"):
        assert target in cli("build", "--zip", target, status=1).err
    assert files_of(tmp_path) == before

    cli("build", "--zip", "site.zip")
    put(tmp_path / "site", {"CNAME": "example.org"})
    assert "Kept 1 file" in cli("build", "--zip", "site.zip").err
    assert (tmp_path / "site" / "CNAME").read_text() == "example.org"


def test_mkdocs_build_spares_sources_and_added_files(tmp_path):
    before = files_of(digest(tmp_path, [paper(1)], "site_dir: papers"))
    assert "would replace" in run("build", cwd=tmp_path, module="mkdocs", status=1).stderr
    assert files_of(tmp_path) == before

    # The folder is one that MkDocs wrote before the plugin was added.
    mine = {"CNAME": "example.org", "papers/talk.pdf": "PDF"}
    put(tmp_path / "site", mine | {"404.html": RELEASED_PAGE, "old.html": RELEASED_PAGE})
    for number in (1, 2):
        digest(tmp_path, [paper(number)])
        run("build", "--strict", cwd=tmp_path, module="mkdocs")
        now = files_of(tmp_path / "site")
        assert {path: now[path].decode() for path in mine} == mine
        assert ("authors/ada-authorb.html" in now, "old.html" in now) == (number == 1, False)
    assert not list(tmp_path.glob(".site.*"))
