import json

import pytest

from papershelf.core import limits
from papershelf.core.settings.downloads import ARXIV_ENDPOINT
from papershelf.fetch import arxiv, download
from tests.publishing.servers import entry, replaying
from tests.support import files_of, paper, shelf_of

CSV = b"title,abstract\n" + b"".join(b"Paper %d,About %d.\n" % (n, n) for n in range(6))


@pytest.fixture
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr(download.time, "sleep", slept.append)
    return slept


@pytest.fixture
def server(waits, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1768435200")  # 2026-01-15
    with replaying() as running:
        running.entries = {number: entry(number, f"2026-01-{10 + number}") for number in range(5)}
        running.arguments = ("fetch", "--arxiv", "cs.LG", "--endpoint", f"{running.url}/api")
        yield running


def titles(root):
    return sorted(one.title.plain for one in shelf_of(root).catalog.papers)


def test_arxiv_outlasts_its_faults(tmp_path, cli, server, waits):
    server.faults = [503, "short", "empty", 429, "cut", "page", "short"]
    assert "5 new papers" in cli(*server.arguments).err
    assert len(titles(tmp_path)) == 5
    assert "cat%3Acs.LG" in server.requests[0][0]
    assert waits[1] == pytest.approx(1, abs=0.2)


def test_a_late_paper_and_a_new_version(tmp_path, cli, server):
    cli(*server.arguments)
    server.entries |= {9: entry(9, "2026-01-03"), 1: entry(1, "2026-01-11", 2, title="Revised")}
    assert "1 new paper and 1 revised" in cli(*server.arguments).err
    assert (len(titles(tmp_path)), titles(tmp_path)[-1]) == (6, "Revised")
    before = files_of(tmp_path)
    cli(*server.arguments)
    assert files_of(tmp_path) == before


def test_a_query_past_the_cap_is_split_by_day(tmp_path, cli, server, monkeypatch):
    monkeypatch.setattr(arxiv, "MOST_RESULTS", 2)
    cli(*server.arguments)
    assert len(titles(tmp_path)) == 5


def test_requests_to_arxiv_are_three_seconds_apart(server, waits):
    server.files["/a"] = b"a"
    client = download.Client(arxiv.pause_for(ARXIV_ENDPOINT))
    assert [client.get(f"{server.url}/a").body for _ in range(2)] == [b"a", b"a"]
    assert waits == [0, pytest.approx(3, abs=0.5)]


@pytest.mark.parametrize("fault", [503, 404, "empty", "none", "stuck", "page", "cut"])
def test_a_lasting_fault_of_arxiv_changes_nothing(tmp_path, cli, server, fault):
    cli(*server.arguments)
    before = files_of(tmp_path)
    server.entries[9] = entry(9, "2026-01-09")
    server.faults = ["short"] * (fault != "none") + [fault] * 20
    assert "Nothing was changed" in cli(*server.arguments, status=1).err
    assert files_of(tmp_path) == before


def test_a_url_is_asked_for_conditionally(tmp_path, cli, server):
    server.files["/list.csv"] = CSV
    assert "6 papers" in cli("fetch", f"{server.url}/list.csv").err
    assert "not changed" in cli("fetch", f"{server.url}/list.csv").err
    assert (tmp_path / "papers" / "list.csv").read_bytes() == CSV


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (CSV + b"x,y", "cut"),
        (CSV, "page"),
        (CSV, 500),
        (b"", None),
        (b"[]", None),
        (b'{"error": "quota"}', None),
        (CSV[:35], None),
        (CSV * 99, None),
    ],
)
def test_a_bad_reply_never_replaces_good_data(tmp_path, cli, server, monkeypatch, body, fault):
    monkeypatch.setattr(limits, "FILE_BYTES", 5000)
    server.files["/list.csv"] = CSV
    cli("fetch", f"{server.url}/list.csv")
    before = files_of(tmp_path)
    server.files["/list.csv"], server.faults = body, [fault] * 9
    cli("fetch", f"{server.url}/list.csv", status=1)
    assert files_of(tmp_path) == before


def test_next_pages_are_followed(tmp_path, cli, server):
    server.files["/all.json"] = json.dumps({"count": 2, "next": "/all.json?page=2", "results": [paper(1)]}).encode()
    server.files["/all.json?page=2"] = json.dumps({"count": 2, "next": None, "results": [paper(2)]}).encode()
    cli("fetch", f"{server.url}/all.json")
    assert len(titles(tmp_path)) == 2
    server.files["/all.json?page=2"] = server.files["/all.json"]
    assert "never end" in cli("fetch", f"{server.url}/all.json", status=1).err
