"""People's names for things, as names of files."""

import re

_MAX_BYTES = 200


def file_name(name: str) -> str:
    """One part of a path on any system. The end is kept, because it says the file's type."""
    safe = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)
    return safe.encode()[-_MAX_BYTES:].decode(errors="ignore").strip(". ") or "file"
