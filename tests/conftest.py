import pytest

from papershelf.cli import main
from tests.support import EXAMPLE, run


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("served") / "sub" / "digest"
    run("build", EXAMPLE, "-d", site, "--strict")
    return site


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    """Runs a command in this process, in the test's folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, status=0):
        capfd.readouterr()
        result = main(list(map(str, arguments)))
        printed = capfd.readouterr()
        assert result == status, printed.err
        return printed

    return call
