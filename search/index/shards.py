"""Each shard's index on disk: a directory, and a file that names it and says how far it is."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from django.conf import settings
from tantivy import Index, Searcher

from search.index.documents import TRIGRAMS, VERSION


class State(msgspec.Struct, frozen=True):
    version: int
    directory: str
    # In the change feed. The index has all changes up to there.
    position: str = ""
    newest_time: int = 0
    # Since when it may hold traces of text that has gone.
    traces_since: int | None = None


class Opened(NamedTuple):
    state: State
    searcher: Searcher


_opened: dict[Path, Opened] = {}


def home() -> Path:
    return Path(settings.DATA_DIR, "search-index")


def opened(shards: Iterable[int]) -> dict[int, Opened]:
    """Leaves out those that are missing, damaged or another release's."""
    found = {}
    for shard in shards:
        path = home() / f"{shard}.json"
        with suppress(OSError, ValueError):
            state = msgspec.json.decode(path.read_bytes(), type=State)
            if state.version == VERSION:
                if path not in _opened or _opened[path].state != state:
                    index = with_tokenizer(Index.open(str(home() / state.directory)))
                    _opened[path] = Opened(state, index.searcher())
                found[shard] = _opened[path]
    return found


def with_tokenizer(index: Index) -> Index:
    index.config_reader("manual")  # Otherwise it keeps a thread that watches its directory.
    index.register_tokenizer("trigrams", TRIGRAMS)
    return index


def save(shard: int, state: State) -> None:
    draft = home() / f"{shard}.draft"
    draft.write_bytes(msgspec.json.encode(state))
    draft.replace(home() / f"{shard}.json")
