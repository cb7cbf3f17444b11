"""A chat's rule over time: the current one, and a stricter one that waits out its grace period."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from retention.rule import Bounds, Reason, Rule

FORMAT = 2
# What a chat that has history but no stored rule is taken to have promised.
UNRULED = Rule(None, Reason.SAVED)


class ChatRules(NamedTuple):
    current: Rule
    coming: Rule | None = None
    coming_at_ms: int = 0

    @property
    def latest(self) -> Rule:
        return self.coming or self.current

    @property
    def bounds(self) -> tuple[Bounds, ...]:
        """A record goes only if all of these say so: while a rule waits, both must agree."""
        return (self.current.bounds, self.coming.bounds) if self.coming else (self.current.bounds,)

    @property
    def ceilings(self) -> tuple[Bounds, ...]:
        """The same for a kept record."""
        return tuple(rule.ceiling for rule in (self.current, self.coming) if rule)

    @property
    def max_age(self) -> int | None:
        return _max_age(self.bounds)

    @property
    def kept_max_age(self) -> int | None:
        return _max_age(self.ceilings) if self.current.limits.ceiling_age else None

    @property
    def unattended(self) -> "ChatRules":
        coming = self.coming.unattended if self.coming else None
        return ChatRules(self.current.unattended, coming, self.coming_at_ms)

    @property
    def only_hourly_pruning_waits(self) -> bool:
        return self.coming is not None and len(set(self.bounds)) == len(set(self.ceilings)) == 1

    def at(self, now_ms: int) -> "ChatRules":
        return ChatRules(self.coming) if self.coming and self.coming_at_ms <= now_ms else self

    def toward(
        self, wanted: Rule, deadline_ms: int, *, own_choice: bool = False, has_kept: bool = False
    ) -> "ChatRules":
        """The rules once `wanted` is asked for; if it must wait, then until `deadline_ms`.

        An `own_choice`, which one of a direct chat's people has just made, does not wait. It
        takes along nothing else that has to, hourly pruning included. In a chat that `has_kept`
        messages, a lower ceiling is stricter even where the rule is below it.
        """
        current = self.current
        looser = not wanted.removes_more_than(current, has_kept=has_kept)
        if looser or (own_choice and self._leaves_it_to_its_people(wanted)):
            current = wanted._replace(hourly=current.hourly)
        if not wanted.stricter_than(current, has_kept=has_kept):
            return ChatRules(wanted)
        if self.coming and not wanted.stricter_than(self.coming, has_kept=has_kept):
            return ChatRules(current, wanted, self.coming_at_ms)  # it was warned of worse
        return ChatRules(current, wanted, deadline_ms)

    def _leaves_it_to_its_people(self, wanted: Rule) -> bool:
        no_rule_waits = self.coming is None or self.only_hourly_pruning_waits
        return no_rule_waits and not self.current.held and self.current.limits == wanted.limits


def _max_age(all_bounds: tuple[Bounds, ...]) -> int | None:
    ages = [bounds.max_age or 0 for bounds in all_bounds]
    return max(ages) if all(ages) else None


def is_news(old: Rule, new: Rule, *, has_kept: bool = False) -> bool:
    """A new reason for keeping the same messages is not worth a notice."""
    old_effect, new_effect = ((one.bounds, one.unattended.bounds, one.held) for one in (old, new))
    return old_effect != new_effect or (has_kept and old.ceiling != new.ceiling)


# Most chats share a few rules, so a prune mostly hits these caches.
@lru_cache(maxsize=4096)
def encode(rules: ChatRules) -> bytes:
    return msgspec.msgpack.encode((FORMAT, rules))


@lru_cache(maxsize=4096)
def decode(stored: bytes, *, hourly_in_format_1: bool = True) -> ChatRules:
    """Format 1 does not say whether the site pruned every hour."""
    version, rules = msgspec.msgpack.decode(stored, type=tuple[int, ChatRules])
    if version > FORMAT:
        raise ValueError(f"its rule was stored in format {version}, by a newer Tidechat")
    if version == 1:
        coming = rules.coming._replace(hourly=hourly_in_format_1) if rules.coming else None
        current = rules.current._replace(hourly=hourly_in_format_1)
        return ChatRules(current, coming, rules.coming_at_ms)
    return rules
