"""A chat's rule over time: the one in force, and a stricter one that waits out its grace."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from retention.rule import Bounds, Reason, Rule

FORMAT = 1
# What a chat that has history but no stored rule is taken to have promised.
UNRULED = Rule(None, Reason.SAVED)


class Standing(NamedTuple):
    rule: Rule
    coming: Rule | None = None
    coming_at_ms: int = 0

    @property
    def latest(self) -> Rule:
        return self.coming or self.rule

    @property
    def bounds(self) -> tuple[Bounds, ...]:
        """A record goes only if all of these say so: while a rule waits, both must agree."""
        return (self.rule.bounds, self.coming.bounds) if self.coming else (self.rule.bounds,)

    @property
    def max_age(self) -> int | None:
        ages = [bounds.max_age or 0 for bounds in self.bounds]
        return max(ages) if all(ages) else None

    def at(self, now_ms: int) -> "Standing":
        return Standing(self.coming) if self.coming and self.coming_at_ms <= now_ms else self

    def toward(self, wanted: Rule, deadline_ms: int, *, personal: bool) -> "Standing":
        """The standing once `wanted` is asked for; if it must wait, then until `deadline_ms`.

        In a `personal` chat, what its own people chose does not wait.
        """
        own_choice = personal and not self.rule.held and self.rule.limits == wanted.limits
        if own_choice or not wanted.bounds.stricter_than(self.rule.bounds):
            return Standing(wanted)
        if self.coming and not wanted.bounds.stricter_than(self.coming.bounds):
            return self._replace(coming=wanted)  # the chat was already warned of worse
        return Standing(self.rule, wanted, deadline_ms)


def is_news(old: Rule, new: Rule) -> bool:
    """A new reason for keeping the same messages is not worth a notice."""
    return (old.bounds, old.held) != (new.bounds, new.held)


# Most chats share a few standings, so a prune mostly hits these caches.
@lru_cache(maxsize=4096)
def encode(standing: Standing) -> bytes:
    return msgspec.msgpack.encode((FORMAT, standing))


@lru_cache(maxsize=4096)
def decode(stored: bytes) -> Standing:
    version, standing = msgspec.msgpack.decode(stored, type=tuple[int, Standing])
    if version != FORMAT:
        raise ValueError(f"its rule was stored in format {version}, by a newer Tidechat")
    return standing
