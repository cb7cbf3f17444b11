"""The commands that scripts have run in a slot, as chat/storage/lua/journal.lua notes them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, Self

from redis import RedisError

from chat.errors import Conflict
from chat.storage.client import primaries, redis
from chat.storage.scripts import Refused, Script

OPEN = Script("ops/backup/lua/open_journal.lua", "write_when_full")
READ = Script("ops/backup/lua/read.lua", "write_when_full")
# It is renewed while it is read, and so outlives a killed backup by no more than this.
LIFETIME_MS = 120_000
# These keep a call to a few milliseconds.
WORDS_PER_CALL, PAGE = 10_000, 250


class Change(NamedTuple):
    command: str
    keys: list[bytes]
    # What follows the key; None for a command that may use other keys, and cannot be run again.
    arguments: list[bytes] | None


class Page(NamedTuple):
    kind: str
    values: list[Any]
    cursor: bytes | int | None
    ttl_ms: int


class Journal:
    def __init__(self, tag: str) -> None:
        self._key = f"tc:backup:{{{tag}}}"
        self._words: list[bytes] = []

    def __enter__(self) -> Self:
        OPEN([self._key], [LIFETIME_MS])
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(RedisError):  # it expires
            redis().unlink(self._key)

    def read(self, keys: list[bytes], begun: Page | None) -> tuple[list[Change], list[Page] | None]:
        """The changes since the last call, then pages of the first few keys as they are now.

        `begun` is the first key's last page. There are no pages while more changes wait.
        """
        place = [begun.kind, begun.cursor or 0] if begun else []
        script_keys = [self._key, *(key.decode() for key in keys)]
        try:
            words, pages = READ(script_keys, [LIFETIME_MS, WORDS_PER_CALL, PAGE, *place])
        except Refused:
            raise Conflict("Redis lost keys while they were being saved. Try again.") from None
        self._words += words
        changes = [change for words in self._whole_commands() if (change := _as_change(words))]
        return changes, pages and [Page(kind.decode(), *rest) for kind, *rest in pages]

    def _whole_commands(self) -> Iterator[list[bytes]]:
        words, start = self._words, 0
        while start < len(words) and (end := start + 1 + int(words[start])) <= len(words):
            yield words[start + 1 : end]
            start = end
        self._words = words[start:]


def _as_change(words: list[bytes]) -> Change | None:
    command = words[0].decode().upper()
    about = _commands()[command.lower()]
    if "write" not in about["flags"]:
        return None
    first, last = about["first_key_pos"], about["last_key_pos"] % len(words)
    keys = words[first : last + 1 : about["step_count"] or 1]
    is_plain = first == last == 1 and "movablekeys" not in about["flags"]
    return Change(command, keys, words[2:] if is_plain else None)


@cache
def _commands() -> dict[str, Any]:
    return dict(primaries()[0].command())
