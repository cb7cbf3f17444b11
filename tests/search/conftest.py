import pytest

from search.index import shards
from tests.chat.conftest import chat  # noqa: F401
from tests.search import searching


@pytest.fixture(autouse=True)
def own_index(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "home", lambda: tmp_path / "index")


@pytest.fixture(params=["scanned", "indexed"])
def any_index(request, monkeypatch):
    if request.param == "indexed":
        monkeypatch.setattr(searching, "before_search", [searching.index])
