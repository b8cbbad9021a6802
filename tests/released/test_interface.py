"""What the first release offered still works. The files beside this one were written by it: never edit them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import run

HERE = Path(__file__).parent
FLAGS = {
    "build": "-f --config-file --strict -d --site-dir --zip SOURCE",
    "serve": "-f --config-file -a --dev-addr SOURCE",
    "generate": "-f --config-file --strict -d --directory SOURCE",
    "export": "-f --config-file --strict --format jsonl bibtex ris csl csv SOURCE",
    "check": "-f --config-file --strict SOURCE",
    "lock": "-f --config-file --strict --allow-removals",
    "fetch": "-f --config-file --arxiv --since --name --endpoint URL",
    "init": "--language --requirement DIR",
}


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(HERE / "digest", tmp_path / "digest")


def exported(project):
    return {line["id"]: line for line in map(json.loads, run("export", cwd=project).stdout.splitlines())}


def released():
    return {line["id"]: line for line in map(json.loads, (HERE / "export.jsonl").read_text("utf-8").splitlines())}


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_keeps_its_flags(command):
    offered = run(command, "--help").stdout.translate(str.maketrans("[]{},", "     ")).split()
    assert set(FLAGS[command].split()) <= set(offered)


def test_every_address_is_still_a_page(project):
    run("build", "--strict", cwd=project)
    addresses = (HERE / "addresses.txt").read_text().split()
    assert [address for address in addresses if not (project / "site" / address).is_file()] == []


def test_the_export_keeps_its_keys_and_values(project):
    now = exported(project)
    assert {key: {name: now[key][name] for name in line} for key, line in released().items()} == released()
    assert all(set(line["related"]) <= now.keys() for line in now.values())


def test_ids_need_no_lock_file(project):
    (project / "papershelf.lock").unlink()
    assert exported(project).keys() == released().keys()


def test_the_csv_export_keeps_its_columns_in_place(project):
    header = run("export", "--format", "csv", cwd=project).stdout.splitlines()[0].replace('"', "")
    assert header.startswith("id,title,authors,authors_truncated,track,venue,year,keywords,doi,url,pdf,code,abstract")
