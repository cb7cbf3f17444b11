"""The rule: what a chat keeps, and why. Pure, so the prune, the preview and the header agree."""

from collections.abc import Collection
from enum import StrEnum
from math import inf
from typing import Literal, NamedTuple


class Keep(NamedTuple):
    """The newest `value` messages, or those of the last `value` seconds."""

    type: Literal["count", "age"]
    value: int


class Limits(NamedTuple):
    """The site's floor and ceiling. Where they disagree about a message, it stays."""

    floor_count: int | None = None
    floor_age: int | None = None
    ceiling_count: int | None = None
    ceiling_age: int | None = None


class Reason(StrEnum):
    """Stored with each chat's rule and in notices: add values, never rename them."""

    SITE_HOLD = "site_hold"
    ADMIN_HOLD = "admin_hold"
    OWNER_HOLD = "owner_hold"
    IMPORT_HOLD = "import_hold"
    RESTORE_HOLD = "restore_hold"
    FLOOR = "floor"
    CEILING = "ceiling"
    CHANNEL_RULE = "channel_rule"
    LARGEST = "largest"
    MIXED_TYPES = "mixed_types"
    DEFAULT = "default"
    SAVED = "saved"


class Bounds(NamedTuple):
    """A record goes when it is past `count` or `age`, and also past both minimums."""

    count_: int | None = None  # A tuple has a method called count.
    age: int | None = None
    min_count: int = 0
    min_age: int = 0

    @property
    def max_age(self) -> int | None:
        """The age at which a record is certain to go, so that reads can hide it at once."""
        return None if self.min_count else self.age

    def stricter_than(self, other: "Bounds") -> bool:
        """Could these bounds remove, from some history, a record that the others keep?"""
        if self.count_ is None and self.age is None:
            return False
        return (
            (self.count_ or inf) < (other.count_ or inf)
            or (self.age or inf) < (other.age or inf)
            or (self.age is not None and self.min_count < other.min_count)
            or (self.count_ is not None and self.min_age < other.min_age)
        )


class Rule(NamedTuple):
    keep: Keep | None  # None keeps everything
    reason: Reason
    limits: Limits = Limits()
    # Whether the site prunes by itself.
    hourly: bool = True

    @property
    def held(self) -> bool:
        return self.reason.endswith("_hold")

    @property
    def waits_for_a_prune_by_hand(self) -> bool:
        """Messages past an age go out of sight by themselves. All else takes a prune."""
        bounds = self.bounds
        return not self.hourly and (bounds.count_ is not None or bounds.age != bounds.max_age)

    @property
    def unattended(self) -> "Rule":
        """What really happens for as long as nobody prunes by hand."""
        if not self.waits_for_a_prune_by_hand:
            return self
        age = self.bounds.max_age
        limits = Limits(ceiling_age=self.ceiling.max_age)
        return Rule(Keep("age", age) if age else None, self.reason, limits, hourly=False)

    @property
    def bounds(self) -> Bounds:
        """`keep`, with the site's limits of the other type, which one value cannot express."""
        if self.keep is None:
            return Bounds()
        count = self.keep.value if self.keep.type == "count" else self.limits.ceiling_count
        age = self.keep.value if self.keep.type == "age" else self.limits.ceiling_age
        min_count = self.limits.floor_count if age else None
        min_age = self.limits.floor_age if count else None
        return Bounds(count, age, min_count or 0, min_age or 0)

    @property
    def ceiling(self) -> Bounds:
        """The bounds of kept messages."""
        floor_count, floor_age, count, age = self.limits
        return Bounds(count, age, (age and floor_count) or 0, (count and floor_age) or 0)

    def removes_more_than(self, other: "Rule", *, has_kept: bool = False) -> bool:
        """When somebody prunes."""
        lower_ceiling = has_kept and self.ceiling.stricter_than(other.ceiling)
        return lower_ceiling or self.bounds.stricter_than(other.bounds)

    def stricter_than(self, other: "Rule", *, has_kept: bool = False) -> bool:
        by_itself = self.unattended.bounds.stricter_than(other.unattended.bounds)
        return by_itself or self.removes_more_than(other, has_kept=has_kept)


class Site(NamedTuple):
    default_count: int
    limits: Limits = Limits()
    held: bool = False
    hourly: bool = True


class Choices(NamedTuple):
    """All that one chat brings to the rule. A member without a setting is None."""

    kind: str
    members: Collection[Keep | None]
    own_rule: Keep | None = None
    hold: Reason | None = None


def decide(chat: Choices, site: Site) -> Rule:
    keep, reason, limits, _ = _by_precedence(chat, site)
    return Rule(keep, reason, limits, site.hourly)


def _by_precedence(chat: Choices, site: Site) -> Rule:
    """A hold, the site's limits, a channel's own rule, the members' settings."""
    if site.held:
        return Rule(None, Reason.SITE_HOLD)
    if chat.hold:
        return Rule(None, chat.hold)
    if chat.own_rule:
        return _within(site.limits, chat.own_rule, Reason.CHANNEL_RULE)
    if chat.kind == "saved":
        return _within(site.limits, next(iter(chat.members), None), Reason.SAVED)
    return _within(site.limits, *_agree(chat, Keep("count", site.default_count)))


def _agree(chat: Choices, default: Keep) -> tuple[Keep, Reason]:
    chosen = [keep or default for keep in chat.members] or [default]
    counts = [keep for keep in chosen if keep.type == "count"]
    if 0 < len(counts) < len(chosen):
        # In a channel, a member who keeps by age stands for the default count.
        return max(counts if chat.kind == "direct" else [*counts, default]), Reason.MIXED_TYPES
    largest = max(chosen)
    return largest, Reason.LARGEST if largest in chat.members else Reason.DEFAULT


def _within(limits: Limits, keep: Keep | None, reason: Reason) -> Rule:
    by_count = keep.type == "count" if keep else limits.ceiling_count is not None
    type_: Literal["count", "age"] = "count" if by_count else "age"
    floor = limits.floor_count if by_count else limits.floor_age
    ceiling = limits.ceiling_count if by_count else limits.ceiling_age
    if ceiling and (keep is None or keep.value > ceiling):
        return Rule(Keep(type_, ceiling), Reason.CEILING, limits)
    if floor and keep and keep.value < floor:
        return Rule(Keep(type_, floor), Reason.FLOOR, limits)
    return Rule(keep, reason, limits)
