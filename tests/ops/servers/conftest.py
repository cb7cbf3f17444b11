import pytest

from tests.fixtures.install import Install


@pytest.fixture
def bare(tmp_path):
    """Its path is too long for a unix socket."""
    install = Install(tmp_path / ("a long name " * 9).strip())
    yield install
    install.destroy()
