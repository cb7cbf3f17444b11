"""Which message each imported reply hangs under."""

from collections.abc import Callable

from transfer.sources.neutral import Entry


class Roots:
    def __init__(self, is_imported: Callable[[int], bool]) -> None:
        self._is_imported = is_imported
        self._by_id: dict[int, int] = {}

    def of(self, entry: Entry) -> int | None:
        """Where the root was deleted or is not in the export, its first reply takes its place."""
        if entry.thread is None:
            return None
        root = self._by_id.get(entry.thread, entry.thread)
        if root != entry.id and self._is_imported(root):
            self._by_id[entry.id] = root
            return root
        self._by_id[entry.thread] = entry.id
        return None
