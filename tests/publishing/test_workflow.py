"""The workflow that `init` writes, with its own `run:` steps, in a scratch repository."""

import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import feedparser
import pytest
import yaml

from tests.publishing.servers import entry, replaying
from tests.support import REPOSITORY, files_of, prose

REQUIREMENT = "mkdocs-papershelf @ git+https://example.org/papershelf@v1"
EXPRESSIONS = {"${{ steps.pages.outputs.base_url }}": "https://example.org/digest", "${{ inputs.allow_removals }}": ""}


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def run_week(root, day):
    """A fresh checkout, as a runner has. Returns the site, or the name of the step that failed."""
    checkout = root / f"runner-{day}"
    git(root, "clone", "origin.git", checkout)
    workflow = yaml.safe_load((checkout / ".github/workflows/pages.yml").read_text())
    assert workflow["env"]["PAPERSHELF"] == REQUIREMENT
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SOURCE_DATE_EPOCH": str(int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())),
    }
    for step in workflow["jobs"]["update"]["steps"]:
        if "run" in step and step["name"] != "Install":  # test_install.py covers that one
            own = {name: EXPRESSIONS[value] for name, value in step.get("env", {}).items()}
            if subprocess.run(["bash", "-e", "-c", step["run"]], cwd=checkout, env=env | own, check=False).returncode:
                return step["name"]
    return checkout / "site"


def push(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Edit")
    if git(folder, "ls-remote", "origin"):
        git(folder, "pull", "--rebase")
    git(folder, "push", "--set-upstream", "origin", "main")


def papers_at(site):
    """Each address with the arXiv id of the paper that it leads to."""
    found = {}
    for path in site.glob("papers/????????????.html"):
        page = path.read_text()
        if redirect := re.search(r'url=([^"]+)', page):
            page = (path.parent / redirect[1]).read_text()
        found[path.name] = re.search(r'citation_arxiv_id" content="([^"]+)', page)[1]
    return found


def test_three_weeks_and_two_that_fail(tmp_path, cli):
    home = tmp_path / "home"
    cli("init", home, "--requirement", REQUIREMENT)
    (home / "papers" / "sample.yml").unlink()
    git(tmp_path, "init", "--bare", "--initial-branch=main", "origin.git")
    git(home, "init", "--initial-branch=main")
    git(home, "remote", "add", "origin", tmp_path / "origin.git")
    addresses, entries = {}, {}

    def good_week(day, count):
        site = run_week(tmp_path, day)
        assert addresses.items() <= papers_at(site).items()
        addresses.update(papers_at(site))
        for name in ("feed.xml", "tracks/cs.xml"):
            feed = feedparser.parse(site / name)
            found = {one.id: (one.link, one.published) for one in feed.entries}
            assert not feed.bozo
            assert len(found) == len(feed.entries) == len(set(addresses.values())) == count
            assert entries.items() <= found.items()
        entries.update(found)
        assert (site / "new" / f"{day}.html").exists()

    def failing_week(day, step):
        before = git(tmp_path / "origin.git", "rev-parse", "main")
        assert run_week(tmp_path, day) == step
        assert git(tmp_path / "origin.git", "rev-parse", "main") == before

    with replaying() as server:
        with (home / "mkdocs.yml").open("a") as config:
            config.write(f"      fetch: [{{arxiv: cs.LG, endpoint: '{server.url}/api'}}]\n")
        push(home)
        server.entries = {number: entry(number, "2026-01-02") for number in range(4)}
        server.faults = [503, "short", "empty"]
        good_week("2026-01-05", 4)

        server.entries |= {4: entry(4, "2026-01-01"), 5: entry(5, "2026-01-09")}
        server.entries[0] = entry(0, "2026-01-02", 2, title="Retitled", abstract=prose("rewritten"))
        server.faults = ["short", 429]
        good_week("2026-01-12", 6)

        server.entries[6] = entry(6, "2026-01-15")
        server.faults = ["short", *["page"] * 4]
        failing_week("2026-01-19", "Fetch")
        (home / "docs" / "search.md").write_text("# Mine")
        push(home)
        failing_week("2026-01-20", "Build")
        (home / "docs" / "search.md").unlink()
        push(home)
        good_week("2026-01-26", 7)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_init_overwrites_nothing(tmp_path, cli, language):
    (tmp_path / "corrections.yml").write_text("# mine")
    assert "Kept corrections.yml" in cli("init", ".", "--language", language).err
    before = files_of(tmp_path)
    cli("init", ".")
    assert files_of(tmp_path) == before
    assert (before["corrections.yml"], f'language: "{language}"'.encode() in before["mkdocs.yml"]) == (b"# mine", True)
    assert "not on PyPI" in cli("init", "other", "--requirement", "mkdocs-papershelf", status=1).err


def test_workflows_pass_actionlint(tmp_path, cli):
    if not shutil.which("actionlint"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("actionlint is not installed; .ci/run gets it")
    cli("init", ".")
    workflows = [*REPOSITORY.glob(".github/workflows/*"), *tmp_path.glob(".github/workflows/*")]
    done = subprocess.run(["actionlint", *workflows], capture_output=True, text=True, check=False)
    assert (len(workflows), done.returncode, done.stdout) == (3, 0, "")
