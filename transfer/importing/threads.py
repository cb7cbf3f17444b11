"""Which message each imported reply hangs under."""

from collections.abc import Callable

from transfer.sources.common_form import SourceMessage


class Roots:
    def __init__(self, is_imported: Callable[[int], bool]) -> None:
        self._is_imported = is_imported
        self._by_id: dict[int, int] = {}

    def of(self, message: SourceMessage) -> int | None:
        """Where the root was deleted or is not in the export, its first reply takes its place."""
        if message.thread is None:
            return None
        root = self._by_id.get(message.thread, message.thread)
        if root != message.id and self._is_imported(root):
            self._by_id[message.id] = root
            return root
        self._by_id[message.thread] = message.id
        return None
