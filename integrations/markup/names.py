"""Names from elsewhere, made fit to store and to print in a terminal."""

import re

from chat.messages.compose import storable
from integrations.models import KEY_LENGTH

# A terminal's escape sequences, and every control character that is not white space.
_CONTROL = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


def one_line(text: str, length: int | None = None) -> str:
    return " ".join(storable(_CONTROL.sub("", text)).split())[:length]


def stored_key(key: str) -> str:
    """An id that later imports must find again, so its spelling never changes."""
    return " ".join(storable(key).split())[:KEY_LENGTH]
