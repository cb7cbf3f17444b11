"""Reads VK's nested objects leniently: one odd attachment must not cost its batch."""

from typing import Any


class Fields:
    """What is missing, or of another type, reads as empty."""

    def __init__(self, value: object) -> None:
        self._values: dict[str, Any] = value if isinstance(value, dict) else {}

    def __bool__(self) -> bool:
        return bool(self._values)

    def text(self, *names: str) -> str:
        """The first of them that has one."""
        values = map(self._values.get, names)
        return next((each for each in values if each and isinstance(each, str)), "")

    def number(self, name: str) -> int | float:
        value = self._values.get(name)
        return value if isinstance(value, int | float) else 0

    def child(self, name: str) -> "Fields":
        return Fields(self._values.get(name))

    def children(self, name: str) -> list["Fields"]:
        values = self._values.get(name)
        return list(map(Fields, values)) if isinstance(values, list) else []
