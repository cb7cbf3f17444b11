from dataclasses import dataclass


@dataclass
class Tally:
    """What one run has done."""

    delivered: int = 0
    failed: int = 0
    damaged: int = 0
    archived: int = 0
    # Why the archive is behind. Its receipts wait in Redis.
    archive_error: str | None = None
    # Who was ticking already, if this run was surplus.
    held_by: str | None = None
