"""What `has:` and `is:` ask about."""

import re
from collections.abc import Callable

from chat.history.record import Body

LINK = re.compile(r"https?://\S|\bwww\.\w", re.IGNORECASE)

TRAITS: dict[str, Callable[[Body], object]] = {
    "has:file": lambda body: body.files,
    "has:image": lambda body: body.files and any(file.width is not None for file in body.files),
    "has:link": lambda body: LINK.search(body.text),
    "is:kept": lambda body: body.kept_by,
    "is:pinned": lambda body: body.pinned,
    "is:thread": lambda body: body.thread,
}
